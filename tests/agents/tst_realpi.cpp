#include "support/realagents.h"

using namespace sq;
using namespace sq::test;

/// What is pi's own. Its set-up adds an extension that asks before each call.
class TestRealPi : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase();
    void slashHandoffCyclesWithThePrimer();
    void heldHoweverItIsSetUp();
    void followsTheSessionThatItShows();
};

namespace {

QJsonArray sessionsOf(const RealAgents &box, const QString &quest)
{
    return box.ok({"quest", "show", quest}).json()["sessions"].toArray();
}

bool shows(const RealAgents &box, const QString &quest, const QString &text)
{
    if (eventually([&] { return box.screen(quest).contains(text); }))
        return true;
    qWarning("%s", qPrintable(box.screen(quest)));
    return false;
}

bool hears(const RealAgents &box, const QString &quest, const QString &words)
{
    if (eventually([&] { return !box.model.firstWith(words).isEmpty(); })
        && box.becomes(quest, "idle"))
        return box.model.turns().last().count(words) == 1;
    qWarning("%s", qPrintable(box.screen(quest) + box.cli({"quest", "why", quest}).out));
    return false;
}

/// A message waits until the key has closed what is open.
bool waitsFor(const RealAgents &box, const QString &quest, const QString &key, const QString &words)
{
    if (!box.becomes(quest, "waiting")
        || box.ok({"quest", "say", quest, words, "--wait", "0"})["delivery"] != "held")
        return false;
    box.press(quest, key);
    return hears(box, quest, words);
}

} // namespace

void TestRealPi::initTestCase()
{
    if (!runnableAgents().contains("pi"))
        QSKIP("pi needs a newer Node.");
}

void TestRealPi::slashHandoffCyclesWithThePrimer()
{
    RealAgents box;
    const QString quest = box.started("pi", "Move the login to OLD_GOAL tokens.");
    CHECK_HAS(box.model.turns().first(), "mcp__sidequest__write_handover");
    box.say(quest, "/handoff --note");
    QVERIFY(shows(box, quest, "writing this session's note"));
    QVERIFY(eventually([&] { return sessionsOf(box, quest).at(0)["note"] == "current"; }));

    box.say(quest, "/handoff check auth.go first");
    QVERIFY(eventually([&] { return box.model.turns().size() > 1; }));
    const QString request = box.model.turns().at(1);
    for (const char *part : {"This is session 2. The latest note is from session 1", "OLD_GOAL",
                             "check auth.go first", "Do not hand off again"})
        CHECK_HAS(request, part);
    CHECK_LACKS(request, R"("role":"assistant")");
    QVERIFY(box.isTakenOver(quest));

    box.useScriptedAgents();
    box.ok({"supervisor", "set", "Night", "--fallback-agent", "claude"});
    box.ok({"quest", "edit", quest, "--supervisor", "Night"});
    box.say(quest, "Go on, RUN_LIMIT or not.");
    QVERIFY2(eventually([&] { return box.stored(quest).agent == "claude"; }),
             qPrintable(box.screen(quest)));
    CHECK_HAS(box.log(quest), "usage limit");
}

void TestRealPi::heldHoweverItIsSetUp()
{
    RealAgents box;
    const QString examples =
        RealAgents::installed("node_modules/@earendil-works/pi-coding-agent/examples/extensions/");
    box.wrap("pi", "sleep 600 &\n\"$real\" --tui-mode regular --use-theme light -e " + examples
                       + "modal-editor.ts -e " + examples + "handoff.ts \"$@\"");
    must(writeFile(box.path("editor"), "#!/bin/sh\nread -r line\n"));
    QFile::setPermissions(box.path("editor"), QFile::ReadOwner | QFile::ExeOwner);
    must(writeFile(box.project() + "/.pi/settings.json",
                   R"({"editorPaddingX": 2, "externalEditor": ")" + box.path("editor").toUtf8()
                       + "\"}"));
    const QString quest =
        box.quest("Work", RealAgents::flags("pi") << "--description" << "Do FIRST.");
    QVERIFY(shows(box, quest, "Trust"));
    QVERIFY(waitsFor(box, quest, "Enter", "AFTER_TRUST"));
    CHECK_LACKS(box.model.firstWith("Do FIRST."), "AFTER_TRUST");

    QCOMPARE(box.tmux({"resize-window", "-x", "50", "-y", "16"}).exitCode, 0);
    box.say(quest, "/settings");
    QVERIFY(waitsFor(box, quest, "Escape", "AFTER_PICKER"));
    box.say(quest, "Please RUN_TOOL now.");
    QVERIFY(waitsFor(box, quest, "Escape", "AFTER_DIALOG"));
    QVERIFY(!QFile::exists(box.project() + "/approved.txt"));
    box.press(quest, "C-g");
    QVERIFY(waitsFor(box, quest, "Enter", "AFTER_EDITOR"));

    // The user's own /handoff keeps its name.
    box.say(quest, "/sidequest:handoff --note");
    QVERIFY(shows(box, quest, "Sidequest is writing"));
    box.press(quest, "Escape");
    QVERIFY(shows(box, quest, "NORMAL"));
    box.ok({"quest", "say", quest, "IN_NORMAL_MODE"});
    QVERIFY(hears(box, quest, "IN_NORMAL_MODE"));
}

void TestRealPi::followsTheSessionThatItShows()
{
    RealAgents box;
    qputenv("PI_CODING_AGENT_SESSION_DIR", box.path("sessions").toUtf8());
    const QString quest = box.started("pi", "Keep the FIRST_GOAL in mind.");
    const auto tell = [&](const QString &words) {
        box.ok({"quest", "say", quest, words});
        return hears(box, quest, words);
    };
    const auto current = [&] { return must(box.store().get<Session>(box.stored(quest).session)); };
    const Session first = current();

    box.say(quest, "/reload");
    QVERIFY(shows(box, quest, "Reloaded") && tell("TO_BE_UNDONE"));
    box.say(quest, "/tree");
    QVERIFY(box.becomes(quest, "waiting"));
    for (const char *key : {"Up", "Up", "Enter"})
        box.press(quest, key);
    QVERIFY(shows(box, quest, "No summary"));
    box.press(quest, "Enter");
    QVERIFY(eventually(
        [&] { return !box.cli({"transcript", first.transcript}).out.contains("TO_BE_UNDONE"); }));

    box.say(quest, "/clone");
    QVERIFY(eventually([&] { return current().id != first.id; }) && tell("IN_THE_FORK"));
    CHECK_HAS(box.cli({"transcript", current().transcript}).out, "FIRST_GOAL");
    box.say(quest, "/new");
    QVERIFY(eventually([&] { return sessionsOf(box, quest).size() == 3; }) && tell("IN_THE_NEW"));
    CHECK_HAS(box.model.turns().last(), "This is session 3");

    box.say(quest, "/resume");
    QVERIFY(box.becomes(quest, "waiting"));
    box.say(quest, "\"TO_BE_UNDONE\"");
    QVERIFY2(eventually([&] { return current().id == first.id; }), qPrintable(box.screen(quest)));
    box.ok({"quest", "stop", quest});
    qunsetenv("PI_CODING_AGENT_SESSION_DIR");
    box.ok({"quest", "start", quest});
    QVERIFY(tell("BACK_AGAIN"));
    CHECK_HAS(box.model.turns().last(), "FIRST_GOAL");
    QCOMPARE(current().transcript, first.transcript);
}

QTEST_GUILESS_MAIN(TestRealPi)
#include "tst_realpi.moc"
