#include "agents/commandline.h"
#include "support/sandbox.h"

using namespace sq;
using namespace sq::test;

/// The user's own programs, arguments and variables, and agents that are only a command line.
class TestCustomAgents : public QObject
{
    Q_OBJECT

private slots:
    void commandsAreSplitAsByAShell();
    void mistakesAreNamed_data();
    void mistakesAreNamed();
    void theFileReadsAsPeopleSaveIt();
    void aBuiltInAgentTakesItsSettings();
    void aSeatTakesThemToo();
    void aNewerVersionIsTold();
    void aHandoffComesAsOneArgumentAndAFile();
    void messagesWaitForSendItNow();
    void itIsHandedOffFromItsTerminalAndGit();
    void itIsCycledAndStartedAgain();
    void aStopWaitsForTheAgentBehindAWrapper();
    void aWrapperMayChooseTheAgentsFolder();
    void itsCrashIsHandedOn();
    void aRelativeProgramIsExplained();
};

namespace {

void defineAgent(const Sandbox &box, const QString &placeholders = "{prompt} --file={prompt-file}")
{
    must(writeFile(box.path("my agent.sh"), must(readFile(recorded("custom-agent.sh")))));
    box.ok({"agent", "set", "Mine", "--command",
            "sh '" + box.path("my agent.sh") + "' " + placeholders});
}

QString startedQuest(const Sandbox &box, const QStringList &flags = {})
{
    QString quest = box.quest("Work", QStringList{"--active", "--agent", "mine"} + flags);
    eventually([&] { return box.screen(quest).contains("READY"); });
    return quest;
}

QString homeFile(const Sandbox &box, const QString &name)
{
    return readText(box.path("home/" + name)).value_or(QString());
}

} // namespace

void TestCustomAgents::commandsAreSplitAsByAShell()
{
    const QString line = R"(  a 'b c|$d' "e \"f\" \$g" h\ i ''  j"k"'l' ~/m n~ 你好)";
    QCOMPARE(must(wordsOfCommand(line)), QStringList({"a", "b c|$d", "e \"f\" $g", "h i", "", "jkl",
                                                      QDir::homePath() + "/m", "n~", "你好"}));
    QCOMPARE(withPrompt({"a", "{prompt}", "-m={prompt}", "@{prompt-file}"}, "{prompt-file}", "/f"),
             QStringList({"a", "{prompt-file}", "-m={prompt-file}", "@/f"}));
}

void TestCustomAgents::mistakesAreNamed_data()
{
    QTest::addColumn<QStringList>("arguments");
    QTest::addColumn<QString>("said");
    const auto row = [](const QStringList &arguments, const char *said) {
        QTest::newRow(qPrintable(arguments.join(' '))) << arguments << said;
    };
    row({"mine"}, "needs a command");
    row({"my agent", "--command", "a"}, "cannot name an agent");
    row({"none", "--command", "a"}, "cannot name an agent");
    row({"mine", "--command", "a 'b"}, "nothing closes");
    row({"mine", "--command", "a {prompt} | tee log"}, "No shell runs");
    row({"mine", "--command", "a \"$HOME\""}, "No shell runs");
    row({"mine", "--command", "sh -c 'echo {prompt}'"}, "an argument of its own");
    row({"mine", "--command", "a {prompt_file}"}, "an argument of its own");
    row({"mine", "--command", "{prompt}"}, "start with a program");
    row({"mine", "--command", "KEY=1 a"}, "Put KEY in the agent's environment");
    row({"mine", "--command", "a", "--env", "oops"}, "NAME=value");
    row({"codex", "--arguments", "{prompt}"}, "for a custom agent");
}

void TestCustomAgents::mistakesAreNamed()
{
    QFETCH(const QStringList, arguments);
    QFETCH(const QString, said);
    const Sandbox box;
    const Ran ran = box.cli(QStringList{"agent", "set"} + arguments);
    QCOMPARE(ran.exitCode, 1);
    CHECK_HAS(ran.err, said);
    QVERIFY(!QFile::exists(box.path("sq/agents.json")));
}

void TestCustomAgents::theFileReadsAsPeopleSaveIt()
{
    const Sandbox box;
    const QString file = box.path("sq/agents.json");
    must(writeFile(file, "\xEF\xBB\xBF\r\n{\"Mine\":\r\n\r\n {\"Command\": \"cat\"}}\r\n"));
    const QJsonValue mine = box.ok({"agent", "list"}).json()[agentIds().size()];
    QCOMPARE(mine["name"].toString(), "mine");
    QCOMPARE(mine["program"].toString(), box.path("bin/cat"));

    const QByteArray broken = "{\"mine\":\n{\"command\": \"cat\",}}";
    must(writeFile(file, broken));
    CHECK_HAS(box.cli({"agent", "set", "other", "--command", "ls"}).err, "agents.json, line 2");
    CHECK_HAS(box.cli({"quest", "create", "--title", "T", "--agent", "mine"}, box.project()).err,
              "agents.json, line 2");
    QCOMPARE(box.cli({"doctor"}).exitCode, 1);
    QCOMPARE(must(readFile(file)), broken);
    must(writeFile(file, R"({"mine": {}})"));
    CHECK_HAS(box.cli({"agent", "list"}).err, "needs a command");
    must(writeFile(file, R"({"mine": {"comand": "cat"}})"));
    CHECK_HAS(box.cli({"agent", "list"}).err, "agent “mine”: it takes");
}

void TestCustomAgents::aBuiltInAgentTakesItsSettings()
{
    const Sandbox box;
    box.link("elsewhere", builtProgram("scripted-agent"));
    const Ran set =
        box.ok({"agent", "set", "claude", "--command", "elsewhere", "--arguments",
                "--mode 'two words'", "--env", "TEAM=a b", "--env", "CLAUDE_CONFIG_DIR=~/work"});
    QCOMPARE(set["version"], "0.0.1");
    CHECK_LACKS(set.out, "a b");
    const QString quest = box.quest("Work", {"--active", "--description", "Say hello"});
    QVERIFY(box.becomes(quest, "idle"));
    CHECK_HAS(
        box.agentLog(quest, "launch").last()["arguments"].toVariant().toStringList().join('|'),
        "elsewhere|--mode|two words|");
    QVERIFY(box.launchEnvironment(quest).contains("TEAM=a b"));
    CHECK_HAS(box.ok({"quest", "show", quest}).out, box.path("home/work/projects/"));

    QCOMPARE(box.ok({"agent", "set", "claude", "--env", "TEAM="}).json()["variables"],
             QJsonArray{"CLAUDE_CONFIG_DIR"});
    QCOMPARE(box.ok({"agent", "remove", "claude"})["program"], "");
}

void TestCustomAgents::aSeatTakesThemToo()
{
    const Sandbox box;
    must(writeFile(box.path("seat.sh"), "echo \"$ANTHROPIC_BASE_URL $*\" >~/asked; exit 1"));
    box.ok({"agent", "set", "claude", "--command", "sh " + box.path("seat.sh"), "--arguments",
            "--for-the-terminal", "--env", "ANTHROPIC_BASE_URL=http://127.0.0.1:9"});
    // The provider that is set for the agent keeps the conversation from Anthropic's own server.
    qputenv("ANTHROPIC_API_KEY", "dummy-key-0123456789");
    CHECK_HAS(box.cli({"doctor"}).out, "http://127.0.0.1:9");
    qunsetenv("ANTHROPIC_API_KEY");
    CHECK_HAS(box.cli({"summarize", recorded("claude/plain.jsonl")}).err, "could not write");
    CHECK_HAS(homeFile(box, "asked"), "http://127.0.0.1:9 -p ");
}

void TestCustomAgents::aNewerVersionIsTold()
{
    const Sandbox box;
    const QString tested = defaultAgent().profile().testedVersion;
    const auto doctorWith = [&](const QString &script) {
        must(writeFile(box.path("version.sh"), script.toUtf8()));
        box.ok({"agent", "set", "claude", "--command", "sh " + box.path("version.sh")});
        return box.cli({"doctor"});
    };
    CHECK_LACKS(doctorWith("echo " + tested).out, "version  ");
    CHECK_LACKS(doctorWith("echo 0.9.99999").out, "newer");
    const Ran newer = doctorWith("echo 'tool 10.0.1 (build 7)'");
    CHECK_HAS(newer.out, "10.0.1 is newer than the tested " + tested);
    QCOMPARE(newer.exitCode, 0);
    CHECK_HAS(doctorWith("echo Node.js v99.1.1; exit 1").out, "did not tell its version");
}

void TestCustomAgents::aHandoffComesAsOneArgumentAndAFile()
{
    const Sandbox box;
    defineAgent(box);
    const QString source = box.source();
    const QString task = "Go on; $(touch ran) `touch ran` \"it's\" {prompt-file}";
    const Ran sent = box.ok({"handoff", "send", source, "--new", "--active", "--agent", "mine",
                             "--type", "worktree", "--description", task, "--complete"});
    QCOMPARE(sent["delivery"], "confirmed");
    QVERIFY(eventually([&] { return box.screen(sent["target"]).contains("READY"); }));
    QCOMPARE(homeFile(box, "count"), "2");
    CHECK_HAS(homeFile(box, "prompt"), "upload limit");
    QVERIFY(homeFile(box, "prompt").endsWith(task));
    QCOMPARE(homeFile(box, "file"), homeFile(box, "prompt") + '\n');
    QVERIFY(!QFile::exists(box.stored(sent["target"]).directory + "/ran"));
    QCOMPARE(box.stored(source).state, QuestState::Completed);

    CHECK_HAS(box.cli({"agent", "remove", "mine"}).err, "uses this agent");
    CHECK_HAS(box.cli({"quest", "edit", sent["target"], "--model", "big"}).err, "custom agent");
    CHECK_HAS(box.cli({"account", "add", "spare", "--agent", "mine"}).err, "has no accounts");
    box.ok({"quest", "complete", sent["target"]});
    box.ok({"agent", "remove", "mine"});
    QCOMPARE(
        box.cli({"quest", "create", "--title", "T", "--agent", "mine"}, box.project()).exitCode, 2);
}

void TestCustomAgents::messagesWaitForSendItNow()
{
    const Sandbox box;
    defineAgent(box, {});
    const QString quest = startedQuest(box, {"--description", "The first task"});
    const Ran sent = box.ok({"handoff", "send", box.source(), "--to", quest});
    QVERIFY(box.becomes(quest, "idle"));
    QCOMPARE(box.delivery(sent["id"]), "held");
    const QString why = box.cli({"quest", "why", quest}).out;
    CHECK_HAS(why, "custom agent");
    CHECK_HAS(why, "The first task");
    QCOMPARE(homeFile(box, "lines"), "");

    QCOMPARE(box.ok({"handoff", "resend", sent["id"], "--now"})["delivery"], "confirmed");
    QVERIFY(eventually([&] { return homeFile(box, "lines").contains(sent["file"]); }));
    QCOMPARE(homeFile(box, "lines").count('\n'), 1);
    CHECK_LACKS(textOf(box.ok({"handoff", "send", quest, "--new"})["file"]), "began from another");

    const QString text = box.ok({"quest", "say", quest, "Do not\nquit"})["id"];
    CHECK_HAS(box.cli({"message", "resend", text, "--now"}).out, "cannot confirm");
    QVERIFY(eventually([&] { return homeFile(box, "lines").endsWith("Do not quit\n"); }));

    const QString tooLong = QString("word ").repeated(2000) + "LAST";
    box.ok({"message", "resend", box.ok({"quest", "say", quest, tooLong})["id"], "--now"});
    QVERIFY(eventually([&] { return homeFile(box, "lines").endsWith("what it says.\n"); }));
    QCOMPARE(textOf(homeFile(box, "lines").section('\n', -2).section(' ', 1, 1)), tooLong);
}

void TestCustomAgents::itIsHandedOffFromItsTerminalAndGit()
{
    const Sandbox box;
    defineAgent(box);
    const QString quest = startedQuest(box, {"--description", "Raise the limit. Never touch CI."});
    box.say(quest, "edit");
    QVERIFY(eventually([&] { return box.screen(quest).contains("DB_PASSWORD"); }));
    const QString target = box.quest("Next");
    const QString running = textOf(box.ok({"handoff", "send", quest, "--to", target})["file"]);
    for (const char *part : {"Never touch CI.", "Raised the limit.", "`upload.py`", "custom agent"})
        CHECK_HAS(running, part);
    for (const char *part : {"vK9x2mQ7rT4w", "The agent said", "last turn", "None shown"})
        CHECK_LACKS(running, part);

    box.say(quest, "quit");
    QVERIFY(box.becomes(quest, "stopped"));
    const QString ended = textOf(box.ok({"handoff", "send", quest, "--to", target})["file"]);
    CHECK_HAS(ended, "LAST_WORDS");
    CHECK_LACKS(ended, "Pane is dead");
    const QString folder = box.installation().home.terminals(quest.toLongLong());
    CHECK_LACKS(textOf(folder + "/session-1.jsonl"), "vK9x2mQ7rT4w");
    box.ok({"quest", "delete", quest});
    QVERIFY(!QFile::exists(folder));
}

void TestCustomAgents::itIsCycledAndStartedAgain()
{
    const Sandbox box;
    defineAgent(box);
    const QString quest = startedQuest(box);
    box.say(quest, "edit");
    QVERIFY(box.becomes(quest, "idle"));
    QCOMPARE(box.ok({"cycle", quest, "-m", "Now the docs"})["delivery"], "confirmed");
    QVERIFY(eventually([&] { return homeFile(box, "prompt").endsWith("Now the docs"); }));
    CHECK_HAS(homeFile(box, "prompt"), "Raised the limit.");

    box.ok({"quest", "stop", quest});
    box.ok({"quest", "start", quest});
    QVERIFY(eventually([&] { return homeFile(box, "prompt").contains("This is background"); }));
    CHECK_HAS(homeFile(box, "prompt"), "Now the docs");
    QCOMPARE(box.ok({"quest", "show", quest}).json()["sessions"].toArray().size(), 3);
}

void TestCustomAgents::aStopWaitsForTheAgentBehindAWrapper()
{
    const Sandbox box;
    must(writeFile(box.path("slow.sh"), "trap 'sleep 1; touch ~/closed; exit' HUP\n"
                                        "echo READY; while :; do sleep 0.1; done\n"));
    must(writeFile(box.path("wrapper.sh"), "sh \"${0%/*}/slow.sh\"; echo Bye\n"));
    box.ok({"agent", "set", "mine", "--command", "sh " + box.path("wrapper.sh")});
    box.ok({"quest", "stop", startedQuest(box)});
    QVERIFY(QFile::exists(box.path("home/closed")));
}

void TestCustomAgents::aWrapperMayChooseTheAgentsFolder()
{
    const Sandbox box;
    box.useScriptedAgents();
    box.wrap("claude", R"(CLAUDE_CONFIG_DIR=~/work "$real" "$@"; exit)");
    const QString quest = box.running("Work");
    QCOMPARE(box.ok({"quest", "say", quest, "Hello there"})["delivery"], "confirmed");
    CHECK_HAS(box.ok({"quest", "show", quest}).out, box.path("home/work/projects/"));
}

void TestCustomAgents::itsCrashIsHandedOn()
{
    const Sandbox box;
    defineAgent(box);
    const QString quest = startedQuest(box, {"--description", "Migrate it."});
    box.say(quest, "crash");
    QVERIFY(box.becomes(quest, "stopped"));
    CHECK_HAS(textOf(box.ok({"handoff", "send", quest, "--new"})["file"]), "ended with status 3");
}

void TestCustomAgents::aRelativeProgramIsExplained()
{
    const Sandbox box;
    box.ok({"agent", "set", "mine", "--command", "./run.sh"});
    CHECK_HAS(
        box.cli({"quest", "create", "--title", "T", "--agent", "mine", "--active"}, box.project())
            .err,
        "full path");
}

QTEST_GUILESS_MAIN(TestCustomAgents)
#include "tst_customagents.moc"
