#include "desk/desk.h"
#include "support/hub.h"

#include <QTest>

using namespace sq;
using namespace sq::test;

/// A new worktree is ready to run, and a quest has a shell.
class TestReady : public QObject
{
    Q_OBJECT

private slots:
    void onlyIgnoredFilesInsideTheProjectAreCopied();
    void aProjectInASubfolderHasItsOwnList();
    void theAgentStartsAfterTheSetUpWithTheUsersKeys();
    void aFailedSetUpCanBeRetriedOrSkipped();
    void anEndlessSetUpIsEnded();
    void aHandoffWaitsForTheSetUp();
    void aPullRequestIsSetUpOnlyWhenAsked();
    void branchesAreNamedAndDefaultsApply();
    void theShellOutlivesTheAgentAndKnowsItsQuest();
    void theEditorGetsTheFolder();
};

namespace {

const QStringList activeWorktree{"--active", "--type", "worktree"};

Ran create(const Sandbox &box, const QStringList &flags = {})
{
    return box.cli(QStringList{"quest", "create", "--json", "--title", "Work"} + activeWorktree
                       + flags,
                   box.project());
}

void setSetUp(const Sandbox &box, const QString &command, const QStringList &more = {})
{
    box.useScriptedAgents();
    box.ok(QStringList{"project", "set", box.project(), "--setup", command} + more);
}

bool hasSession(const Sandbox &box, const QString &name)
{
    return box.tmux({"has-session", "-t", '=' + name}).exitCode == 0;
}

} // namespace

void TestReady::onlyIgnoredFilesInsideTheProjectAreCopied()
{
    const Sandbox box;
    box.useScriptedAgents();
    box.sh(box.project(), R"(
        printf '.env*\nconf/\nout\nlater\n*.key\n' > .gitignore; echo old > tracked.key
        mkdir ../outside; ln -s ../outside out; git add -f .; git commit -qm More; git branch old
        git rm -q out; echo '*.late' >> .gitignore; git commit -qam Ignore
        echo A=1 > .env; mkdir -p conf/deep out; echo x > 'conf/deep/é :b'; echo x > out/file; echo x > a.late
        echo secret > ../outside/key; ln -s ../outside/key .env.link; ln -s ../../outside conf/away
        echo x > untracked; echo x > unnamed.key; echo new > tracked.key)");
    QFile::setPermissions(box.project() + "/.env", QFile::ReadOwner);
    must(writeFile(
        box.project() + "/.worktreeinclude",
        "\xef\xbb\xbf.env*\r\n\r\n# Local\r\n/conf/\r\nuntracked\r\ntracked.key\r\n../outside/key\r\nout\r\n*.late"));

    const Ran made = create(box, {"--base", "old"});
    QCOMPARE(box.sh(made["directory"], "git ls-files -z --others | tr '\\0' ,"),
             ".env,conf/deep/é :b,");
    QCOMPARE(QFile::permissions(made["directory"] + "/.env")
                 & (QFile::ReadOther | QFile::WriteOwner),
             QFile::Permissions());
    QCOMPARE(textOf(made["directory"] + "/tracked.key"), "old\n");
    QCOMPARE(QDir(box.path("outside")).entryList(QDir::Files), QStringList("key"));
    CHECK_HAS(made.err, ".env.link was not copied");
    CHECK_HAS(made.err, "a.late was not copied: this branch does not ignore it");
}

void TestReady::aProjectInASubfolderHasItsOwnList()
{
    const Sandbox box;
    box.useScriptedAgents();
    box.sh(
        box.project(),
        "mkdir web; touch web/a; git add .; git commit -qm Web; touch .env web/.env; echo /.env > web/.worktreeinclude");
    box.ok({"project", "add", box.project() + "/web"});
    const QString folder = create(box, {"--project", "web"})["directory"];
    QVERIFY(QFile::exists(folder + "/.env"));
    QVERIFY(!QFile::exists(folder + "/../.env"));
}

void TestReady::theAgentStartsAfterTheSetUpWithTheUsersKeys()
{
    const Sandbox box;
    box.sh(box.project(), "echo A=1 > .env; echo .env > .worktreeinclude");
    setSetUp(
        box,
        "source ./.env; echo installing $A; until [ -e ~/go ]; do sleep 0.1; done; touch ready");
    // The watcher that will start it has no such key.
    const QString other = box.running("Other");
    qputenv("ANTHROPIC_API_KEY", "dummy-key-0123456789");
    const Ran made = create(box, {"--wait", "0", "--description", "Begin here."});
    qunsetenv("ANTHROPIC_API_KEY");
    const QString quest = made["id"];
    QCOMPARE(made["state"] + ' ' + made["setup"], "active running");
    QVERIFY(eventually([&] {
        return box.tmux({"capture-pane", "-p", "-t", "setup-" + quest})
            .out.contains("installing 1");
    }));
    box.ok({"quest", "say", quest, "And then this.", "--wait", "0"});
    QVERIFY(box.agentLog(quest, "launch").isEmpty());

    must(writeFile(box.path("home/go"), {}));
    QVERIFY(eventually([&] { return box.prompts(quest).size() == 2; }));
    QVERIFY(QFile::exists(made["directory"] + "/ready"));
    QCOMPARE(box.agentLog(quest, "launch").size(), 1);
    QVERIFY(box.launchEnvironment(quest).contains("ANTHROPIC_API_KEY=dummy-key-0123456789"));
    QVERIFY(!hasSession(box, "setup-" + quest));

    // Once is enough.
    QFile::remove(made["directory"] + "/ready");
    box.ok({"quest", "stop", quest});
    QCOMPARE(box.ok({"quest", "start", quest})["setup"], "none");
    QVERIFY(!QFile::exists(made["directory"] + "/ready"));
}

void TestReady::aFailedSetUpCanBeRetriedOrSkipped()
{
    const Sandbox box;
    setSetUp(box, "echo no such package\ncat ~/fixed\ntouch ready");
    const Ran first = create(box);
    QCOMPARE(first.exitCode, 1);
    QCOMPARE(first["attention"] + ' ' + first["activity"], "failed stopped");
    CHECK_HAS(first.err, "\nno such package");
    CHECK_HAS(first.err, "--skip-setup");
    QVERIFY(box.agentLog(first["id"], "launch").isEmpty());
    QCOMPARE(box.ok({"quest", "start", first["id"], "--skip-setup"})["attention"], "none");
    QVERIFY(box.becomes(first["id"], "idle"));
    QVERIFY(!QFile::exists(first["directory"] + "/ready"));

    const Ran second = create(box);
    must(writeFile(box.path("home/fixed"), {}));
    QCOMPARE(box.ok({"quest", "start", second["id"]})["setup"], "none");
    QVERIFY(box.becomes(second["id"], "idle"));
    QVERIFY(QFile::exists(second["directory"] + "/ready"));
}

void TestReady::anEndlessSetUpIsEnded()
{
    const Sandbox box;
    setSetUp(box, "echo $$ > ~/pid; sleep 600", {"--setup-timeout", "1"});
    const Ran made = create(box);
    QCOMPARE(made.exitCode, 1);
    CHECK_HAS(made.err, "had not ended after 1s");
    QVERIFY(!QFile::exists("/proc/" + textOf(box.path("home/pid")).trimmed() + "/cwd"));

    box.ok({"project", "set", box.project(), "--setup-timeout", "600"});
    QCOMPARE(box.ok({"quest", "start", made["id"], "--wait", "0"})["setup"], "running");
    const Ran stopped = box.ok({"quest", "stop", made["id"]});
    QCOMPARE(stopped["setup"] + ' ' + stopped["attention"], "stopped none");
    QVERIFY(!hasSession(box, "setup-" + made["id"]));
    QVERIFY(box.agentLog(made["id"], "launch").isEmpty());
}

void TestReady::aHandoffWaitsForTheSetUp()
{
    const Sandbox box;
    setSetUp(box, "sleep 1");
    const Ran sent = box.ok(QStringList{"handoff", "send", box.source(), "--new"} + activeWorktree);
    QVERIFY(eventually([&] { return box.delivery(sent["id"]) == "confirmed"; }));
    QVERIFY(eventually([&] { return !box.prompts(sent["target"]).isEmpty(); }));
    QCOMPARE(box.prompts(sent["target"]).filter(sent["file"]).size(), 1);
}

void TestReady::aPullRequestIsSetUpOnlyWhenAsked()
{
    const Sandbox box;
    const Hub hub(box);
    setSetUp(box, "touch ready");
    box.sh(box.project(),
           "git push -q origin main:refs/pull/7/head; touch .env; echo .env > .worktreeinclude");
    const Quest quest = box.stored(box.quest("Review", {"--active", "--pr", "7"}));
    QVERIFY(box.becomes(QString::number(quest.id), "idle"));
    QCOMPARE(box.sh(quest.directory, "git ls-files --others"), "");
    box.ok({"quest", "setup", QString::number(quest.id)});
    QVERIFY(eventually(
        [&] { return box.sh(quest.directory, "git ls-files --others") == ".env\nready"; }));
}

void TestReady::branchesAreNamedAndDefaultsApply()
{
    const Sandbox box;
    box.useScriptedAgents();
    box.git(box.project(), {"branch", "develop"});
    QCOMPARE(box.ok({"quest", "show", box.quest("Plain")})["type"], "checkout");
    CHECK_HAS(box.cli({"project", "set", "app", "--branch-pattern", "me/{name}"}).err,
              "{id} and {title}");
    CHECK_HAS(box.cli({"project", "set", "app", "--branch-pattern", "a b"}).err, "does not take");
    box.ok({"project", "set", "app", "--branch-pattern", "me/{title}", "--base", "develop",
            "--model", "opus"});

    const Quest first = box.stored(box.quest("Fix login", {"--active"}));
    QCOMPARE(QStringList({first.branch, first.base, first.model}),
             QStringList({"me/fix-login", "develop", "opus"}));
    QCOMPARE(box.stored(box.quest("Fix login", {"--active"})).branch, "me/fix-login-2");
    const Quest other = box.stored(box.quest("Other", {"--type", "checkout", "--agent", "codex"}));
    QCOMPARE(other.base + other.model, "");

    const Ran named = create(box, {"--branch", "feature/x"});
    QCOMPARE(box.git(named["directory"], {"branch", "--show-current"}), "feature/x");
    CHECK_HAS(create(box, {"--branch", "develop"}).err, "already");
    CHECK_HAS(create(box, {"--branch=-D"}).err, "does not take");
    // One that has come since is the user's, and stays.
    const QString waiting = box.quest("Later", {"--branch", "later"});
    box.git(box.project(), {"branch", "later"});
    CHECK_HAS(box.cli({"quest", "start", waiting}).err, "already");
    box.git(box.project(), {"rev-parse", "--verify", "later"});
}

void TestReady::theShellOutlivesTheAgentAndKnowsItsQuest()
{
    const Sandbox box;
    qputenv("SHELL", box.path("bin/bash").toUtf8());
    const QString quest = box.running("Work", {"--type", "worktree"});
    const QString folder = box.stored(quest).directory;
    box.ok({"quest", "shell", quest});
    box.ok({"quest", "stop", quest});
    box.ok({"quest", "shell", quest});
    box.tmux(
        {"send-keys", "-t", "shell-" + quest,
         "sidequest-cli quest show --json > ~/shown; echo $SIDEQUEST_QUEST$PWD > ~/where; sleep 600",
         "Enter"});
    QVERIFY(eventually([&] { return textOf(box.path("home/where")).trimmed() == folder; }));
    CHECK_HAS(textOf(box.path("home/shown")), folder);

    CHECK_HAS(box.cli({"quest", "run", quest}).err, "no run command");
    box.ok({"project", "set", "app", "--run", "pwd > ~/ran; sleep 600"});
    box.ok({"quest", "run", quest});
    QVERIFY(eventually([&] { return textOf(box.path("home/ran")).trimmed() == folder; }));

    box.ok({"quest", "complete", quest});
    QVERIFY(hasSession(box, "shell-" + quest) && !hasSession(box, "run-" + quest));
    CHECK_HAS(box.ok({"quest", "delete", quest}).err, "Its shell is closed");
    QVERIFY(!hasSession(box, "shell-" + quest));
}

void TestReady::theEditorGetsTheFolder()
{
    const Sandbox box;
    const qint64 quest = box.quest("Work").toLongLong();
    const Desk desk(box.installation());
    CHECK_HAS(errorOf(desk.openInEditor(quest)), "Settings");
    box.wrap("my editor", "echo \"$@\" > ~/opened");
    box.ok({"config", "set", "window.editor", "\"my editor\" --new-window"});
    must(desk.openInEditor(quest, "README.md"));
    QVERIFY(eventually([&] {
        return textOf(box.path("home/opened"))
               == QString("--new-window %1 %1/README.md\n").arg(box.project());
    }));
}

QTEST_GUILESS_MAIN(TestReady)
#include "tst_ready.moc"
