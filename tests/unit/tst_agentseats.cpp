#include "base/process.h"
#include "support/sandbox.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace sq;
using namespace sq::test;

/// Codex and Gemini under the user's own settings, and as seats. It needs no installed agent.
class TestAgentSeats : public QObject
{
    Q_OBJECT

private slots:
    void stateHoldsUnderOwnSettings_data();
    void stateHoldsUnderOwnSettings();
    void aScreenThatMovesIsNotIdle();
    void trustGoesOnlyAsFarAsTheUsers_data();
    void trustGoesOnlyAsFarAsTheUsers();
    void autoTakesTheSessionsOwnAgent_data();
    void autoTakesTheSessionsOwnAgent();
    void autoKeepsToTheSessionsServer();
    void theWindowAsksFirst();
    void eachSeatHasItsOwnModels();
    void codexGetsNoFlagTwice();
};

namespace {

Probe probeOf(const QString &agent, const QString &scene)
{
    const QJsonDocument seen =
        QJsonDocument::fromJson(must(readFile(recorded(agent + "/screens/" + scene + ".json"))));
    const QPoint cursor(seen["cursor"][0].toInt(), seen["cursor"][1].toInt());
    return {.title = seen["title"].toString(),
            .screen = Screen::parse(seen["rows"].toVariant().toStringList().join('\n'), cursor,
                                    seen["columns"].toInt()),
            .isQuiet = true,
            .announced = "done",
            .configFolder = "/nowhere"};
}

QString stateOf(const QString &agent, const Probe &probe)
{
    const Report report = must(findAgent(agent))->report(probe);
    if (report.activity != Activity::Idle)
        return report.activity ? nameOf(*report.activity) : "unknown";
    if (!report.input)
        return "no box";
    return report.input->isEmpty ? "ready" : report.input->shown.simplified();
}

/// Both are installed, and Claude Code is not. The recorded Codex sessions ran on "mock".
void installBoth(const Sandbox &box)
{
    for (const char *name : {"codex", "gemini"})
        box.link(name, builtProgram("scripted-agent"));
    must(
        writeFile(box.path("home/.codex/config.toml"),
                  "model_provider = 'mock'\nmodel_providers.mock.base_url = 'http://one.invalid'"));
}

QString seatFor(const Sandbox &box, const QString &transcript, const QString &folder = {})
{
    return must(seatsOf(box.installation()).inOrder({}, {folder, transcript})).first().id;
}

} // namespace

void TestAgentSeats::stateHoldsUnderOwnSettings_data()
{
    QTest::addColumn<QString>("state");
    const QString words = QString("some words, ").repeated(30).trimmed();
    const QList<std::pair<const char *, QString>> scenes{
        {"gemini vim-idle", "ready"},
        {"gemini vim-normal", "ready"},
        {"gemini vim-normal-draft", "dd one NOTE_B"},
        {"gemini vim-shell", "Press 'Esc' for NORMAL mode."},
        {"gemini static-idle", "ready"},
        {"gemini static-busy", "working"},
        {"gemini static-draft", words},
        {"gemini static-permission", "waiting"},
        {"gemini reader-idle", "ready"},
        {"gemini reader-draft", words},
        {"gemini reader-permission", "waiting"},
        {"gemini background", "ready"},
        {"codex vim-normal", "ready"},
        {"codex ultra-idle", "ready"},
        {"codex ultra-draft", QString("some words, ").repeated(51).trimmed()},
        {"codex ultra-picker", "no box"}};
    for (const auto &[scene, state] : scenes)
        QTest::newRow(scene) << state;
}

void TestAgentSeats::stateHoldsUnderOwnSettings()
{
    QFETCH(const QString, state);
    const QStringList tag = QString(QTest::currentDataTag()).split(' ');
    Probe probe = probeOf(tag[0], tag[1]);
    QCOMPARE(stateOf(tag[0], probe), state);
    probe.title.clear();
    QCOMPARE(stateOf(tag[0], probe), state);
}

void TestAgentSeats::aScreenThatMovesIsNotIdle()
{
    Probe probe = probeOf("gemini", "static-idle");
    probe.isQuiet = false;
    QCOMPARE(stateOf("gemini", probe), "unknown");
    CHECK_HAS(must(findAgent("gemini"))->report(probe).signal, "ui.dynamicWindowTitle");
    for (const char *dialog : {"permission", "picker", "trust"}) {
        probe = probeOf("gemini", dialog);
        probe.title.clear();
        QCOMPARE(stateOf("gemini", probe), "waiting");
    }
}

void TestAgentSeats::trustGoesOnlyAsFarAsTheUsers_data()
{
    QTest::addColumn<QString>("rules");
    QTest::addColumn<bool>("carries");
    QTest::newRow("the project") << R"({"/code/app": "TRUST_FOLDER"} // mine)" << true;
    QTest::newRow("its parent") << R"({"/code/other": "TRUST_PARENT"})" << true;
    QTest::newRow("none") << "{}" << false;
    QTest::newRow("a like name") << R"({"/code/ap": "TRUST_FOLDER"})" << false;
    QTest::newRow("project refused")
        << R"({"/code": "TRUST_FOLDER", "/code/app": "DO_NOT_TRUST"})" << false;
    QTest::newRow("worktrees refused")
        << R"({"/code/app": "TRUST_FOLDER", "/sq/worktrees": "DO_NOT_TRUST"})" << false;
    QTest::newRow("damaged") << R"({"/code/app": "TRUST_FOLDER")" << false;
}

void TestAgentSeats::trustGoesOnlyAsFarAsTheUsers()
{
    QFETCH(const QString, rules);
    QFETCH(const bool, carries);
    const QTemporaryDir folder;
    const QString own = folder.filePath("chosen.json");
    must(writeFile(own, rules.toUtf8()));
    Launch launch{.command = {"sh", "-c", R"(cat "$GEMINI_CLI_TRUSTED_FOLDERS_PATH")"},
                  .directory = "/sq/worktrees/one",
                  .project = "/code/app",
                  .runFolder = folder.filePath("run"),
                  .cliVariables = {{"SIDEQUEST_HOME", "/sq"}},
                  .readable = {"/sq/attachments/1", "/elsewhere"}};
    launch.environment = QProcessEnvironment::systemEnvironment();
    launch.environment.insert("GEMINI_CLI_TRUSTED_FOLDERS_PATH", own);
    const QString script = must(must(findAgent("gemini"))->invocation(launch)).script;
    const QString list =
        must(run({.program = "sh", .arguments = {"-c", script}, .environment = launch.environment}))
            .output;
    QCOMPARE(list.contains("/sq/worktrees/one"), carries);
    QCOMPARE(list.contains("/sq/attachments/1"), carries);
    CHECK_LACKS(list, "/elsewhere");
    QCOMPARE(list.contains("/code/"), rules.contains("/code/"));
    QCOMPARE(textOf(own), rules);
}

void TestAgentSeats::autoTakesTheSessionsOwnAgent_data()
{
    QTest::addColumn<QString>("agent");
    QTest::newRow("codex") << "codex";
    QTest::newRow("gemini") << "gemini";
}

void TestAgentSeats::autoTakesTheSessionsOwnAgent()
{
    QFETCH(const QString, agent);
    const Sandbox box;
    const QString own = recorded(agent + "/plain.jsonl");
    QCOMPARE(seatFor(box, own), "built-in");
    installBoth(box);
    QCOMPARE(seatFor(box, own), agent);
    QCOMPARE(seatFor(box, recorded("claude/plain.jsonl")), "built-in");
    QCOMPARE(seatFor(box, {}), "built-in");

    qputenv("CLAUDE_CODE_USE_BEDROCK", "1");
    QCOMPARE(seatFor(box, own), "built-in");
    qunsetenv("CLAUDE_CODE_USE_BEDROCK");

    box.ok({"config", "set", "privacy.local-only", "true"});
    QCOMPARE(seatFor(box, own), "built-in");
    box.ok({"config", "set", "seats.primary", agent});
    CHECK_HAS(box.cli({"summarize", own}).err, "Local only");
    box.ok({"config", "set", "privacy.local-only", "false"});
    box.ok({"config", "set", "seats.primary", "auto"});

    box.link("claude", builtProgram("scripted-agent"));
    QCOMPARE(seatFor(box, own), "claude-code");
}

void TestAgentSeats::autoKeepsToTheSessionsServer()
{
    const Sandbox box;
    installBoth(box);
    const QString codex = recorded("codex/plain.jsonl");
    const QString elsewhere = box.path("work/sessions/2026/01/02/rollout-x.jsonl");
    must(writeFile(elsewhere, must(readFile(codex))));
    must(
        writeFile(box.path("work/config.toml"),
                  "model_provider = 'mock'\nmodel_providers.mock.base_url = 'http://two.invalid'"));
    QCOMPARE(seatFor(box, elsewhere), "built-in");
    for (const char *config : {"", "model_provider = "}) {
        must(writeFile(box.path("home/.codex/config.toml"), config));
        QCOMPARE(seatFor(box, codex), "built-in");
    }
    box.ok({"config", "set", "seats.primary", "codex"});
    CHECK_HAS(box.cli({"summarize", codex}).err, "config.toml, line 1");
    box.ok({"config", "set", "seats.primary", "auto"});

    const QString gemini = recorded("gemini/plain.jsonl");
    QCOMPARE(seatFor(box, gemini, box.path("app/src")), "gemini");
    must(writeFile(box.path("app/.env"), "GOOGLE_GENAI_USE_VERTEXAI=true\n"));
    QCOMPARE(seatFor(box, gemini, box.path("app/src")), "built-in");
}

void TestAgentSeats::theWindowAsksFirst()
{
    const Sandbox box;
    installBoth(box);
    const Seats seats = seatsOf(box.installation());
    const QList<Seat> asked = must(seats.unapproved());
    QCOMPARE(asked.size(), 2);
    QCOMPARE(asked[0].server, "http://one.invalid");
    QCOMPARE(asked[1].server, "Google Gemini API");
    CHECK_HAS(must(seats.describe()), "Codex writes about its own sessions");
    CHECK_HAS(must(seats.inOrder()).first().label, "Codex, Gemini");
    must(seats.approve(asked));
    QVERIFY(must(seats.unapproved()).isEmpty());
    must(writeFile(box.path("home/.codex/config.toml"), ""));
    QCOMPARE(must(seats.unapproved()).value(0).server, "OpenAI");
}

void TestAgentSeats::eachSeatHasItsOwnModels()
{
    const Router router = must(Router::parse(
        "[handoff]\nmodel = 'opus'\neffort = 'max'\n[handoff.codex]\neffort = 'ultra'\n"
        "[note.gemini]\nmodel = 'flash'",
        agentIds()));
    QCOMPARE(router.route("handoff", "claude-code").model, "opus");
    QCOMPARE(router.route("note", "anthropic").model, "sonnet");
    QCOMPARE(router.route("handoff", "codex").model, "");
    QCOMPARE(router.route("handoff", "codex").effort, "ultra");
    QCOMPARE(router.route("handoff", "gemini").model, "");
    QCOMPARE(router.route("note", "gemini").model, "flash");
    QVERIFY(!Router::parse("[handoff]\neffort = 'ultra'", agentIds()));
    QVERIFY(!Router::parse("[handoff.claude]\nmodel = 'opus'", agentIds()));
}

void TestAgentSeats::codexGetsNoFlagTwice()
{
    const Launch launch{.command = {"codex", "--no-daemon", "--model=own"}, .model = "other"};
    const QString script = must(must(findAgent("codex"))->invocation(launch)).script;
    QCOMPARE(script.count("--no-daemon"), 1);
    CHECK_LACKS(script, "other");
}

QTEST_GUILESS_MAIN(TestAgentSeats)
#include "tst_agentseats.moc"
