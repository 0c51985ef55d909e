#include "base/process.h"
#include "session/locks.h"
#include "support/models.h"
#include "support/sandbox.h"
#include "watch/watcher.h"

#include <QDirIterator>
#include <QProcess>
#include <QScopeGuard>

#include <future>

using namespace sq;
using namespace sq::test;

/// What goes on later, in another process, still does what the user meant.
class TestWatcher : public QObject
{
    Q_OBJECT

private slots:
    void aSourceThatWasUsedSinceStays_data();
    void aSourceThatWasUsedSinceStays();
    void aCycleKillsNothingThatWasTyped();
    void aSuccessorHasItsQuestsEnvironment_data();
    void aSuccessorHasItsQuestsEnvironment();
    void aResumeKeepsItsLoginButNoKeyIsStored();
    void aCycleGoesOnWithoutItsWriter();
    void aCycleThatFailsKeepsItsMessage();
    void anErrorAfterTheStartErasesNothing();
    void oneSlowQuestDelaysNoOther();
    void anEarlierWatcherIsReplaced();
    void aRealEarlierReleaseGoesOn_data();
    void aRealEarlierReleaseGoesOn();
    void itEndsWithItsDatabase();
    void aSourceThatAwaitsTheUsersWordsStays();
    void aCycleDoesNotWaitInSilence();
    void theHooksOfASuccessorThatWasEndedCountForNothing();
};

namespace {

QString spoken(const Sandbox &box, const QString &title, const QStringList &flags = {})
{
    QString quest = box.running(title, flags + QStringList{"--description", "Build the importer."});
    eventually([&] { return !box.prompts(quest).isEmpty(); });
    return quest;
}

bool startsAgain(const Sandbox &box, const QString &quest, int launches = 2)
{
    return eventually([&] { return box.agentLog(quest, "launch").size() == launches; })
           && box.becomes(quest, "idle");
}

bool isCycled(const Sandbox &box, const QString &quest, const QString &message)
{
    return eventually([&] {
        return box.log(quest).contains("has taken over")
               && box.prompts(quest).last().endsWith(message);
    });
}

/// Sets variables for as long as it lives.
auto withVariables(const QMap<QByteArray, QString> &variables)
{
    const QByteArray path = qgetenv("PATH");
    for (const auto &[name, value] : variables.asKeyValueRange())
        qputenv(name, value.toUtf8());
    return qScopeGuard([variables, path] {
        for (const QByteArray &name : variables.keys())
            qunsetenv(name);
        qputenv("PATH", path);
    });
}

const QString key = "plain-words-with-no-shape";

} // namespace

void TestWatcher::aSourceThatWasUsedSinceStays_data()
{
    QTest::addColumn<bool>("submits");
    QTest::addColumn<QString>("reason");
    QTest::newRow("talked to") << true << "talked to since";
    QTest::newRow("a draft") << false << "draft in its agent's input";
}

void TestWatcher::aSourceThatWasUsedSinceStays()
{
    QFETCH(const bool, submits);
    QFETCH(const QString, reason);
    const Sandbox box;
    const QString source = spoken(box, "Source");
    const QString target = box.running("Target");
    box.type(target, "a draft");
    QCOMPARE(box.ok({"handoff", "send", source, "--to", target, "--complete"})["delivery"], "held");
    submits ? box.say(source, "More work.") : box.type(source, "More work.");
    box.press(target, "C-u");
    QVERIFY2(eventually([&] { return box.log(source).contains(reason); }),
             qPrintable(box.log(source)));
    QCOMPARE(box.activity(source), "idle");
    CHECK_HAS(box.screen(source), "More work.");
}

void TestWatcher::aCycleKillsNothingThatWasTyped()
{
    const Sandbox box;
    const QString quest = spoken(box, "Long");
    auto cycling =
        std::async(std::launch::async, [&] { return box.ok({"cycle", quest, "-m", "THEN_THIS"}); });
    QVERIFY(eventually([&] { return box.agentLog(quest, "launch").size() == 2; }));
    box.type(quest, "wait, one LAST_THING");
    QCOMPARE(cycling.get()["delivery"], "held");
    CHECK_HAS(box.screen(quest), "wait, one LAST_THING");
    QCOMPARE(box.ok({"quest", "show", quest}).json()["sessions"].toArray().size(), 1);

    box.press(quest, "Enter");
    QVERIFY(isCycled(box, quest, "THEN_THIS"));
    const QJsonValue handoff = box.ok({"handoff", "list"}).json()[0];
    QCOMPARE(handoff["delivery"].toString(), "confirmed");
    CHECK_HAS(textOf(handoff["file"].toString()), "LAST_THING");
}

void TestWatcher::aSuccessorHasItsQuestsEnvironment_data()
{
    QTest::addColumn<QString>("words");
    QTest::newRow("/handoff") << "/handoff go on";
    QTest::newRow("after a crash") << "Now CRASH";
}

void TestWatcher::aSuccessorHasItsQuestsEnvironment()
{
    QFETCH(const QString, words);
    const Sandbox box;
    box.ok({"supervisor", "set", "Night", "--fallback-agent", "claude"});
    {
        const auto first = withVariables({{"ONLY_FIRST", "1"}});
        box.running("It starts the watcher");
    }
    const QString path = box.path("bin") + ":/its/own";
    const QString quest = [&] {
        const auto second = withVariables({{"CLAUDE_CONFIG_DIR", box.path("work")},
                                           {"PATH", path},
                                           {"SERVICE_PASS", key},
                                           {"ODD", "a \"b\"\n$c\\"}});
        return spoken(box, "Second", {"--supervisor", "Night"});
    }();
    QVERIFY(eventually([&] { return box.stored(quest).activity == Activity::Idle; }));
    box.say(quest, words);
    QVERIFY(startsAgain(box, quest));
    const QStringList variables = box.launchEnvironment(quest);
    for (const QString &kept : QStringList{"CLAUDE_CONFIG_DIR=" + box.path("work"),
                                           "SERVICE_PASS=" + key, "ODD=a \"b\"\n$c\\"})
        QVERIFY2(variables.contains(kept), qPrintable(kept));
    CHECK_HAS(variables.join('\n'), "PATH=" + path);
    CHECK_LACKS(variables.join('\n'), "ONLY_FIRST");
}

void TestWatcher::aResumeKeepsItsLoginButNoKeyIsStored()
{
    const Sandbox box;
    const QString quest = [&] {
        const auto login =
            withVariables({{"CLAUDE_CONFIG_DIR", box.path("work")},
                           {"ANTHROPIC_BASE_URL", "http://gateway.invalid"},
                           {"ANTHROPIC_API_KEY", key},
                           {"SERVICE_PASS", key},
                           {"OPENAI_BASE_URL", "http://me:" + key + "@gateway.invalid"}});
        return spoken(box, "Work");
    }();
    box.ok({"quest", "stop", quest});
    for (QDirIterator files(box.installation().home.root(), QDir::Files | QDir::Hidden,
                            QDirIterator::Subdirectories);
         files.hasNext();)
        QVERIFY2(!readFile(files.next()).value_or(QByteArray()).contains(key.toUtf8()),
                 qPrintable(files.filePath()));

    const auto resume = [&](int launches) {
        eventually([&] { return box.cli({"quest", "start", quest}).exitCode == 0; });
        startsAgain(box, quest, launches);
        box.ok({"quest", "stop", quest});
        return box.launchEnvironment(quest).join('\n');
    };
    const QString plain = resume(2);
    CHECK_HAS(plain, "CLAUDE_CONFIG_DIR=" + box.path("work"));
    CHECK_HAS(plain, "ANTHROPIC_BASE_URL=http://gateway.invalid");
    QVERIFY(box.agentLog(quest, "launch").last()["arguments"].toArray().contains("--resume"));
    const auto other = withVariables({{"ANTHROPIC_API_KEY", "for-another-server"}});
    CHECK_LACKS(resume(3), "gateway.invalid");
}

void TestWatcher::aCycleGoesOnWithoutItsWriter()
{
    const Sandbox box;
    const Server server(
        [](const Request &) { return anthropicError(401, "authentication_error", "no"); });
    box.running("It starts the watcher, which has no key");
    useApi(server);
    const QString quest = spoken(box, "Long");
    box.ok({"config", "set", "seats.primary", "anthropic"});
    box.say(quest, "/handoff check WOMBAT first");
    QVERIFY(isCycled(box, quest, "check WOMBAT first"));
    QCOMPARE(server.requests("/messages").size(), 1);
    CHECK_HAS(box.log(quest), "built-in writer stands in");
}

void TestWatcher::aCycleThatFailsKeepsItsMessage()
{
    const Sandbox box;
    const QString quest = spoken(box, "Long");
    box.type(quest, "a draft");
    QCOMPARE(box.ok({"cycle", quest, "-m", "check WOMBAT first", "--model", "broken"})["delivery"],
             "held");
    // The id of a process that runs, and has nothing to do with it.
    must(box.db().run("UPDATE cycles SET process = 1"));
    box.press(quest, "C-u");
    QVERIFY2(
        eventually([&] { return box.log(quest).contains("Your message was: check WOMBAT first"); }),
        qPrintable(box.log(quest)));
    QCOMPARE(box.activity(quest), "idle");
}

void TestWatcher::anErrorAfterTheStartErasesNothing()
{
    const Sandbox box;
    box.useScriptedAgents();
    box.project();
    must(box.db().run(
        "CREATE TRIGGER refuse BEFORE UPDATE OF activity ON quests BEGIN SELECT raise(FAIL, 'refused'); END"));
    CHECK_HAS(box.cli({"quest", "create", "--title", "T", "--type", "worktree", "--active"},
                      box.project())
                  .err,
              "the quest is kept");
    QVERIFY(QFile::exists(box.stored("1").directory + "/README.md"));
    QVERIFY(box.becomes("1", "idle"));
    must(box.db().run("DROP TRIGGER refuse"));
    QVERIFY(eventually([&] { return box.stored("1").state == QuestState::Active; }));
}

void TestWatcher::oneSlowQuestDelaysNoOther()
{
    const Sandbox box;
    const QString slow = box.running("Slow");
    const QString other = box.running("Other");
    box.type(other, "a draft");
    const Ran sent = box.ok({"handoff", "send", box.source(), "--to", other});
    box.wrap(
        "tmux",
        QString(
            "case \"$*\" in *display-message*=quest-%1:*) [ -e ~/free ] || echo $$ >>~/looks; until [ -e ~/free ]; do sleep 0.1; done;; esac; exec \"$real\" \"$@\"")
            .arg(slow));
    const auto release = qScopeGuard([&] { must(writeFile(box.path("home/free"), {})); });
    box.type(slow, "stir");
    QVERIFY(eventually([&] { return QFile::exists(box.path("home/looks")); }));
    box.press(other, "C-u");
    QVERIFY(eventually([&] { return box.delivery(sent["id"]) == "confirmed"; }));
    QVERIFY(platform::isRunning(textOf(box.path("home/looks")).section('\n', 0, 0).toLongLong()));
}

void TestWatcher::anEarlierWatcherIsReplaced()
{
    const QString flock = must(findProgram("flock"));
    const Sandbox box;
    const QString quest = spoken(box, "Long");
    const Home home = box.installation().home;
    box.type(quest, "a draft");
    const Ran sent = box.ok({"handoff", "send", box.source(), "--to", quest});

    // The home as format 1 has it, with a stand-in for its watcher.
    const auto later = platform::FileLock::take(watcherLockFile(home, 99), 0);
    for (const qint64 watcher : platform::processesHolding(watcherLockFile(home)))
        platform::kill(watcher);
    for (const char *undo :
         {"DROP VIEW messages", "DROP TABLE texts", "DROP TABLE environments", "DROP TABLE format",
          "ALTER TABLE handoffs DROP COLUMN held_since", "PRAGMA user_version = 1"})
        must(box.db().run(undo));
    for (const char *table : {"requests", "project_settings", "setups", "glances", "pull_requests",
                              "comments", "hosts", "crossings", "dispatches"})
        must(box.db().run(QString("DROP TABLE ") + table));
    must(box.db().run("ALTER TABLE quests DROP COLUMN wanted_branch"));
    must(box.db().run("DROP INDEX meters_by_session"));
    static const QRegularExpression added(R"(ALTER TABLE meters ADD COLUMN (\w+))");
    for (const QRegularExpressionMatch &column : added.globalMatch(textOf(":/sql/4.sql")))
        must(box.db().run("ALTER TABLE meters DROP COLUMN " + column.captured(1)));
    QProcess earlier;
    earlier.start("sh", {"-c", "exec 9>\"$1\"; \"$2\" 9; echo held; read -r line", "watch",
                         watcherLockFile(home), flock});
    QVERIFY(earlier.waitForReadyRead());
    QFile::remove(watcherLockFile(home, 99));

    // An old session's hook is the first to meet the new program.
    box.press(quest, "C-u");
    box.say(quest, "/handoff GO_ON");
    QVERIFY(earlier.waitForFinished() || earlier.state() == QProcess::NotRunning);
    QVERIFY(isCycled(box, quest, "GO_ON"));
    QCOMPARE(box.prompts(quest).filter(sent["file"]).size(), 1);
    QVERIFY(QFile::exists(home.database() + ".v1.backup"));
    // By which earlier programs know that they must not go on.
    QCOMPARE(must(box.db().number("PRAGMA user_version")), 3);
}

void TestWatcher::aRealEarlierReleaseGoesOn_data()
{
    QTest::addColumn<bool>("inPlace");
    QTest::newRow("replaced in place") << true;
    QTest::newRow("left beside it") << false;
}

void TestWatcher::aRealEarlierReleaseGoesOn()
{
    QFETCH(const bool, inPlace);
    const QString previous = qEnvironmentVariable("PREVIOUS");
    if (previous.isEmpty())
        QSKIP("Set PREVIOUS to an earlier release's sidequest-cli.");
    const Sandbox box;
    box.useScriptedAgents();
    const QString program = box.path("home/sidequest-cli");
    QVERIFY(QFile::copy(previous, program));
    const auto old = [&](const QStringList &arguments) {
        return Ran{0, must(run({.program = program,
                                .arguments = arguments + QStringList("--json"),
                                .directory = box.path("home")}))
                          .output};
    };
    old({"project", "add", "."});
    for (const char *title : {"Source", "Target"}) {
        const QString id = old(
            {"quest", "create", "--title", title, "--active", "--description", "Build it."})["id"];
        QVERIFY(eventually([&] { return old({"quest", "show", id})["activity"] == "idle"; }));
    }
    box.type("2", "a draft");
    const Ran sent = old({"handoff", "send", "1", "--to", "2"});
    QCOMPARE(sent["delivery"], "held");
    if (inPlace)
        QVERIFY(QFile::remove(program) && QFile::copy(builtProgram("sidequest-cli"), program));

    QCOMPARE(box.ok({"quest", "say", "2", "NEW_WORDS"})["delivery"], "held");
    // An earlier program is shut out, and so are the hooks that still run it.
    if (inPlace)
        box.say("1", "/handoff GO_ON");
    else
        box.ok({"cycle", "1", "-m", "GO_ON"});
    box.press("2", "C-u");
    QVERIFY(isCycled(box, "1", "GO_ON"));
    QVERIFY(eventually([&] { return box.prompts("2").contains("NEW_WORDS"); }));
    QCOMPARE(box.prompts("2").filter(sent["file"]).size(), 1);
    QCOMPARE(box.delivery(sent["id"]), "confirmed");
    QCOMPARE(platform::processesHolding(watcherLockFile(box.installation().home)).size(), 1);
}

void TestWatcher::itEndsWithItsDatabase()
{
    const Sandbox box;
    box.running("Left behind");
    const Home home = box.installation().home;
    QVERIFY(eventually([&] { return textOf(home.logFile()).contains("-> idle"); }));
    must(Store::open(box.path("other.db"), 0));
    for (const char *side : {"-wal", "-shm"})
        QFile::remove(home.database() + side);
    must(writeFile(home.database(), must(readFile(box.path("other.db")))));
    QVERIFY(eventually([&] { return !hasWatcher(home); }));
    QFile::remove(home.database());
    box.ok({"watch"});
    QVERIFY(!QFile::exists(home.database()));
}

void TestWatcher::aSourceThatAwaitsTheUsersWordsStays()
{
    const Sandbox box;
    const QString source = box.source();
    box.ok({"quest", "say", source, "Also do the docs."});
    box.ok({"handoff", "send", source, "--new", "--complete"});
    QCOMPARE(box.stored(source).state, QuestState::Active);
    CHECK_HAS(box.log(source), "has yet to reach its agent");
}

void TestWatcher::aCycleDoesNotWaitInSilence()
{
    const Sandbox box;
    const QString quest = spoken(box, "Long");
    box.say(quest, "Go MUTE.");
    box.say(quest, "/handoff");
    // This test's own watcher, for which a minute takes a second.
    Installation hurried = box.installation();
    hurried.clock = [start = QDateTime::currentDateTimeUtc()] {
        return start.addMSecs(60 * start.msecsTo(QDateTime::currentDateTimeUtc()));
    };
    QVERIFY(eventually([&] { return box.ok({"quest", "show", quest})["cycling"] == "true"; }));
    for (const qint64 watcher : platform::processesHolding(watcherLockFile(hurried.home)))
        platform::kill(watcher);
    QVERIFY(eventually([&] { return !hasWatcher(hurried.home); }));
    const Cancel cancel;
    const auto watching = std::async(std::launch::async, [&] { return watch(hurried, cancel); });
    const auto end = qScopeGuard([&] { cancel.request(); });
    QVERIFY(eventually([&] {
        return must(box.store().logOf(quest.toLongLong()))
            .value(0)
            .text.contains("has waited a minute");
    }));
}

void TestWatcher::theHooksOfASuccessorThatWasEndedCountForNothing()
{
    const Sandbox box;
    const QString quest = spoken(box, "Long");
    const qint64 session = box.stored(quest).session;
    auto cycling = std::async(std::launch::async, [&] { return box.ok({"cycle", quest}); });
    QVERIFY(eventually([&] { return box.agentLog(quest, "launch").size() == 2; }));
    box.type(quest, "a draft");
    QCOMPARE(cycling.get()["delivery"], "held");

    // A hook that is under way outlives the terminal that it was started in.
    const QStringList late = box.launchEnvironment(quest).filter(QRegularExpression("^SIDEQUEST_"))
                             + QStringList{builtProgram("sidequest-cli"), "hook"};
    for (const QByteArray event : {"SessionStart", "UserPromptSubmit", "StopFailure"}) {
        must(run({.program = "env",
                  .arguments = late,
                  .input = R"({"session_id": "ended", "hook_event_name": ")" + event + "\"}"}));
        const QList<Session> sessions = must(box.context().store.sessionsOf(quest.toLongLong()));
        QCOMPARE(sessions.size(), 1);
        QCOMPARE(sessions.first().id, session);
        QCOMPARE(sessions.first().failure, "");
    }
}

QTEST_GUILESS_MAIN(TestWatcher)
#include "tst_watcher.moc"
