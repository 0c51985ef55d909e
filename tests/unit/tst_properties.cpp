#include "base/text.h"
#include "digest/window.h"
#include "document/frontmatter.h"
#include "net/eventstream.h"
#include "support/models.h"
#include "support/sandbox.h"
#include "transcript/meter.h"

#include <rapidcheck.h>

using namespace sq;
using namespace sq::test;

/// Seeded: set RC_PARAMS to try other seeds, or more cases.
class TestProperties : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase();
    void windowKeepsItsSizeAndItsCharacters();
    void slugsStayInsideTheFolder();
    void frontmatterReadsBack();
    void redactionIsIdempotent();
    void eventsReadTheSameInPieces();
    void meterReadsTheSameInPieces();
};

namespace {

/// Text from the pieces that trouble parsers, file systems and redaction.
QString awkwardText()
{
    static const std::vector<std::string> pieces{"a",
                                                 "Z",
                                                 "7",
                                                 " ",
                                                 "\n",
                                                 "\t",
                                                 "\r",
                                                 ": ",
                                                 "#",
                                                 "\"",
                                                 "'",
                                                 "\\",
                                                 "/",
                                                 "..",
                                                 "-",
                                                 "---",
                                                 "[",
                                                 "{",
                                                 "&",
                                                 "*",
                                                 "!",
                                                 "%",
                                                 "@",
                                                 "`",
                                                 "null",
                                                 "yes",
                                                 "1e3",
                                                 "😀",
                                                 "字",
                                                 "é",
                                                 "\u2028",
                                                 "\u0085",
                                                 "\x1b[31m",
                                                 "\x01",
                                                 "=",
                                                 "password",
                                                 "API_KEY=",
                                                 "sk-ant-api03-",
                                                 "Bearer ",
                                                 "hunter2Xy9Lmq4Zt",
                                                 "://u:",
                                                 "[REDACTED]",
                                                 "-----BEGIN PRIVATE KEY-----"};
    QString text;
    for (const std::string &piece :
         *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)))
        text += QString::fromStdString(piece);
    return text;
}

} // namespace

void TestProperties::initTestCase()
{
    if (qEnvironmentVariableIsEmpty("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1 max_success=100");
    QVERIFY(rc::check([] { RC_ASSERT(awkwardText().isValidUtf16()); }));
}

void TestProperties::windowKeepsItsSizeAndItsCharacters()
{
    const Sandbox box;
    QVERIFY(rc::check([&] {
        QFile::remove(box.path("s.jsonl"));
        SessionWriter session(box.path("s.jsonl"));
        session.user("Begin.");
        for (int turn = *rc::gen::inRange(0, 6); turn > 0; --turn)
            session.user(awkwardText())
                .shell("ls", awkwardText().repeated(40))
                .agent(awkwardText().repeated(20));
        const int limit = *rc::gen::resize(100, rc::gen::inRange(300, 9000));
        Redactor redactor = plainRedactor();
        const QString window = renderWindow(
            must(Conversation::read(must(findConversation(session.path())))), redactor, limit);
        RC_ASSERT(window.size() <= limit && window.isValidUtf16()
                  && !window.contains(QChar::ReplacementCharacter));
    }));
}

void TestProperties::slugsStayInsideTheFolder()
{
    QVERIFY(rc::check([] {
        const QString slug = slugify(awkwardText().repeated(5), "handoff");
        RC_ASSERT(!slug.isEmpty() && !slug.contains('/') && !slug.contains('.')
                  && !slug.startsWith('-') && slug.toUtf8().size() < 240);
    }));
}

void TestProperties::frontmatterReadsBack()
{
    QVERIFY(rc::check([] {
        const Frontmatter written{
            {{"title", awkwardText()}}, "Body\n", {{"tags", {awkwardText()}}}};
        const Result<Frontmatter> read = Frontmatter::parse(written.toText());
        RC_LOG() << written.toText().toStdString();
        RC_ASSERT(read.has_value());
        RC_ASSERT(read->fields == written.fields && read->lists == written.lists
                  && read->body == written.body);
    }));
}

void TestProperties::redactionIsIdempotent()
{
    QVERIFY(rc::check([] {
        const QString once = plainRedactor().redact(awkwardText());
        RC_ASSERT(plainRedactor().redact(once).text().toStdString() == once.toStdString());
    }));
}

void TestProperties::eventsReadTheSameInPieces()
{
    for (const char *lineEnd : {"\n", "\r\n"}) {
        const QByteArray stream = anthropicStream(modelSummary()).replace("\n", lineEnd);
        const QByteArrayList whole = EventStream().feed(stream);
        QVERIFY(whole.size() > 10);
        for (qsizetype cut = 0; cut < stream.size(); ++cut) {
            EventStream events;
            const QByteArrayList first = events.feed(stream.first(cut));
            // A stream that ends here has no last event, so it cannot pass for complete.
            QVERIFY(cut > stream.size() - 4 || !first.contains(whole.last()));
            QCOMPARE(first + events.feed(stream.sliced(cut)), whole);
        }
    }
}

void TestProperties::meterReadsTheSameInPieces()
{
    const Sandbox box;
    for (const QString &agent : agentIds()) {
        const QString file = recorded(agent + "/tools.jsonl");
        const QByteArray bytes = must(readFile(file));
        QVERIFY(rc::check([&] {
            Meter meter;
            for (qsizetype size = 0; size < bytes.size();) {
                size += *rc::gen::resize(
                    100, rc::gen::inRange<qsizetype>(bytes.size() / 20, bytes.size() / 2));
                QFile growing(box.path("s.jsonl"));
                RC_ASSERT(growing.open(QFile::WriteOnly | QFile::Unbuffered)
                          && growing.write(bytes.left(size)) > 0);
                meter = advanceMeter(meter, growing.fileName(), formatOf(agent));
            }
            RC_ASSERT(meter == advanceMeter({}, file, formatOf(agent)));
        }));
    }
}

QTEST_GUILESS_MAIN(TestProperties)
#include "tst_properties.moc"
