#include "base/platform.h"
#include "base/process.h"
#include "support/sandbox.h"

using namespace sq;
using namespace sq::test;

/// However Sidequest is started, an agent gets what the user's own terminal would give it.
class TestSurroundings : public QObject
{
    Q_OBJECT

private slots:
    void anAgentIsFoundByTheLoginShell();
    void theShellsFoldersKeepTheirOrder();
    void aShellThatHangsIsGivenUp();
    void hundredsOfVariablesArrive();
};

namespace {

/// bash with the sandbox's start-up files, and not this machine's.
QString useShell(const Sandbox &box, const QString &profile, const QString &rc)
{
    const QString shell = box.path("shell");
    must(writeFile(box.path("home/.profile"), profile.toUtf8()));
    must(writeFile(box.path("home/.bashrc"), rc.toUtf8()));
    must(writeFile(shell,
                   "#!/bin/sh\n[ \"$1\" = -l ] && shift && . ~/.profile\nexec /bin/bash \"$@\"\n"));
    QFile::setPermissions(shell, QFile::ReadOwner | QFile::ExeOwner);
    qputenv("SHELL", shell.toUtf8());
    return shell;
}

} // namespace

void TestSurroundings::anAgentIsFoundByTheLoginShell()
{
    const Sandbox box;
    must(writeLink(box.path("home/nvm/claude"), builtProgram("scripted-agent")));
    const QString shell = useShell(
        box, "echo asked >> ~/count; PATH=/opt/of-profile:$PATH",
        "case $- in *i*) ;; *) return;; esac\nprintf Welcome; read -r name; PATH=~/nvm:$PATH");
    const QString quest = box.quest("From the menu", {"--active"});
    QCOMPARE(textOf(box.path("home/count")), "asked\n");
    QVERIFY(box.becomes(quest, "idle"));
    CHECK_HAS(box.launchEnvironment(quest).join('\n'), box.path("home/nvm") + ":/opt/of-profile:");
    QVERIFY(box.launchEnvironment(quest).contains("SHELL=" + shell));
    CHECK_HAS(box.cli({"doctor"}).out, box.path("home/nvm/claude"));
}

void TestSurroundings::theShellsFoldersKeepTheirOrder()
{
    const Sandbox box;
    useShell(box, {}, "PATH=/new/node:/tools:/usr/bin:/late:.");
    LoginShell shell;
    const auto completed = [&](const QString &path) {
        QProcessEnvironment environment;
        environment.insert("PATH", path);
        return shell.complete(environment).value("PATH");
    };
    QCOMPARE(completed("/usr/bin"), "/new/node:/tools:/usr/bin:/late");
    QCOMPARE(completed("/venv:/late:/tools:/new/node"), "/venv:/late:/tools:/new/node");
}

void TestSurroundings::aShellThatHangsIsGivenUp()
{
    const Sandbox box;
    box.useScriptedAgents();
    useShell(box, {}, "sleep 600 & echo $! > ~/child; wait");
    const QString quest = box.quest("Patient", {"--active"});
    QVERIFY(box.becomes(quest, "idle"));
    QVERIFY(!platform::isRunning(textOf(box.path("home/child")).toLongLong()));
    CHECK_HAS(box.cli({"doctor"}).out, "did not finish");
}

void TestSurroundings::hundredsOfVariablesArrive()
{
    const Sandbox box;
    for (int number = 0; number < 800; ++number)
        qputenv(qPrintable(QString("SOME_RATHER_LONG_SERVICE_NAME_%1_PORT").arg(number)), "1");
    QCOMPARE(box.launchEnvironment(box.running("Crowded")).filter("SERVICE_NAME").size(), 800);
}

QTEST_GUILESS_MAIN(TestSurroundings)
#include "tst_surroundings.moc"
