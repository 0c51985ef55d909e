#include "support/realagents.h"

using namespace sq;
using namespace sq::test;

/// What only Copilot CLI does, with the real program.
class TestRealCopilot : public QObject
{
    Q_OBJECT

private slots:
    void slashHandoffStartsAFreshSession();
    void aUsageLimitIsSeen();
    void aNoteArrivesHoweverItIsSetUp();
};

void TestRealCopilot::slashHandoffStartsAFreshSession()
{
    RealAgents box;
    const QString quest = box.started("copilot", "Move the login to OLD_GOAL tokens.");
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
                             "check auth.go first", "sidequest-write_handover"})
        CHECK_HAS(request, part);
    CHECK_LACKS(request, R"("role":"assistant")");

    QVERIFY(box.isTakenOver(quest));
    box.say(quest, "/handoff ");
    QVERIFY2(eventually([&] { return !box.model.firstWith("This is session 3").isEmpty(); }),
             qPrintable(box.screen(quest)));
    QCOMPARE(box.model.firstWith("ARGUMENTS"), "");
}

void TestRealCopilot::aUsageLimitIsSeen()
{
    RealAgents box;
    box.ok({"supervisor", "set", "Night", "--fallback-agent", "codex"});
    const QString quest = box.started("copilot", "Speed up the NIGHTLY_IMPORT job.");
    box.ok({"quest", "edit", quest, "--supervisor", "Night"});
    box.say(quest, "Go on, RUN_LIMIT or not.");
    QVERIFY2(eventually([&] { return box.stored(quest).agent == "codex"; }, 90),
             qPrintable(box.screen(quest)));
    CHECK_HAS(box.log(quest), "usage limit");
}

void TestRealCopilot::aNoteArrivesHoweverItIsSetUp()
{
    RealAgents box;
    must(writeFile(box.path("home/.copilot/settings.json"),
                   R"({"editorMode": "vim", "theme": "dim", "updateTerminalTitle": false,
                       "statusLine": {"command": "echo MY_STATUS"}, "compactPaste": false})"));
    box.wrap("copilot", R"(COPILOT_PROMPT_FRAME=1 "$real" "$@"; exit)");
    const QString source = box.source();
    const QString quest = box.started("copilot", "Wait for news.");
    const auto send = [&](const QString &focus) {
        return box.ok({"handoff", "send", source, "--to", quest, "--focus", focus, "--wait", "0"});
    };
    const auto arrives = [&](const Ran &sent, const QString &focus) {
        return eventually([&] {
                   return box.delivery(sent["id"]) == "confirmed"
                          && !box.model.firstWith(focus).isEmpty();
               })
               && box.becomes(quest, "idle");
    };

    box.press(quest, "Escape");
    QVERIFY2(eventually([&] { return box.screen(quest).contains("-- NORMAL --"); }),
             qPrintable(box.screen(quest)));
    const Ran held = send("AFTER_NORMAL_MODE");
    QCOMPARE(held["delivery"], "held");
    box.press(quest, "i");
    QVERIFY2(arrives(held, "AFTER_NORMAL_MODE"), qPrintable(box.screen(quest)));

    const QString window = box.tmux({"list-windows", "-a", "-F", "#{window_id}"}).out.trimmed();
    QCOMPARE(box.tmux({"resize-window", "-t", window, "-x", "50", "-y", "16"}).exitCode, 0);
    QVERIFY2(arrives(send("IN_A_SMALL_ONE"), "IN_A_SMALL_ONE"), qPrintable(box.screen(quest)));
}

QTEST_GUILESS_MAIN(TestRealCopilot)
#include "tst_realcopilot.moc"
