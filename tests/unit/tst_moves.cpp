#include "delivery/reconcile.h"
#include "memory/notes.h"
#include "support/rolloutwriter.h"

#include <QRandomGenerator>
#include <QStandardPaths>

using namespace sq;
using namespace sq::test;

class TestMoves : public QObject
{
    Q_OBJECT

private slots:
    void aRolloutIsFollowed_data();
    void aRolloutIsFollowed();
    void aForksBaseCanBeArchivedAndCompressed();
    void aRewindElsewhereIsFollowed();
    void compressedReadsAsPlain();
    void aDamagedArchiveIsRefused();
    void aSessionIsFoundByItsId();
    void aDeletedOneIsNotMistaken();
    void theSweepFollowsAMove();
    void geminisNewFormatTakesOver();
    void theUsersNameWinsWhereverItLies_data();
    void theUsersNameWinsWhereverItLies();
    void aRenameReachesAKnownSession();

private:
    QString m_zstd = QStandardPaths::findExecutable("zstd");
};

namespace {

QString imported(const Sandbox &box, const QString &path)
{
    return QString::number(box.ok({"import", path}).json()[0]["id"].toInteger());
}

Session caughtUp(const Sandbox &box, const QString &quest)
{
    const qint64 id = box.stored(quest).session;
    must(catchUp(box.context(), must(box.store().get<Session>(id))));
    return must(box.store().get<Session>(id));
}

QString handoffOf(const Sandbox &box, const QString &quest)
{
    return textOf(box.ok({"handoff", "send", quest, "--new", "--offline"})["file"]);
}

QByteArray renaming(const QByteArray &name)
{
    return R"({"type":"custom-title","customTitle":")" + name + "\"}\n";
}

constexpr const char *archive =
    "mkdir archived_sessions; mv sessions/*/*/*/*1.jsonl archived_sessions";

} // namespace

void TestMoves::aRolloutIsFollowed_data()
{
    QTest::addColumn<QString>("script");
    QTest::newRow("archived") << archive;
    QTest::newRow("compressed") << "zstd -q --rm sessions/*/*/*/*";
    QTest::newRow("both") << QString(archive) + "; zstd -q --rm archived_sessions/*";
    QTest::newRow("another day") << "mv sessions/*/*/*/* sessions";
}

void TestMoves::aRolloutIsFollowed()
{
    QFETCH(const QString, script);
    const Sandbox box;
    box.link("zstd", m_zstd);
    box.project();
    const QString path =
        RolloutWriter(box, RolloutWriter::id(1)).turn("Port the parser").tokens(100, 100).path();
    const QString quest = imported(box, path);
    QCOMPARE(caughtUp(box, quest).spent, 100);
    box.sh(box.path("home/.codex"), script);
    CHECK_HAS(handoffOf(box, quest), "Port the parser");
    const Session session = caughtUp(box, quest);
    QVERIFY(session.transcript != path && QFile::exists(session.transcript));
    QCOMPARE(session.spent, 100);
    QCOMPARE(box.ok({"import"}).json().toArray().size(), 0);
    must(box.store().removeQuest(quest.toLongLong()));
    QCOMPARE(box.ok({"import"}).json().toArray().size(), 1);
}

void TestMoves::aForksBaseCanBeArchivedAndCompressed()
{
    const Sandbox box;
    box.link("zstd", m_zstd);
    RolloutWriter base(box, RolloutWriter::id(1));
    RolloutWriter fork(box, RolloutWriter::id(2), base.turn("Said before the fork").asBase());
    fork.turn("Said after it");
    box.sh(box.path("home/.codex"), QString(archive) + "; zstd -q --rm archived_sessions/*");
    CHECK_HAS(box.cli({"transcript", fork.path()}).out, "Said before the fork");
}

void TestMoves::aRewindElsewhereIsFollowed()
{
    const Sandbox box;
    box.project();
    RolloutWriter first(box, RolloutWriter::id(1));
    const QJsonObject base = first.turn("Port the parser").asBase();
    const QString quest = imported(box, first.turn("Use regular expressions").path());
    RolloutWriter(box, RolloutWriter::id(1), base, RolloutWriter::id(2)).turn("Use a grammar");
    const QString document = handoffOf(box, quest);
    CHECK_HAS(document, "Use a grammar");
    CHECK_LACKS(document, "Use regular expressions");
}

void TestMoves::compressedReadsAsPlain()
{
    const Sandbox box;
    box.link("zstd", m_zstd);
    QByteArray plain;
    for (int number = 0; number < 700'000; ++number)
        plain += QByteArray::number(number) + '\n';
    must(writeFile(box.path("s"), plain));
    // What comes through a pipe has no size in its header.
    box.sh(box.path(""), "zstd -q s; cat s | zstd -q > piped.zst");
    const QString agent = "codex";
    const Format &format = formatOf(agent);
    QRandomGenerator random(1);
    for (const QString &path : {box.path("s.zst"), box.path("piped.zst")}) {
        QCOMPARE(format.stamp(path).size, plain.size());
        const std::unique_ptr<QIODevice> device = format.open(path);
        for (qint64 round = 0, at = plain.size() - 5; round < 50;
             ++round, at = random.bounded(plain.size())) {
            QVERIFY(device->seek(at));
            QCOMPARE(device->read(100'000), plain.mid(at, 100'000));
        }
    }
}

void TestMoves::aDamagedArchiveIsRefused()
{
    const Sandbox box;
    box.link("zstd", m_zstd);
    must(writeFile(box.path("s.jsonl"), must(readFile(recorded("codex/tools.jsonl")))));
    box.sh(box.path(""), "zstd -q s.jsonl; cp s.jsonl.zst cut.zst; cp s.jsonl not.zst");
    QVERIFY(QFile::resize(box.path("cut.zst"), QFileInfo(box.path("cut.zst")).size() - 40));
    QVERIFY(findConversation(box.path("s.jsonl.zst")));
    CHECK_HAS(errorOf(findConversation(box.path("cut.zst"))), "is damaged");
    CHECK_HAS(errorOf(findConversation(box.path("not.zst"))), "is damaged");
}

void TestMoves::aSessionIsFoundByItsId()
{
    const Sandbox box;
    const QString projects = box.path("home/.claude/projects/");
    SessionWriter session(projects + "old/the-id.jsonl", box.project(), "the-id");
    const QString quest = imported(box, session.user("Port the parser").agent("Done.").path());
    box.sh(projects, "mv old new");
    box.ok({"note", quest, "--offline"});
    QCOMPARE(caughtUp(box, quest).transcript, projects + "new/the-id.jsonl");
    box.sh(projects, "mv new/the-id.jsonl new/kept.jsonl");
    CHECK_HAS(handoffOf(box, quest), "Port the parser");
    QCOMPARE(caughtUp(box, quest).transcript, projects + "new/kept.jsonl");
    QCOMPARE(box.stored(quest).spent, 100);
}

void TestMoves::aDeletedOneIsNotMistaken()
{
    const Sandbox box;
    const QString folder = box.path("home/.claude/projects/p/");
    SessionWriter session(folder + "the-same-start-1.jsonl", box.project(), "the-same-start-1");
    const QString quest = imported(box, session.user("Mine").agent("Done.").path());
    SessionWriter(folder + "the-same-start-2.jsonl", box.path("app"), "the-same-start-2")
        .user("Another's")
        .agent("Done.");
    QVERIFY(QFile::remove(session.path()));
    CHECK_HAS(box.cli({"handoff", "send", quest, "--new", "--offline"}).err, "has been deleted");
}

void TestMoves::theSweepFollowsAMove()
{
    const Sandbox box;
    RolloutWriter rollout(box, RolloutWriter::id(1));
    const QString quest = imported(box, rollout.turn("Port the parser").path());
    rollout.turn("And its tests");
    QCOMPARE(caughtUp(box, quest).turns, 2);
    backdate(rollout.path(), 1);
    box.sh(box.path("home/.codex"), archive);
    QCOMPARE(must(sweep(box.context())), 1);
}

void TestMoves::geminisNewFormatTakesOver()
{
    const Sandbox box;
    const QString path = box.path("home/.gemini/tmp/app/chats/session-one.json");
    const QByteArray header = R"({"sessionId":"one","projectHash":"h")";
    const QByteArrayList messages{
        R"({"id":"u","type":"user","content":"Port the parser"})",
        R"({"id":"a","type":"gemini","content":"Yes.","tokens":{"input":100}})"};
    must(writeFile(path, header + R"(,"messages":[)" + messages.join(',') + "]}"));
    const QString quest = imported(box, path);
    QCOMPARE(caughtUp(box, quest).spent, 100);
    must(writeFile(path + 'l', header + "}\n" + messages.join('\n') + '\n'
                                   + R"({"id":"v","type":"user","content":"And its tests"})"
                                   + '\n'));
    QCOMPARE(box.ok({"import"}).json().toArray().size(), 0);
    const Session session = caughtUp(box, quest);
    QCOMPARE(session.transcript, path + 'l');
    QCOMPARE(session.turns, 2);
    QCOMPARE(session.spent, 100);
    QCOMPARE(box.ok({"import"}).json().toArray().size(), 0);
}

void TestMoves::theUsersNameWinsWhereverItLies_data()
{
    QTest::addColumn<int>("bytesAfter");
    QTest::addColumn<bool>("isBeside");
    QTest::addColumn<bool>("isSeenAtAGlance");
    QTest::newRow("near the end") << 40'000 << false << true;
    QTest::newRow("in a file of its own") << 300'000 << true << true;
    QTest::newRow("only in the middle") << 300'000 << false << false;
}

void TestMoves::theUsersNameWinsWhereverItLies()
{
    QFETCH(const int, bytesAfter);
    QFETCH(const bool, isBeside);
    QFETCH(const bool, isSeenAtAGlance);
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.raw(renaming("earlier")).user("Look at how the payments are retried").agent("Looking.");
    session.raw(renaming("payments-retry"))
        .agent(QString(bytesAfter, 'x'))
        .user(renaming("quoted"));
    if (isBeside)
        must(writeFile(box.path("s/custom-title.json"), renaming("payments-retry")));
    if (isSeenAtAGlance)
        QCOMPARE(must(findConversation(session.path())).title, "payments-retry");
    const QString quest = imported(box, session.path());
    QCOMPARE(box.stored(quest).title, "payments-retry");
    QCOMPARE(caughtUp(box, quest).title, "payments-retry");
}

void TestMoves::aRenameReachesAKnownSession()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    const QString logged = imported(box, session.user("Look").agent("Looking.").path());
    QCOMPARE(caughtUp(box, logged).turns, 1);
    session.raw(renaming("payments-retry"));
    QCOMPARE(caughtUp(box, logged).title, "payments-retry");

    const QString indexed =
        imported(box, RolloutWriter(box, RolloutWriter::id(1)).turn("Look").path());
    QByteArray index;
    for (const char *name : {"first-name", "parser-port"}) {
        index += QString(R"({"id":"%1","thread_name":"%2"})"
                         "\n{broken\n")
                     .arg(RolloutWriter::id(1), name)
                     .toUtf8();
        must(writeFile(box.path("home/.codex/session_index.jsonl"), index));
        QCOMPARE(caughtUp(box, indexed).title, name);
    }
}

QTEST_GUILESS_MAIN(TestMoves)
#include "tst_moves.moc"
