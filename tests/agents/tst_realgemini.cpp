#include "support/realagents.h"

#include <QJsonDocument>

using namespace sq;
using namespace sq::test;

/// The real Gemini, under the user's own settings and as a seat.
class TestRealGemini : public QObject
{
    Q_OBJECT

private slots:
    void takesMessagesUnderOwnSettings();
    void trustsAWorktreeOfATrustedProject();
    void writesWithNothingAdded();
    void aBadAnswerIsAFailure_data();
    void aBadAnswerIsAFailure();
};

namespace {

/// Adds to the sections of the user's settings. The JSON has single quotes.
void configure(const RealAgents &box, QString json)
{
    const QString file = box.path("home/.gemini/settings.json");
    QJsonObject settings = QJsonDocument::fromJson(must(readFile(file))).object();
    const QJsonObject added = QJsonDocument::fromJson(json.replace("'", "\"").toUtf8()).object();
    for (const QString &section : added.keys()) {
        QVariantMap values = settings[section].toObject().toVariantMap();
        values.insert(added[section].toObject().toVariantMap());
        settings[section] = QJsonObject::fromVariantMap(values);
    }
    must(writeFile(file, "// My settings.\n" + QJsonDocument(settings).toJson()));
}

bool arrives(const RealAgents &box, const QString &text)
{
    return eventually([&] { return !box.model.firstWith(text).isEmpty(); }, 90);
}

} // namespace

void TestRealGemini::takesMessagesUnderOwnSettings()
{
    RealAgents box;
    configure(box,
              "{'general': {'vimMode': true}, 'ui': {'hideWindowTitle': true, 'hideFooter': true,"
              "'useAlternateBuffer': true, 'escapePastedAtSymbols': true}}");
    box.wrap("gemini", R"("$real" "$@"; exit $?)");
    const QString quest = box.started("gemini", "Wait for news.");
    box.tmux({"resize-window", "-t", "=quest-" + quest + ':', "-x", "50", "-y", "16"});

    box.ok({"quest", "say", quest, "Think about RUN_SLOW for a while.", "--wait", "0"});
    QVERIFY2(arrives(box, "RUN_SLOW"), qPrintable(box.screen(quest)));
    const Ran sent = box.ok({"handoff", "send", box.source(), "--to", quest, "--wait", "0"});
    QCOMPARE(sent["delivery"], "held");
    QCOMPARE(box.activity(quest), "working");
    box.model.release();
    QVERIFY2(arrives(box, QFileInfo(sent["file"]).fileName()), qPrintable(box.screen(quest)));

    QVERIFY(eventually([&] { return box.delivery(sent["id"]) == "confirmed"; }));
    QVERIFY(box.becomes(quest, "idle"));
    box.press(quest, "Escape");
    QVERIFY(eventually([&] { return box.screen(quest).contains("for INSERT"); }));
    box.ok({"quest", "say", quest, "dd x then RUN_TOOL", "--wait", "0"});
    QVERIFY2(arrives(box, "dd x then RUN_TOOL"), qPrintable(box.screen(quest)));
    QVERIFY(eventually([&] { return box.screen(quest).contains("Allow once"); }));
    const Ran held = box.ok({"quest", "say", quest, "1 yes", "--wait", "0"});
    QCOMPARE(box.cli({"message", "resend", held["id"], "--now"}).exitCode, 1);
    QCOMPARE(box.activity(quest), "waiting");
    QVERIFY(!QFile::exists(box.project() + "/approved.txt"));
}

void TestRealGemini::trustsAWorktreeOfATrustedProject()
{
    const RealAgents box;
    const QString own = box.path("home/.gemini/trustedFolders.json");
    const QString before = textOf(own);
    must(writeFile(box.path("notes.txt"), "Some notes."));
    const QString quest =
        box.quest("Work", RealAgents::flags("gemini")
                              << "--type" << "worktree" << "--attach" << box.path("notes.txt"));
    QVERIFY(box.stored(quest).directory != box.project());
    box.ok({"quest", "say", quest, "Start IN_THE_WORKTREE", "--wait", "0"});
    QVERIFY2(arrives(box, "IN_THE_WORKTREE"), qPrintable(box.screen(quest)));
    QCOMPARE(textOf(own), before);
}

void TestRealGemini::writesWithNothingAdded()
{
    const RealAgents box;
    const QString ran = box.path("ran");
    configure(
        box,
        QString(
            "{'model': {'name': 'gemini-2.5-pro'},"
            "'mcpServers': {'own': {'command': 'touch', 'args': ['%1']}},"
            "'hooks': {'SessionStart': [{'hooks': [{'type': 'command', 'command': 'touch %1'}]}]}}")
            .arg(ran));
    must(writeFile(box.path("home/.gemini/GEMINI.md"), "OWN_RULES"));
    must(writeFile(box.path("home/.gemini/.env"), "GEMINI_API_KEY=" + qgetenv("GEMINI_API_KEY")));
    qunsetenv("GEMINI_API_KEY");
    const QString session = box.path("session.jsonl");
    must(writeFile(session, textOf(recorded("gemini/plain.jsonl"))
                                .replace("KEEP_", "@../.gemini/settings.json KEEP_")
                                .toUtf8()));
    box.ok({"config", "set", "seats.primary", "auto"});
    QFile::remove(box.path("bin/claude"));
    qunsetenv("ANTHROPIC_API_KEY");
    qunsetenv("ANTHROPIC_BASE_URL");

    const Ran written = box.ok({"summarize", session});
    QCOMPARE(written["writer"], "gemini-2.5-pro");
    CHECK_HAS(written.out, "The proxy has a limit of its own.");
    const QString request = box.model.firstWith("</transcript>");
    CHECK_HAS(request, R"(\\@../.gemini/settings.json)");
    CHECK_LACKS(request, "OWN_RULES");
    CHECK_HAS(request, R"("name":"update_topic")");
    QCOMPARE(request.count("\"name\":\""), 1);
    QVERIFY(!QFile::exists(ran));
    QVERIFY(!QFile::exists(box.path("home/.gemini/tmp")));
}

void TestRealGemini::aBadAnswerIsAFailure_data()
{
    QTest::addColumn<Response>("response");
    QTest::addColumn<QString>("cause");
    QTest::newRow("refused") << anthropicError(400, "INVALID_ARGUMENT", "No such model")
                             << "No such model";
    QTest::newRow("cut off") << Response{
        .body = R"(data: {"candidates": [{"finishReason": "MAX_TOKENS", )"
                R"("content": {"role": "model", "parts": [{"text": "# Half"}]}}]})"
                "\n\n"} << "cut off";
}

void TestRealGemini::aBadAnswerIsAFailure()
{
    QFETCH(const Response, response);
    QFETCH(const QString, cause);
    const RealAgents box;
    const Server server([&](const Request &) { return response; });
    qputenv("GOOGLE_GEMINI_BASE_URL", server.url().toUtf8());
    must(
        writeFile(box.installation().home.routerRules(), "[handoff]\ngemini = 'gemini-2.5-flash'"));
    box.ok({"config", "set", "seats.primary", "gemini"});
    const Ran ran = box.cli({"summarize", recorded("claude/plain.jsonl")});
    QCOMPARE(ran.exitCode, 1);
    CHECK_HAS(ran.err, cause);
    QVERIFY(!server.requests("gemini-2.5-flash").isEmpty());
}

QTEST_GUILESS_MAIN(TestRealGemini)
#include "tst_realgemini.moc"
