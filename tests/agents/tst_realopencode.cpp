#include "support/realagents.h"

using namespace sq;
using namespace sq::test;

class TestRealOpenCode : public QObject
{
    Q_OBJECT

private slots:
    void slashHandoffStartsAFreshSession();
    void takesMessagesHoweverItIsSetUp();
    void asksBeforeItEditsAProjectThatItMayRead();
    void sendItNowGoesInDuringATurn();
};

namespace {

bool answers(const RealAgents &box, const QString &quest, const QString &words)
{
    return eventually([&] { return !box.model.firstWith(words).isEmpty(); }, 90)
           && box.becomes(quest, "idle");
}

} // namespace

void TestRealOpenCode::slashHandoffStartsAFreshSession()
{
    RealAgents box;
    const QString quest = box.started("opencode", "Move the login to OLD_GOAL tokens.");
    CHECK_HAS(box.model.turns().first(), "sidequest_list_quests");

    box.say(quest, "/handoff --note");
    QVERIFY2(eventually([&] {
                 return box.ok({"quest", "show", quest}).json()["sessions"][0]["note"] == "current";
             }),
             qPrintable(box.screen(quest)));
    CHECK_LACKS(box.screen(quest), "rror");
    QCOMPARE(box.model.turns().size(), 1);

    box.say(quest, "/handoff check auth.go first");
    QVERIFY2(answers(box, quest, "check auth.go first"), qPrintable(box.screen(quest)));
    const QString request = box.model.turns().at(1);
    CHECK_HAS(request, "This is session 2");
    CHECK_HAS(request, "OLD_GOAL");
    CHECK_LACKS(request, R"("role":"assistant")");
    QVERIFY(box.isTakenOver(quest));

    box.ok({"supervisor", "set", "Limits", "--fallback-agent", "claude"});
    box.ok({"quest", "edit", quest, "--supervisor", "Limits"});
    box.say(quest, "Now RUN_LIMIT.");
    QVERIFY2(eventually([&] { return box.stored(quest).agent == "claude"; }, 90),
             qPrintable(box.log(quest)));
    CHECK_HAS(box.log(quest), "usage limit");
}

void TestRealOpenCode::takesMessagesHoweverItIsSetUp()
{
    const RealAgents box;
    box.wrap("opencode", "sleep 600 &\n\"$real\" \"$@\"");
    must(writeFile(box.path("tui.json"), R"({"keybinds": {"input_submit": "ctrl+s"}})"));
    qputenv("OPENCODE_TUI_CONFIG", box.path("tui.json").toUtf8());
    qputenv("OPENCODE_CONFIG_CONTENT", R"({"agent": {"plan": {"prompt": "OWN_PLANNER"}}})");
    box.ok({"account", "add", "Second", "--agent", "opencode", "--folder", box.path("second")});
    const QString quest =
        box.quest("Work", RealAgents::flags("opencode") << "--account" << "Second");
    QVERIFY2(eventually([&] { return box.activity(quest) == "idle"; }, 90),
             qPrintable(box.screen(quest)));
    box.tmux({"resize-window", "-x", "50", "-y", "16"});

    // There is no session yet. The user has chosen another agent, and then shell mode.
    box.press(quest, "Tab");
    box.press(quest, "!");
    QVERIFY(eventually([&] { return box.activity(quest) != "idle"; }));
    box.ok({"quest", "say", quest, "touch AT_HOME", "--wait", "0"});
    box.press(quest, "Escape");
    QVERIFY2(answers(box, quest, "AT_HOME"), qPrintable(box.screen(quest)));
    CHECK_HAS(box.model.firstWith("AT_HOME"), "OWN_PLANNER");
    CHECK_HAS(box.ok({"quest", "show", quest}).json()["sessions"][0]["transcript"].toString(),
              box.path("second/opencode/opencode.db#ses_"));

    box.ok({"quest", "stop", quest});
    box.ok({"quest", "edit", quest, "--model", "mock/mock-2"});
    box.ok({"quest", "start", quest});
    box.ok({"quest", "say", quest, "Are you RESUMED?", "--wait", "0"});
    QVERIFY2(answers(box, quest, "RESUMED"),
             qPrintable(box.log(quest) + box.cli({"quest", "why", quest}).out + box.screen(quest)));
    for (const char *part : {"AT_HOME", "OWN_PLANNER", R"("model":"mock-2")"})
        CHECK_HAS(box.model.firstWith("RESUMED"), part);
}

void TestRealOpenCode::asksBeforeItEditsAProjectThatItMayRead()
{
    const RealAgents box;
    const QString file = box.project("other") + "/README.md";
    const QString quest =
        box.quest("Work", RealAgents::flags("opencode") << "--context" << "other" << "--description"
                                                        << "Please RUN_WRITE " + file);
    QVERIFY2(eventually([&] { return box.screen(quest).contains("Permission required"); }, 90),
             qPrintable(box.screen(quest)));
    CHECK_HAS(box.screen(quest), "Edit");
    QCOMPARE(textOf(file), "# App\n");
}

void TestRealOpenCode::sendItNowGoesInDuringATurn()
{
    RealAgents box;
    const QString quest = box.started("opencode", "Wait for news.");
    box.say(quest, "Think about RUN_SLOW for a while.");
    QVERIFY(eventually([&] { return !box.model.firstWith("RUN_SLOW").isEmpty(); }));
    const QString message = box.ok({"quest", "say", quest, "Do NOT_DEPLOY", "--wait", "0"})["id"];
    QCOMPARE(box.ok({"message", "resend", message, "--now", "--wait", "30"})["delivery"],
             "confirmed");
    box.model.release();
    QVERIFY(answers(box, quest, "NOT_DEPLOY"));
    QCOMPARE(box.model.turns().last().count("NOT_DEPLOY"), 1);
}

QTEST_GUILESS_MAIN(TestRealOpenCode)
#include "tst_realopencode.moc"
