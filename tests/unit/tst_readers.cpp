#include "digest/window.h"
#include "support/sandbox.h"
#include "transcript/meter.h"

using namespace sq;
using namespace sq::test;

class TestReaders : public QObject
{
    Q_OBJECT

private slots:
    void recordedMarkers_data();
    void recordedMarkers();
    void damagedFilesKeepTheRest_data();
    void damagedFilesKeepTheRest();
    void brokenChainsKeepEachMessageOnce();
    void overlongLinesAreSkippedAndCounted();
    void hugeStringsKeepTheirEnds_data();
    void hugeStringsKeepTheirEnds();
    void indentedDocumentsAreStreamed_data();
    void indentedDocumentsAreStreamed();
    void lackOfMemoryIsAnError();
    void refusalsNameTheCause_data();
    void refusalsNameTheCause();
    void windowKeepsTheNewestWholeMessages();
    void meterCountsEachReplyOnce();
    void meterReadsOnlyWhatIsNew();
};

namespace {

QString windowOf(const QString &path)
{
    Redactor redactor = plainRedactor();
    return renderWindow(must(Conversation::read(must(findConversation(path)))), redactor);
}

qsizetype wordCount(const QString &text, const QString &word)
{
    return text.count(QRegularExpression("\\b" + word + "\\b"));
}

void rawRepeated(SessionWriter &session, const QByteArray &filling, int megabytes)
{
    const QByteArray piece = filling.repeated(megabyte / filling.size());
    for (int count = 0; count < megabytes; ++count)
        session.raw(piece);
}

QString newestIn(const QString &folder)
{
    return folder + '/' + QDir(recorded(folder)).entryList(QDir::Files, QDir::Name).last();
}

} // namespace

void TestReaders::recordedMarkers_data()
{
    QTest::addColumn<QString>("kept");
    QTest::addColumn<QString>("once");
    const auto row = [](const QString &file, const QString &kept, const QString &once = {}) {
        QTest::newRow(qPrintable(file)) << kept << once;
    };
    row("claude/plain.jsonl",
        "KEEP_PLAIN_1 KEEP_PLAIN_2 KEEP_PLAIN_3 KEEP_PLAIN_SHELL KEEP_PLAIN_1_REPLY");
    row("claude/tools.jsonl",
        "KEEP_TOOLS_PROMPT KEEP_TOOLS_PLAN KEEP_TOOLS_FINAL KEEP_TASK KEEP_TEST_FAILURE calc.py test_calc.py");
    row("claude/todowrite.jsonl", "KEEP_TODO_PROMPT KEEP_TODO_OPEN KEEP_TODO_FINAL");
    row("claude/parallel-tools.jsonl",
        "KEEP_PAR_PROMPT KEEP_PAR_INTRO KEEP_PAR_A KEEP_PAR_B KEEP_PAR_C KEEP_PAR_FINAL Demo return");
    row("claude/subagent.jsonl", "KEEP_SUB_PROMPT KEEP_SUB_MAIN KEEP_SUB_REPORT");
    row("claude/compacted.jsonl",
        "KEEP_PRE_COMPACT_1 KEEP_PRE_COMPACT_2 KEEP_COMPACT_SUMMARY KEEP_POST_COMPACT");
    row("claude/auto-compacted.jsonl",
        "KEEP_AUTO_1 KEEP_AUTO_2 KEEP_AUTO_FULL KEEP_AUTO_3 KEEP_COMPACT_SUMMARY");
    row("claude/rewound.jsonl", "KEEP_REWIND_1 KEEP_REWIND_3");
    row("claude/rewound-no-new-prompt.jsonl", "KEEP_REWIND_1 DROP_REWIND_2 DROP_REWIND_2_REPLY");
    row("claude/cleared-before.jsonl", "DROP_BEFORE_CLEAR DROP_BEFORE_CLEAR_REPLY");
    row("claude/cleared-after.jsonl", "KEEP_AFTER_CLEAR");
    row("claude/resumed.jsonl", "KEEP_RESUME_1 KEEP_RESUME_2");
    row("claude/forked.jsonl", "KEEP_RESUME_1 KEEP_RESUME_2 KEEP_FORK_3");
    row("claude/interrupted.jsonl",
        "KEEP_INT_1 KEEP_INT_2 KEEP_INT_3 KEEP_INT_4 KEEP_INT_PARTIAL KEEP_API_ERROR");
    row("claude/queued-note.jsonl", "KEEP_QUEUE_1 KEEP_QUEUE_2 KEEP_QUEUE_SLOW",
        "KEEP_QUEUED_DURING_TOOL KEEP_QUEUED_DURING_TEXT");
    row("claude/handoff-mention.jsonl", "auth-handoff.md");
    row("claude/hook-context-and-command.jsonl", "KEEP_1 KEEP_2 KEEP_COMPACT_SUMMARY");
    row("claude/hook-wakeup.jsonl", {}, "NOTE_WAKE_1 NOTE_WAKE_2 NOTE_WAKE_3");
    row("codex/plain.jsonl", {}, "KEEP_CX_1 KEEP_CX_1_REPLY");
    row("codex/tools.jsonl", "KEEP_CX_2 KEEP_CX_PLAN KEEP_CX_FAILURE KEEP_CX_FINAL calc.py");
    row("codex/interrupted-compacted.jsonl", "KEEP_CX_PARTIAL KEEP_COMPACT_SUMMARY KEEP_CX_4",
        "KEEP_CX_1 KEEP_CX_3");
    row(newestIn("codex/rewound"), "KEEP_CX_1 KEEP_CX_3");
    row(newestIn("codex/forked"), "KEEP_CX_1 KEEP_CX_3 KEEP_CX_RESUME KEEP_CX_FORK");
    row("gemini/plain.jsonl", "KEEP_GM_1 KEEP_GM_1_REPLY");
    row("gemini/tools.jsonl", "KEEP_GM_2 KEEP_GM_FAILURE KEEP_GM_FINAL", "KEEP_GM_PLAN");
    row("gemini/rewound.jsonl", "KEEP_GM_4");
    row("gemini/compressed.jsonl", "KEEP_COMPACT_SUMMARY KEEP_GM_1 KEEP_GM_5", "KEEP_GM_4");
}

void TestReaders::recordedMarkers()
{
    QFETCH(const QString, kept);
    QFETCH(const QString, once);
    QString window = windowOf(recorded(QTest::currentDataTag()));
    for (const QString &word : once.split(' ', Qt::SkipEmptyParts))
        QVERIFY2(wordCount(window, word) == 1, qPrintable(word + window));
    for (const QString &word : kept.split(' ', Qt::SkipEmptyParts)) {
        QVERIFY2(wordCount(window, word) > 0, qPrintable(word + window));
        window.remove(QRegularExpression("\\b" + word + "\\b"));
    }
    for (const char *dropped :
         {"DROP_", "vendor text cut", "<pasted_content", "<environment_context", "<session_context",
          "CTX_START", "CTX_PROMPT", "COMMAND_BODY", "\x1b"})
        CHECK_LACKS(window, dropped);
}

void TestReaders::damagedFilesKeepTheRest_data()
{
    QTest::addColumn<QByteArray>("from");
    QTest::addColumn<QByteArray>("to");
    const auto row = [](const char *name, const QByteArray &from, const QByteArray &to) {
        QTest::newRow(name) << from << to;
    };
    row("half an emoji", "HERE", R"(\ud83d)");
    row("a stray byte", "HERE", "\xff");
    row("half a character", "HERE", "\xe4\xb8");
    row("NULs", "\n", '\n' + QByteArray(500, '\0'));
    row("CRLF and blank lines", "\n", "\r\n\r\n");
    row("records run together", "}\n{", "}{");
    row("a torn record", "}\n{", "}\n{\"type\":\"user\",\"mess\n{");
    row("a byte-order mark", {}, "\xef\xbb\xbf");
}

void TestReaders::damagedFilesKeepTheRest()
{
    QFETCH(const QByteArray, from);
    QFETCH(const QByteArray, to);
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.user("FIRST").agent("SECOND").user("THIRD").agent("FOURTH HERE");
    QByteArray bytes = must(readFile(session.path()));
    must(writeFile(session.path(), (from.isEmpty() ? to + bytes : bytes.replace(from, to))
                                       + R"({"type":"assistant","message":{"con)"));
    const QString window = windowOf(session.path());
    QVERIFY2(window.contains(QRegularExpression("(?s)FIRST.*SECOND.*THIRD.*FOURTH")),
             qPrintable(window));
    QVERIFY(window.isValidUtf16());
}

void TestReaders::brokenChainsKeepEachMessageOnce()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    const QString first = session.user("ONE").tip();
    session.agent("TWO").rewindTo("never-written").user("THREE").agent("FOUR");
    QByteArray bytes = must(readFile(session.path()));
    must(writeFile(session.path(), bytes.replace(session.tip().toUtf8(), first.toUtf8())));
    const QString window = windowOf(session.path());
    for (const char *word : {"ONE", "TWO", "THREE"})
        QCOMPARE(wordCount(window, word), 1);
}

void TestReaders::overlongLinesAreSkippedAndCounted()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.user("BEFORE").shell("cat big", "HEAD " + QString("word ").repeated(megabyte) + "TAIL");
    session.raw(R"({"type":"user","x":")");
    rawRepeated(session, "x", 65);
    session.raw("\"}\n").user("AFTER").agent("Done.");
    const QString window = windowOf(session.path());
    QVERIFY(window.contains(QRegularExpression("(?s)BEFORE.*HEAD.*TAIL.*AFTER")));
    QVERIFY(window.size() < 20'000);
    QCOMPARE(must(Conversation::read(must(findConversation(session.path())))).lostLines(), 1);

    QFile file(session.path());
    QVERIFY(file.resize(file.size() + (300 * megabyte)));
    CHECK_HAS(box.capped({"summarize", "--offline", session.path()}, "/dev/null", 300).out,
              "AFTER");
}

void TestReaders::hugeStringsKeepTheirEnds_data()
{
    QTest::addColumn<QString>("filling");
    for (const char *filling : {"word ", "\\", "\"", "\n", "字😀", "\x01z"})
        QTest::newRow(QByteArray(filling).toPercentEncoding()) << filling;
}

void TestReaders::hugeStringsKeepTheirEnds()
{
    QFETCH(const QString, filling);
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.user("HEAD" + filling.repeated(2 * megabyte / filling.size()) + "TAIL").agent("NEXT");
    const Conversation conversation =
        must(Conversation::read(must(findConversation(session.path()))));
    const QString text = QString::fromStdString(conversation.load(conversation.entries()[0]).text);
    QVERIFY(text.startsWith("HEAD") && text.endsWith("TAIL") && text.size() < megabyte);
    QCOMPARE(text.count("[…]"), 1);
    QVERIFY(!text.contains(QChar::ReplacementCharacter));
    QCOMPARE(conversation.load(conversation.entries()[1]).text, "NEXT");
    QCOMPARE(conversation.lostLines(), 0);
}

void TestReaders::indentedDocumentsAreStreamed_data()
{
    QTest::addColumn<QByteArray>("from");
    QTest::addColumn<QByteArray>("to");
    QTest::newRow("four spaces") << QByteArray("\n") << QByteArray("\n");
    QTest::newRow("tabs") << QByteArray("    ") << QByteArray("\t");
    QTest::newRow("CRLF") << QByteArray("\n") << QByteArray("\r\n");
    QTest::newRow("cut short") << QByteArray("    ],\n") << QByteArray();
    QTest::newRow("a brace on the bracket's line")
        << QByteArray("[\n        {") << QByteArray("[{\n");
}

void TestReaders::indentedDocumentsAreStreamed()
{
    QFETCH(const QByteArray, from);
    QFETCH(const QByteArray, to);
    constexpr int turns = 1500; // Enough for more than one stretch.
    QJsonArray messages;
    for (int turn = 0; turn < turns; ++turn) {
        messages << QJsonObject{{"id", QString::number(turn)},
                                {"type", "user"},
                                {"content", QString("TURN%1 ").arg(turn) + QString(3000, '.')}};
    }
    const Sandbox box;
    const QJsonObject whole{{"messages", messages}, {"projectHash", "h"}, {"sessionId", "mine"}};
    const QByteArray bytes = QJsonDocument(whole).toJson().replace(from, to);
    must(writeFile(box.path("s.json"), bytes));
    const Conversation conversation =
        must(Conversation::read(must(findConversation(box.path("s.json")))));
    QCOMPARE(conversation.file().id, "mine");
    QCOMPARE(conversation.entries().size(), turns);
    QVERIFY(conversation.load(conversation.entries().back()).text.starts_with("TURN1499 "));
    QCOMPARE(conversation.entries().back().line,
             bytes.left(bytes.lastIndexOf("\"type\"")).count('\n') + 1);
    QCOMPARE(advanceMeter({}, box.path("s.json"), formatOf("gemini")).turns, turns);
}

void TestReaders::lackOfMemoryIsAnError()
{
#ifdef __SANITIZE_ADDRESS__
    QSKIP("The sanitizer's shadow memory would pass any cap.");
#endif
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.raw(
        R"({"type":"user","uuid":"u","sessionId":"s","message":{"role":"user","content":")");
    rawRepeated(session, "word ", 50);
    session.raw("\"}}\n").agent("SEEN");
    CHECK_HAS(box.capped({"summarize", "--offline", session.path()}).out, "SEEN");
    // Nothing in this line is a string that could be shortened.
    session.raw(R"({"type":"user","x":[)");
    rawRepeated(session, "0,", 62);
    session.raw("0]}\n");
    const Ran ran = box.capped({"summarize", "--offline", session.path()});
    QCOMPARE(ran.exitCode, 1);
    CHECK_HAS(ran.err, "not enough memory");
}

void TestReaders::refusalsNameTheCause_data()
{
    QTest::addColumn<QByteArray>("content");
    QTest::addColumn<qint64>("size");
    QTest::addColumn<QString>("cause");
    QTest::newRow("missing") << QByteArray() << qint64(-1) << "exist";
    QTest::newRow("empty") << QByteArray() << qint64(0) << "empty";
    QTest::newRow("prose") << QByteArray("Dear diary\n") << qint64(0) << "not a";
    QTest::newRow("other JSON") << QByteArray("{\"level\":\"info\"}\n") << qint64(0) << "not a";
    QTest::newRow("too large") << QByteArray("{}") << 8193 * megabyte << "8 GB";
}

void TestReaders::refusalsNameTheCause()
{
    QFETCH(const QByteArray, content);
    QFETCH(const qint64, size);
    QFETCH(const QString, cause);
    const Sandbox box;
    const QString path = box.path("s.jsonl");
    if (size >= 0)
        must(writeFile(path, content));
    if (size > 0)
        QVERIFY(QFile::resize(path, size));
    for (const char *command : {"summarize", "transcript", "import"}) {
        const Ran ran = box.cli({command, path});
        QCOMPARE(ran.exitCode, 1);
        CHECK_HAS(ran.err, cause);
        CHECK_HAS(ran.err, path);
    }
    QVERIFY(box.ok({"project", "list"}).json().toArray().isEmpty());
}

void TestReaders::windowKeepsTheNewestWholeMessages()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    for (int turn = 0; turn < 300; ++turn)
        session.user(QString("BEGIN%1 ").arg(turn) + QString("😀 字 ").repeated(200)
                     + QString("END%1").arg(turn));
    const QString window = windowOf(session.path());
    const int dropped = QRegularExpression(R"(\A\[(\d+) earlier messages dropped\])")
                            .match(window)
                            .captured(1)
                            .toInt();
    QVERIFY(window.size() <= windowCharacters && window.size() > windowCharacters - 2000);
    QCOMPARE(window.count("BEGIN"), 300 - dropped);
    QCOMPARE(window.count("END"), 300 - dropped);
    CHECK_HAS(window, "END299");
}

void TestReaders::meterCountsEachReplyOnce()
{
    const Meter meter = advanceMeter({}, recorded("claude/tools.jsonl"), formatOf("claude"));
    QCOMPARE(meter.context, 3310);
    QCOMPARE(meter.turns, 1);
    QCOMPARE(advanceMeter({}, recorded("codex/tools.jsonl"), formatOf("codex")).turns, 2);
    QCOMPARE(advanceMeter({}, recorded("gemini/tools.jsonl"), formatOf("gemini")).turns, 2);
}

void TestReaders::meterReadsOnlyWhatIsNew()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    const Meter before = advanceMeter({}, session.user("one").agent(QString(2000, 'a'), 500).path(),
                                      formatOf("claude"));
    // What was read is wiped, so figures that still add up cannot come from reading it again.
    // Its end stays, by which a meter knows the file.
    QFile file(session.path());
    QVERIFY(file.open(QFile::ReadWrite | QFile::Unbuffered));
    file.write(QByteArray(before.offset - 1024, '\n'));
    const Meter after =
        advanceMeter(before, session.user("two").agent("b", 70).path(), formatOf("claude"));
    QCOMPARE(after.spent, 570);
    QCOMPARE(after.turns, 2);
}

QTEST_GUILESS_MAIN(TestReaders)
#include "tst_readers.moc"
