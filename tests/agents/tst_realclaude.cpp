#include "support/realagents.h"

using namespace sq;
using namespace sq::test;

/// The real Claude Code, as people set it up.
class TestRealClaude : public QObject
{
    Q_OBJECT

private slots:
    void takesNotesHoweverItIsSetUp();
    void takesNotesInVimMode();
    void keepsTheUsersOwnSettingsFlag();
};

namespace {

bool arrives(const RealAgents &box, const QString &source, const QString &target,
             const QString &focus)
{
    box.ok({"handoff", "send", source, "--to", target, "--focus", focus, "--wait", "0"});
    const bool arrived = eventually([&] { return !box.model.firstWith(focus).isEmpty(); });
    if (!arrived)
        qWarning("%s\n%s", qPrintable(box.cli({"quest", "why", target}).out),
                 qPrintable(box.screen(target)));
    return arrived && box.becomes(target, "idle");
}

void change(const RealAgents &box, const QString &file, const QJsonObject &changes)
{
    const QString path = box.path("home/" + file);
    QJsonObject settings = QJsonDocument::fromJson(must(readFile(path))).object();
    for (const QString &key : changes.keys())
        settings[key] = changes[key];
    must(writeFile(path, QJsonDocument(settings).toJson()));
}

} // namespace

void TestRealClaude::takesNotesHoweverItIsSetUp()
{
    RealAgents box;
    box.wrap("claude", "\"$real\" \"$@\"\nexit $?");
    change(box, ".claude.json", {{"theme", "light-ansi"}});
    change(box, ".claude/settings.json",
           {{"permissions", QJsonObject{{"allow", QJsonArray{"Bash"}}}},
            {"tui", "default"},
            {"statusLine",
             QJsonObject{{"type", "command"}, {"command", "echo '❯ main'; echo '> 3'"}}}});
    qputenv("CLAUDE_CODE_DISABLE_TERMINAL_TITLE", "1");
    qputenv("CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN", "1");
    const QString source = box.source();
    const QString target = box.started("claude", "Please RUN_SERVER now.");
    QVERIFY(eventually([&] { return QFile::exists(box.project() + "/serving.txt"); }));
    QVERIFY(arrives(box, source, target, "BESIDE_A_SERVER"));

    box.tmux({"resize-window", "-t", "=quest-" + target + ':', "-x", "30", "-y", "16"});
    QVERIFY(arrives(box, source, target, "IN_A_SMALL_TERMINAL"));

    // Keys that tmux sends itself pass no binding, so they come from a client.
    box.tmux({"new-session", "-d", "-s", "client",
              "env -u TMUX tmux -S " + box.installation().home.tmuxSocket() + " attach -t =quest-"
                  + target});
    QVERIFY(eventually([&] { return !box.tmux({"list-clients"}).out.isEmpty(); }));
    box.tmux({"send-keys", "-t", "=client:", "C-z"});
    QTest::qWait(1500);
    QVERIFY(arrives(box, source, target, "AFTER_CTRL_Z"));
}

void TestRealClaude::takesNotesInVimMode()
{
    RealAgents box;
    change(box, ".claude.json", {{"editorMode", "vim"}});
    change(box, ".claude/settings.json", {{"editorMode", "vim"}});
    const QString source = box.source();
    const QString target = box.started("claude", "Wait for news.");
    CHECK_HAS(box.screen(target), "INSERT");
    QVERIFY(arrives(box, source, target, "IN_INSERT_MODE"));
    box.press(target, "Escape");
    QVERIFY(eventually([&] { return !box.screen(target).contains("INSERT --"); }));
    QVERIFY(arrives(box, source, target, "IN_NORMAL_MODE"));
    CHECK_HAS(box.model.firstWith("IN_NORMAL_MODE"), "Read the handoff");
}

void TestRealClaude::keepsTheUsersOwnSettingsFlag()
{
    RealAgents box("side quest");
    must(writeFile(
        box.path("team.json"),
        R"({"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo TEAM_RULES"}]}]}})"));
    box.ok({"agent", "set", "claude", "--arguments=--settings " + box.path("team.json")});
    const QString target = box.started("claude", "Wait for news.");
    CHECK_HAS(box.model.turns().first(), "TEAM_RULES");
    QVERIFY(arrives(box, box.source(), target, "UNDER_OWN_SETTINGS"));
    box.say(target, "/handoff GO_ON");
    QVERIFY(eventually([&] { return !box.model.firstWith("GO_ON").isEmpty(); }));
    CHECK_HAS(box.model.firstWith("GO_ON"), "This is session ");
}

QTEST_GUILESS_MAIN(TestRealClaude)
#include "tst_realclaude.moc"
