#include "support/realagents.h"

using namespace sq;
using namespace sq::test;

/// The real Codex, under the user's own settings and as a seat.
class TestRealCodex : public QObject
{
    Q_OBJECT

private slots:
    void takesMessagesUnderOwnSettings();
    void writesWithNothingAdded();
    void aBadAnswerIsAFailure_data();
    void aBadAnswerIsAFailure();
};

namespace {

void configure(const RealAgents &box, const QString &lines)
{
    const QString file = box.path("home/.codex/config.toml");
    must(writeFile(file, (lines + '\n' + textOf(file)).toUtf8()));
}

} // namespace

void TestRealCodex::takesMessagesUnderOwnSettings()
{
    RealAgents box;
    configure(box, "tui = { vim_mode_default = true, terminal_title = [], status_line = [], "
                   "animations = false, alternate_screen = 'never', theme = 'dracula' }");
    box.wrap("codex", R"("$real" "$@"; exit $?)");
    const QString quest =
        box.quest("Work", RealAgents::flags("codex") << "--effort" << "ultra" << "--description"
                                                     << "Wait for news.");
    QVERIFY(eventually([&] { return box.ok({"quest", "show", quest})["tokens"].toInt() > 0; }, 90));
    QVERIFY(box.becomes(quest, "idle"));
    box.tmux({"resize-window", "-t", "=quest-" + quest + ':', "-x", "50", "-y", "16"});
    box.press(quest, "Escape");
    QVERIFY(eventually([&] { return box.screen(quest).contains("NORMAL"); }));

    const Ran sent =
        box.ok({"handoff", "send", box.source(), "--to", quest, "--focus", "IN_NORMAL"});
    QVERIFY2(eventually([&] { return box.delivery(sent["id"]) == "confirmed"; }),
             qPrintable(box.screen(quest)));
    QVERIFY(eventually([&] { return !box.model.firstWith("IN_NORMAL").isEmpty(); }));
    QVERIFY(box.becomes(quest, "idle"));
    box.say(quest, "/mcp");
    QVERIFY2(eventually([&] { return box.screen(quest).contains("8 tools"); }),
             qPrintable(box.screen(quest)));
}

void TestRealCodex::writesWithNothingAdded()
{
    const RealAgents box;
    const QString ran = box.path("ran");
    configure(box, QString("developer_instructions = 'OWN_RULES'\nnotify = ['touch', '%1']\n"
                           "mcp_servers.'my-own' = { command = 'touch', args = ['%1'] }")
                       .arg(ran));
    const QString skill = box.path("home/.codex/skills/deploy/SKILL.md");
    must(writeFile(skill, "---\nname: deploy\ndescription: Deploys.\n---\nSKILL_TEXT"));
    const QString session = box.path("session.jsonl");
    must(writeFile(session, textOf(recorded("codex/plain.jsonl"))
                                .replace("KEEP_", "$deploy @" + skill + " KEEP_")
                                .toUtf8()));
    box.ok({"config", "set", "seats.primary", "codex"});

    const Ran written = box.ok({"summarize", session});
    CHECK_HAS(written.out, "The proxy has a limit of its own.");
    QCOMPARE(written["writer"], "Codex");
    const QString request = box.model.firstWith("</transcript>");
    CHECK_HAS(request, skill);
    for (const char *unwanted : {"SKILL_TEXT", "OWN_RULES", "sonnet", "\"name\":"})
        CHECK_LACKS(request, unwanted);
    QVERIFY(!QFile::exists(ran));
    QVERIFY(!QFile::exists(box.path("home/.codex/sessions")));
}

void TestRealCodex::aBadAnswerIsAFailure_data()
{
    QTest::addColumn<Response>("response");
    QTest::addColumn<QString>("cause");
    const QJsonObject text{{"type", "output_text"}, {"text", modelSummary()}};
    const QByteArray said = test::event(
        "response.output_item.done",
        {{"item",
          QJsonObject{{"type", "message"}, {"role", "assistant"}, {"content", QJsonArray{text}}}}});
    const QJsonObject cut{{"id", "r"},
                          {"incomplete_details", QJsonObject{{"reason", "max_output_tokens"}}}};
    QTest::newRow("refused") << anthropicError(400, "invalid_request_error", "No such model")
                             << "No such model";
    QTest::newRow("cut off")
        << Response{.body = said + test::event("response.incomplete", {{"response", cut}})}
        << "max_output_tokens";
    QTest::newRow("broken off") << Response{.body = said} << "stream";
}

void TestRealCodex::aBadAnswerIsAFailure()
{
    QFETCH(const Response, response);
    QFETCH(const QString, cause);
    const RealAgents box;
    const Server server([&](const Request &) { return response; });
    const QString file = box.path("home/.codex/config.toml");
    must(writeFile(file, textOf(file)
                             .replace(box.model.url(), server.url())
                             .replace("wire_api", "stream_max_retries = 0, wire_api")
                             .toUtf8()));
    box.ok({"config", "set", "seats.primary", "codex"});
    const Ran ran = box.cli({"summarize", recorded("claude/plain.jsonl")});
    QCOMPARE(ran.exitCode, 1);
    CHECK_HAS(ran.err, cause);
}

QTEST_GUILESS_MAIN(TestRealCodex)
#include "tst_realcodex.moc"
