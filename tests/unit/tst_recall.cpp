#include "support/dumps.h"
#include "support/recalling.h"
#include "support/rolloutwriter.h"

using namespace sq;
using namespace sq::test;

/// What `recall` finds and `transcript --lines` shows, for the user and for an agent.
class TestRecall : public QObject
{
    Q_OBJECT

private slots:
    void aHitNamesItsPlace();
    void termsAreText_data();
    void termsAreText();
    void theUsersPhraseComesFirst();
    void aRarePhraseOutlastsCommonWords();
    void filtersNarrow();
    void everyAgentsStoreIsSearched();
    void linesAreShownAsCited();
    void linesHoldNoSecretAndNothingRewound();
    void aBadRangeIsExplained();
    void anAgentSeesItsProjectAndLineage();
    void anAgentSeesNothingPastTheCut();
    void anAgentDoesNotConsent();
    void anAgentGetsNoBarePassphrase();
    void anAgentGetsALongRangeInPieces();
    void aHandoffEndsWithTheTools();
};

namespace {

/// The tool's text, after "error: " if it failed.
QString callTool(const Sandbox &box, const QString &folder, const QString &name,
                 const QJsonObject &arguments)
{
    const QJsonObject request{{"jsonrpc", "2.0"},
                              {"id", 1},
                              {"method", "tools/call"},
                              {"params", QJsonObject{{"name", name}, {"arguments", arguments}}}};
    const QJsonValue result =
        box.cli({"mcp"}, folder, QJsonDocument(request).toJson(QJsonDocument::Compact) + '\n')
            .json()["result"];
    return (result["isError"].toBool() ? "error: " : "") + result["content"][0]["text"].toString();
}

QString linesOf(const Sandbox &box, const QString &transcript, const QString &lines)
{
    return box.ok({"transcript", transcript, "--lines", lines})["text"];
}

} // namespace

void TestRecall::aHitNamesItsPlace()
{
    const Sandbox box;
    SessionWriter session(claudeTranscript(box, "a"), box.project());
    session.user("Mend the heron cache.").shell("make heron-tests", "kestrel ok").agent("Mended.");
    QJsonValue hit = box.ok({"recall", "heron", "cache"}).json()[0];
    QCOMPARE(hit["transcript"], session.path());
    QCOMPARE(hit["line"], 1);
    QCOMPARE(hit["speaker"], "user");
    QCOMPARE(hit["excerpt"], "Mend the heron cache.");
    QCOMPARE(hit["agent"], "claude");
    QCOMPARE(hit["project"], "app");
    QVERIFY(hit["quest"].isNull());
    QCOMPARE(recalled(box, {"heron-tests"}), QStringList("a:2"));
    QCOMPARE(recalled(box, {"kestrel"}), QStringList());

    box.ok({"import"});
    hit = box.ok({"recall", "heron", "cache"}).json()[0];
    QCOMPARE(hit["quest"], 1);
}

void TestRecall::termsAreText_data()
{
    QTest::addColumn<QString>("said");
    QTest::addColumn<QString>("sought");
    QTest::newRow("a lone quote") << "It is 5\" wide" << "5\"";
    QTest::newRow("operators") << "Use NOT NEAR(x) or z*" << "NOT NEAR(x) z*";
    QTest::newRow("a column") << "See grams:here" << "grams:here";
    QTest::newRow("only signs") << "It ends in ?!" << "?!";
    QTest::newRow("a wildcard of SQL") << "Up by 5%" << "%";
    QTest::newRow("one letter") << "Plan Q is best" << "q";
    QTest::newRow("two letters") << "Restart nginx" << "gi";
    QTest::newRow("a common ending") << "Both, then" << "th,";
    QTest::newRow("a flag") << "Never --force it" << "--force";
    QTest::newRow("part of a name") << "Call parseHttpHeader" << "HTTPHEAD";
    QTest::newRow("one Chinese character") << "请清空缓存再试" << "缓";
    QTest::newRow("Chinese") << "请清空缓存再试" << "缓存 清空";
    QTest::newRow("Cyrillic in other case") << "Очисти Кэш" << "кЭШ";
    QTest::newRow("an emoji") << "Ship it🚀" << "🚀";
}

void TestRecall::termsAreText()
{
    QFETCH(const QString, said);
    QFETCH(const QString, sought);
    const Sandbox box;
    SessionWriter(claudeTranscript(box, "a")).user("Hello").agent("Hello").user(said).agent("Done");
    QCOMPARE(recalled(box, {"--", sought}), QStringList("a:3"));
}

void TestRecall::theUsersPhraseComesFirst()
{
    const Sandbox box;
    SessionWriter(claudeTranscript(box, "a"))
        .user("Keep the old port")
        .user("The report is old, so keep it")
        .agent("I will keep the old port")
        .shell("echo keep the old port", "");
    QCOMPARE(recalled(box, {"keep the old port"}), QStringList({"a:1", "a:3", "a:4", "a:2"}));
    QCOMPARE(recalled(box, {"keep the old port", "--limit", "1"}), QStringList("a:1"));
}

void TestRecall::aRarePhraseOutlastsCommonWords()
{
    const Sandbox box;
    SessionWriter session(claudeTranscript(box, "a"));
    session.user("Now run the tests again");
    for (int turn = 0; turn < 1500; ++turn)
        session.agent(QString("The tests run now, and again they pass. %1").arg(turn).repeated(20));
    QCOMPARE(recalled(box, {"run the tests again"}).value(0), "a:1");
}

void TestRecall::filtersNarrow()
{
    const Sandbox box;
    const QString app = box.project();
    box.git(app, {"worktree", "add", "-b", "fix", box.path("fix")});
    QDir().mkpath(box.path("blog"));
    SessionWriter(claudeTranscript(box, "fix"), box.path("fix")).user("One heron").agent("A heron");
    SessionWriter(claudeTranscript(box, "blog"), box.path("blog")).user("Two herons").agent("Yes");
    RolloutWriter(box, RolloutWriter::id(1)).turn("Three herons");
    const QString today = QDate::currentDate().toString(Qt::ISODate);
    const QList<std::pair<QStringList, int>> cases{
        {{}, 4},
        {{"--project", "app"}, 3},
        {{"--project", box.path("fix")}, 3},
        {{"--project", "Blog"}, 1},
        {{"--agent", "Codex"}, 1},
        {{"--project", "app", "--agent", "claude", "--speaker", "agent"}, 1},
        {{"--since", "2020-01-01", "--until", today}, 4},
        {{"--until", "2020-01-01"}, 0}};
    for (const auto &[flags, count] : cases)
        QCOMPARE(box.ok(QStringList{"recall", "heron"} + flags).json().toArray().size(), count);
    CHECK_HAS(box.cli({"recall", "heron", "--project", "none"}).err, "no project named “none”");
    QCOMPARE(box.cli({"recall", "heron", "--since", "May"}).exitCode, 2);
    QCOMPARE(box.cli({"recall", "heron", "--limit", "0"}).exitCode, 2);
    QCOMPARE(box.cli({"recall", " "}).exitCode, 2);
}

void TestRecall::everyAgentsStoreIsSearched()
{
    const Sandbox box;
    const QList<std::pair<QString, QString>> places{
        {"claude", ".claude/projects/p/a.jsonl"},
        {"codex", ".codex/sessions/2026/01/01/rollout-a.jsonl"},
        {"copilot", ".copilot/session-state/a/events.jsonl"},
        {"gemini", ".gemini/tmp/p/chats/session-a.jsonl"},
        {"pi", ".pi/agent/sessions/p/a.jsonl"},
        {"qwen", ".qwen/projects/p/chats/a.jsonl"}};
    for (const auto &[agent, place] : places)
        must(
            writeFile(box.path("home/" + place), must(readFile(recorded(agent + "/tools.jsonl")))));
    loadDump(recorded("opencode/dumps/full.sql"),
             box.path("home/.local/share/opencode/opencode.db"));
    for (const QString &agent : agentIds()) {
        const QJsonValue hit =
            box.ok({"recall", "e", "--agent", agent, "--speaker", "user"}).json()[0];
        QCOMPARE(hit["agent"], agent);
        const QString shown =
            linesOf(box, hit["transcript"].toString(), QString::number(hit["line"].toInt()));
        CHECK_HAS(shown.simplified(), hit["excerpt"].toString().left(20));
    }
    QCOMPARE(box.ok({"index"}).json()["unreadable"], QJsonArray());
}

void TestRecall::linesAreShownAsCited()
{
    const Sandbox box;
    SessionWriter session(claudeTranscript(box, "a"));
    session.user("First").agent("Second").shell("make", "Third", true).endTurn().user("Last");
    QCOMPARE(
        linesOf(box, session.path(), "2-4"),
        "[L2] Agent: Second\n\n[L3] Tool call: $ make\n\n[L4] Tool failed: Exit code 1\nThird");
    for (const char *lines : {"6", "L6", "l6-L6", " 6 - 900 "})
        QCOMPARE(linesOf(box, session.path(), lines), "[L6] User: Last");
    CHECK_HAS(linesOf(box, session.path(), "5"), "The next is at L6");

    RolloutWriter first(box, RolloutWriter::id(1));
    first.turn("Before the fork");
    RolloutWriter fork(box, RolloutWriter::id(2), first.asBase());
    fork.turn("After the fork");
    QCOMPARE(linesOf(box, fork.path(), "L2 of part 2"), "[L2 of part 2] User: Before the fork");
}

void TestRecall::linesHoldNoSecretAndNothingRewound()
{
    const Sandbox box;
    SessionWriter session(claudeTranscript(box, "a"));
    session.user("Log in with Zq8vLm2xTr9w please").agent("Looking.");
    const QString tip = session.tip();
    session.user("Drop the table").agent("Dropped.").rewindTo(tip).user("Keep the table");
    session.shell("cat .env", "DB_PASSWORD=Zq8vLm2xTr9w");
    CHECK_LACKS(linesOf(box, session.path(), "1"), "Zq8vLm2xTr9w");
    CHECK_LACKS(linesOf(box, session.path(), "1-7"), "Drop");
    CHECK_HAS(linesOf(box, session.path(), "3"), "rewound");
}

void TestRecall::aBadRangeIsExplained()
{
    const Sandbox box;
    const QString path = SessionWriter(claudeTranscript(box, "a")).user("Hi").agent("Hi").path();
    for (const char *lines : {"0", "5-2", "two", "", "1-", "1-99999999999999999999"}) {
        const Ran ran = box.cli({"transcript", path, "--lines", lines});
        QCOMPARE(ran.exitCode, 2);
        CHECK_HAS(ran.err, "is not a range of lines");
    }
    CHECK_HAS(box.cli({"transcript", path, "--lines", "7-9"}).err, "ends with L2");
    CHECK_HAS(box.cli({"transcript", path, "--lines", "1 of part 3"}).err, "no part 3");
}

void TestRecall::anAgentSeesItsProjectAndLineage()
{
    const Sandbox box;
    const QString app = box.project();
    const QString site = box.project("site");
    for (const auto &[name, folder] : {std::pair("own", app), {"source", site}, {"other", site}})
        SessionWriter(claudeTranscript(box, name), folder)
            .user(QString("Heron of ") + name)
            .agent("Yes");
    box.ok({"import", claudeTranscript(box, "source")});
    const QString heir = box.quest("Heir");
    box.ok({"handoff", "send", "1", "--to", heir, "--offline"});
    box.ok({"recall", "heron"});
    must(writeLink(claudeTranscript(box, "../link"), claudeTranscript(box, "other")));

    const auto visible = [&] {
        const QString found = callTool(box, app, "recall", {{"query", "heron"}});
        QStringList names;
        for (const QString name : {"own", "source", "other", "../link"}) {
            const QString read =
                callTool(box, app, "read_transcript",
                         {{"transcript", claudeTranscript(box, name)}, {"lines", 1}});
            if (read.contains("Heron") || found.contains("Heron of " + name))
                names << (read.contains("Heron") && found.contains("Heron of " + name)
                              ? name
                              : read + found);
        }
        return names;
    };
    QCOMPARE(visible(), QStringList("own"));
    qputenv("SIDEQUEST_QUEST", heir.toUtf8());
    QCOMPARE(visible(), QStringList({"own", "source"}));
    CHECK_HAS(
        callTool(box, app, "read_transcript", {{"transcript", claudeTranscript(box, "other")}}),
        "error: “lines” needs");

    for (const char *name : {"own", "other"})
        QVERIFY(QFile::remove(claudeTranscript(box, name)));
    box.ok({"forget", claudeTranscript(box, "source")});
    QCOMPARE(visible(), QStringList("own"));
}

void TestRecall::anAgentSeesNothingPastTheCut()
{
    const Sandbox box;
    const QString path = claudeTranscript(box, "a");
    SessionWriter(path, box.project())
        .user("Feed the heron")
        .agent("Fed.")
        .user("Pluck the heron")
        .agent("No.");
    box.ok({"import"});
    const QString heir = box.quest("Heir");
    box.ok({"handoff", "send", "1", "--to", heir, "--offline", "--until-line", "2"});
    box.ok({"recall", "heron"});
    qputenv("SIDEQUEST_QUEST", heir.toUtf8());
    const auto read = [&](const QString &lines) {
        return callTool(box, {}, "read_transcript", {{"transcript", path}, {"lines", lines}});
    };
    for (int round = 0; round < 2; ++round) {
        for (const QString &text :
             {read("1-4"), callTool(box, {}, "recall", {{"query", "heron"}})}) {
            CHECK_HAS(text, "ser: Feed the heron");
            CHECK_LACKS(text, "Pluck");
        }
        CHECK_HAS(read("3"), "error: The user handed that session off up to L2");
        QFile::remove(path);
    }
}

void TestRecall::anAgentDoesNotConsent()
{
    const Sandbox box;
    const QString app = box.project();
    SessionWriter(claudeTranscript(box, "a"), app).user("Feed the heron").agent("Fed.");
    SessionWriter(claudeTranscript(box, "b"), box.project("site"))
        .user("Paint the heron")
        .agent("Yes.");
    const QString found = callTool(box, app, "recall", {{"query", "heron"}});
    CHECK_HAS(found, "Feed the heron");
    CHECK_LACKS(found, "Paint");
    QVERIFY(!indexHolds(box, "heron"));
    QCOMPARE(box.ok({"config", "get", "privacy.index"})["value"], "ask");
    box.ok({"config", "set", "privacy.index", "false"});
    CHECK_HAS(callTool(box, app, "recall", {{"query", "heron"}}), "error: The user has turned");
}

void TestRecall::anAgentGetsNoBarePassphrase()
{
    const Sandbox box;
    SessionWriter(claudeTranscript(box, "a"), box.project())
        .user("The heron opens to maple-river-lantern now")
        .shell("cat big.log", QString("A line of the log\n").repeated(20'000))
        .shell("cat .env", "DB_PASSWORD=maple-river-lantern");
    const QString found = callTool(box, box.project(), "recall", {{"query", "heron"}});
    CHECK_HAS(found, "The heron opens");
    CHECK_LACKS(found, "maple");
}

void TestRecall::anAgentGetsALongRangeInPieces()
{
    const Sandbox box;
    SessionWriter session(claudeTranscript(box, "a"), box.project());
    for (int turn = 0; turn < 200; ++turn)
        session.user(QString("Many words here. ").repeated(100));
    const QString text = callTool(box, box.project(), "read_transcript",
                                  {{"transcript", session.path()}, {"lines", "1-200"}});
    QVERIFY(text.size() < 45'000);
    CHECK_HAS(text, QString("The rest begins at L%1.").arg(text.count("] User: ") + 1));
    QCOMPARE(linesOf(box, session.path(), "1-200").count("] User: "), 200);
}

void TestRecall::aHandoffEndsWithTheTools()
{
    const Sandbox box;
    const QString document =
        box.ok({"summarize", "--offline", recorded("claude/tools.jsonl")})["markdown"];
    const QString lastLine = document.trimmed().section('\n', -1);
    CHECK_HAS(lastLine, "`read_transcript`");
    CHECK_HAS(lastLine, "`recall`");
}

QTEST_GUILESS_MAIN(TestRecall)
#include "tst_recall.moc"
