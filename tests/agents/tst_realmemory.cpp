#include "base/process.h"
#include "support/realagents.h"

using namespace sq;
using namespace sq::test;

/// Cycles, primers, supervisors, the headless seat and MCP, with the real programs.
class TestRealMemory : public QObject
{
    Q_OBJECT

private slots:
    void slashHandoffStartsAFreshSession();
    void usageLimitCarriesOnInCodex();
    void claudeCodeWritesAsASeat();
    void claudeCodeKeepsToItsOwnGateway();
    void aSuccessorReadsACitedLineAndNoOtherProject();
    void officialClientCallsEveryTool_data();
    void officialClientCallsEveryTool();
};

void TestRealMemory::slashHandoffStartsAFreshSession()
{
    RealAgents box;
    const QString folder = box.project();
    must(writeFile(folder + "/staged.txt", "one\n"));
    box.git(folder, {"add", "staged.txt"});
    must(writeFile(folder + "/README.md", "changed\n"));
    const QString status = box.git(folder, {"status", "--porcelain"});
    const QString quest = box.started("claude", "Move the login to OLD_GOAL tokens.");

    box.say(quest, "/handoff --note");
    QVERIFY2(eventually([&] {
                 return box.ok({"quest", "show", quest}).json()["sessions"][0]["note"] == "current";
             }),
             qPrintable(box.screen(quest)));
    QCOMPARE(box.model.turns().size(), 1);

    box.say(quest, "/handoff check auth.go first");
    QVERIFY2(eventually([&] { return box.model.turns().size() > 1; }),
             qPrintable(box.screen(quest)));
    const QString request = box.model.turns().at(1);
    for (const char *part : {"This is session 2. The latest note is from session 1", "OLD_GOAL",
                             "check auth.go first", "Do not hand off again"})
        CHECK_HAS(request, part);
    CHECK_LACKS(request, R"("role":"assistant")");
    QVERIFY(box.becomes(quest, "idle"));
    QCOMPARE(box.git(folder, {"status", "--porcelain"}), status);

    box.ok({"quest", "stop", quest});
    QVERIFY(eventually([&] { return box.cli({"quest", "start", quest}).exitCode == 0; }, 15));
    QVERIFY(box.becomes(quest, "idle"));
    box.say(quest, "Go on AFTER_RESUME please.");
    QVERIFY(eventually([&] { return !box.model.firstWith("AFTER_RESUME").isEmpty(); }));
    CHECK_HAS(box.model.firstWith("AFTER_RESUME"), "mcp__sidequest__write_handover");
    QCOMPARE(box.model.firstWith("AFTER_RESUME").count("This is session"),
             request.count("This is session"));
}

void TestRealMemory::usageLimitCarriesOnInCodex()
{
    RealAgents box;
    box.ok({"supervisor", "set", "Night", "--fallback-agent", "codex"});
    const QString quest = box.started("claude", "Speed up the NIGHTLY_IMPORT job.");
    box.ok({"quest", "edit", quest, "--supervisor", "Night"});
    box.say(quest, "Go on, RUN_LIMIT or not.");
    QVERIFY2(eventually([&] { return !box.model.firstWith("Do not hand off again").isEmpty(); }),
             qPrintable(box.screen(quest)));
    const QString request = box.model.firstWith("Do not hand off again");
    CHECK_HAS(request, R"("input":[)");
    CHECK_HAS(request, box.installation().home.handoffs() + '/' + box.handoffFiles().value(0));
    CHECK_HAS(request, "## Initial Goals");
    CHECK_HAS(request, "NIGHTLY_IMPORT");
    QVERIFY(eventually([&] { return box.stored(quest).agent == "codex"; }));
    CHECK_HAS(box.cli({"quest", "show", quest}).out, "usage limit");
}

void TestRealMemory::claudeCodeWritesAsASeat()
{
    const RealAgents box;
    must(writeFile(box.path("private.txt"), "PRIVATE_FILE"));
    SessionWriter session(box.path("s.jsonl"));
    session.user("Look at @" + box.path("private.txt") + " now.").agent("I have.");
    box.ok({"config", "set", "seats.primary", "claude-code"});
    CHECK_HAS(box.ok({"summarize", session.path()})["markdown"], "# Upload Limit Handoff");
    QCOMPARE(box.model.turns().size(), 1);
    CHECK_LACKS(box.model.turns().first(), "PRIVATE_FILE");
}

void TestRealMemory::claudeCodeKeepsToItsOwnGateway()
{
    const RealAgents box;
    const AgentModel gateway;
    must(writeFile(box.path("home/.claude/settings.json"),
                   R"({"env": {"ANTHROPIC_BASE_URL": ")" + gateway.url().toUtf8() + "\"}}"));
    box.ok({"config", "set", "seats.primary", "auto"});
    box.ok({"summarize", recorded("claude/plain.jsonl")});
    QCOMPARE(gateway.turns().size(), 1);
    QVERIFY(box.model.turns().isEmpty());
}

void TestRealMemory::aSuccessorReadsACitedLineAndNoOtherProject()
{
    RealAgents box;
    const QString source = box.source();
    SessionWriter unrelated(box.path("home/.claude/projects/site/other.jsonl"),
                            box.project("site"));
    unrelated.user("Keep UNRELATED_PLAN for the nginx site.").agent("I will.");
    const QString heir =
        box.ok({"handoff", "send", source, "--new", "--active", "--offline"})["target"];
    QVERIFY2(eventually([&] { return !box.model.firstWith("## Key Context").isEmpty(); }),
             qPrintable(box.screen(heir)));
    const QString handoff = box.model.firstWith("## Key Context");
    CHECK_HAS(handoff, "MCP tool `read_transcript`");
    const auto stated = [&](const QString &pattern) {
        return QRegularExpression(pattern).match(handoff).captured(1);
    };
    // No prompt for permission may come between the call and its result.
    const auto resultOf = [&](const QString &tool, const QJsonObject &input) {
        box.becomes(heir, "idle");
        const qsizetype before = box.model.turns().size();
        box.model.nameCall("mcp__sidequest__" + tool, input);
        box.say(heir, "Please RUN_NAMED now.");
        const bool came = eventually([&] { return box.model.turns().size() >= before + 2; });
        return came ? box.model.turns().last().section("RUN_NAMED", -1) : box.screen(heir);
    };
    const QString line = stated(R"(`pytest`[^\\]*?\b(L\d+))");
    CHECK_HAS(
        resultOf("read_transcript",
                 {{"transcript", stated(R"(Transcript \([^)]*\): `([^`]+)`)")}, {"lines", line}}),
        '[' + line + "] Tool");
    CHECK_HAS(resultOf("read_transcript", {{"transcript", unrelated.path()}, {"lines", "1-2"}}),
              "You may not read that session");
    CHECK_HAS(resultOf("recall", {{"query", "nginx"}}), "user: Raise the upload limit");
    QCOMPARE(box.model.firstWith("UNRELATED_PLAN"), "");
}

void TestRealMemory::officialClientCallsEveryTool_data()
{
    QTest::addColumn<QString>("version");
    QTest::newRow("with a handshake") << "";
    QTest::newRow("stateless") << "2026-07-28";
}

void TestRealMemory::officialClientCallsEveryTool()
{
    QFETCH(const QString, version);
    const RealAgents box;
    const int source = box.source().toInt();
    const int target = box.quest("Target").toInt();
    const std::tuple<QString, QJsonObject, QString> calls[] = {
        {"write_handover",
         {{"title", "Cache"},
          {"summary", "Added the kestrel cache."},
          {"next", "Measure it."},
          {"blockers", QJsonArray{"No staging"}}},
         "-cache.md"},
        {"resume", {{"chain", 3}}, "Measure it."},
        {"search", {{"query", "kestrel"}}, "Cache"},
        {"send_handoff", {{"quest", source}, {"to", target}, {"offline", true}}, "delivered"},
        {"write_journal", {{"title", "Lesson"}, {"body", "Measure first."}}, "lesson.md"},
        {"list_quests", {}, "Target"},
        {"recall", {{"query", "nginx config"}}, "Never edit"},
        {"read_transcript",
         {{"transcript", box.path("source.jsonl")}, {"lines", "1"}},
         "[L1] User: Raise"}};
    QJsonArray names;
    QJsonArray requests;
    for (const auto &[name, arguments, expected] : calls) {
        names << name;
        requests << QJsonObject{{"name", name}, {"arguments", arguments}};
    }
    requests << QJsonObject{
        {"name", "write_handover"},
        {"arguments", QJsonObject{{"title", "x"}, {"summary", "TBD"}, {"next", "y"}}}};

    const Finished client = must(
        run({.program = "node",
             .arguments = {RealAgents::installed("mcpclient.mjs"), builtProgram("sidequest-cli"),
                           QJsonDocument(requests).toJson(), version},
             .directory = box.project()}));
    QVERIFY2(client.exitCode == 0, qPrintable(client.errors));
    const QJsonDocument seen = QJsonDocument::fromJson(client.output);
    QCOMPARE(seen["tools"].toArray(), names);
    for (int index = 0; const auto &[name, arguments, expected] : calls) {
        CHECK_HAS(seen["results"][index]["content"][0]["text"].toString(), expected);
        QCOMPARE(seen["results"][index++]["isError"].toBool(), false);
    }
    QCOMPARE(seen["results"].toArray().last().toObject()["isError"].toBool(), true);
}

QTEST_GUILESS_MAIN(TestRealMemory)
#include "tst_realmemory.moc"
