#include "desk/desk.h"
#include "session/locks.h"
#include "support/sandbox.h"

#include <QScopeGuard>

using namespace sq;
using namespace sq::test;

/// `quest say`, `quest why` and Send It Now, with real tmux and the scripted agent.
class TestMessages : public QObject
{
    Q_OBJECT

private slots:
    void wordsArriveAsWords_data();
    void wordsArriveAsWords();
    void heldInOrderAndExplained();
    void storedWordsFollowThePromptOnce();
    void doubtNeedsTheUserAfterAMinute();
    void sendNowAnswersNoDialog();
    void lookingWritesNothing();
    void unseenIsNotStopped_data();
    void unseenIsNotStopped();
    void aMissingHandoffHoldsUpNothing();
};

namespace {

QString reasonsOf(const Sandbox &box, const QString &quest)
{
    return box.ok({"quest", "why", quest}).json()["reasons"].toVariant().toStringList().join('\n');
}

/// A quest whose agent no longer says what it is doing.
QString silentQuest(const Sandbox &box)
{
    QString quest = box.running("Silent");
    box.say(quest, "Go MUTE.");
    eventually([&] { return reasonsOf(box, quest).contains("No status file"); });
    return quest;
}

} // namespace

void TestMessages::wordsArriveAsWords_data()
{
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("prompt");
    QTest::newRow("plain") << "Use the 中文 fixtures; it's $(fine)."
                           << "Use the 中文 fixtures; it's $(fine). ";
    QTest::newRow("lines") << "One\r\nTwo\x1b[201~" << "One\nTwo";
    QTest::newRow("a command") << "/handoff now" << "Message: /handoff now";
    QTest::newRow("a shell") << "!rm x" << "Message: !rm x";
    QTest::newRow("an exit") << "exit" << "Message: exit";
}

void TestMessages::wordsArriveAsWords()
{
    QFETCH(const QString, text);
    QFETCH(const QString, prompt);
    const Sandbox box;
    const QString quest = box.running("Listener");
    QCOMPARE(box.ok({"quest", "say", quest, text})["delivery"], "confirmed");
    QVERIFY(eventually([&] { return !box.prompts(quest).isEmpty(); }));
    QCOMPARE(box.prompts(quest), QStringList(prompt));
}

void TestMessages::heldInOrderAndExplained()
{
    const Sandbox box;
    const QString source = box.source();
    const QString quest = box.running("Listener");
    CHECK_HAS(reasonsOf(box, quest), "ready for a message");
    box.say(quest, "Please ASK first.");
    QVERIFY(box.becomes(quest, "waiting"));
    const Ran first = box.ok({"quest", "say", quest, "yes"});
    QCOMPARE(first["delivery"], "held");
    const Ran handoff = box.ok({"handoff", "send", source, "--to", quest});
    const Ran withdrawn = box.ok({"quest", "say", quest, "never mind"});
    box.ok({"quest", "say", quest, "yes"});
    box.ok({"message", "withdraw", withdrawn["id"]});

    QCOMPARE(box.ok({"quest", "why", quest})["activity"], "waiting");
    CHECK_HAS(reasonsOf(box, quest), "status file says “waiting”");
    CHECK_HAS(reasonsOf(box, quest),
              "“yes”: The message is held: the agent is waiting for an answer.");
    CHECK_LACKS(box.cli({"quest", "why", quest}).out, "--now");
    CHECK_HAS(box.cli({"handoff", "resend", handoff["id"], "--now"}).err, "waiting for an answer");
    box.press(quest, "n");
    QVERIFY(eventually([&] {
        return reasonsOf(box, quest).contains("No message is waiting")
               && box.prompts(quest).size() == 4;
    }));
    const QStringList prompts = box.prompts(quest);
    QCOMPARE(prompts[1] + prompts[3], "yesyes");
    CHECK_HAS(prompts[2], handoff["file"]);
    QVERIFY(box.agentLog(quest, "approved").isEmpty());
    const QString logged = textOf(box.installation().home.logFile());
    CHECK_HAS(logged, "message 1 held -> held (asking)");
    CHECK_LACKS(logged, "never mind");
}

void TestMessages::storedWordsFollowThePromptOnce()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString quest = box.quest("Later", {"--description", "Do the work."});
    QCOMPARE(box.ok({"quest", "say", quest, "And the docs."})["delivery"], "stored");
    QCOMPARE(box.cli({"quest", "say", quest, " "}).exitCode, 1);
    for (int launch = 0; launch < 2; ++launch) {
        box.ok({"quest", "start", quest});
        QVERIFY(eventually([&] {
            return box.prompts(quest).size() > 1 && reasonsOf(box, quest).contains("No message");
        }));
        box.ok({"quest", "stop", quest});
    }
    QCOMPARE(box.prompts(quest), QStringList({"Do the work.", "And the docs."}));
    QCOMPARE(box.description(quest), "Do the work.");
}

void TestMessages::doubtNeedsTheUserAfterAMinute()
{
    const Sandbox box;
    const QString source = box.source();
    const QString quest = silentQuest(box);
    const Ran sent = box.ok({"handoff", "send", source, "--to", quest, "--complete"});
    CHECK_HAS(sent["held_because"], "cannot tell");
    QVERIFY(box.becomes(quest, "idle"));
    must(box.db().run("UPDATE handoffs SET held_since = held_since - 60000"));
    QVERIFY(eventually([&] { return box.stored(quest).activity == Activity::Waiting; }));

    box.type(quest, "a draft");
    CHECK_HAS(box.cli({"handoff", "resend", sent["id"], "--now"}).err, "draft");
    box.press(quest, "C-u");
    QVERIFY(eventually([&] { return !box.screen(quest).contains("a draft"); }));
    QCOMPARE(box.ok({"handoff", "resend", sent["id"], "--now"})["delivery"], "confirmed");
    QCOMPARE(box.prompts(quest).filter(sent["file"]).size(), 1);
    QCOMPARE(box.stored(source).state, QuestState::Completed);
    QVERIFY(box.becomes(quest, "idle"));
}

void TestMessages::sendNowAnswersNoDialog()
{
    const Sandbox box;
    const QString quest = silentQuest(box);
    box.say(quest, "Please ASK first.");
    QVERIFY(box.becomes(quest, "waiting"));
    const Ran sent = box.ok({"quest", "say", quest, "Hello"});
    CHECK_HAS(box.cli({"message", "resend", sent["id"], "--now"}).err, "shows a choice");
    QVERIFY(box.agentLog(quest, "approved").isEmpty());
}

void TestMessages::lookingWritesNothing()
{
    const Sandbox box;
    const QString imported = box.source();
    const QString quest = box.running("Gone", {"--description", "Use TOKENS=500."});
    // With no watcher, the records fall behind.
    const Home home = box.installation().home;
    const QString lock = watcherLockFile(home, Store::newestFormat());
    QVERIFY(eventually([&] { return hasWatcher(home); }));
    const auto later = platform::FileLock::take(watcherLockFile(home, 99), 0);
    for (const qint64 watcher : platform::processesHolding(lock))
        platform::kill(watcher);
    box.say(quest, "And TOKENS=200, then CRASH.");
    QVERIFY(eventually([&] { return reasonsOf(box, quest).contains("exited with status 3"); }));

    const qint64 version = must(box.store().dataVersion());
    const Ran shown = box.ok({"quest", "show", quest});
    QCOMPARE(shown["activity"], "stopped");
    QCOMPARE(shown.json()["sessions"][0]["turns"].toInt(), 2);
    QVERIFY(box.ok({"quest", "show", imported})["tokens"].toInt() > 0);
    CHECK_HAS(reasonsOf(box, quest), "exited with status 3");
    box.ok({"quest", "list"});
    box.ok({"handoff", "list"});
    QCOMPARE(must(Desk(box.installation()).history(box.stored(quest), true, 10)).size(), 2);
    QCOMPARE(must(box.store().dataVersion()), version);
}

void TestMessages::unseenIsNotStopped_data()
{
    QTest::addColumn<QString>("cause");
    for (const char *cause : {"not found", "server exited unexpectedly", "has been removed"})
        QTest::newRow(cause) << cause;
}

void TestMessages::unseenIsNotStopped()
{
    QFETCH(const QString, cause);
    const Sandbox box;
    const QString source = box.source();
    const QString quest = box.running("Unseen");
    QVERIFY(eventually([&] { return box.stored(quest).activity == Activity::Idle; }));
    const QString tmux = QFileInfo(box.path("bin/tmux")).canonicalFilePath();
    const QString socket = box.installation().home.tmuxSocket();
    if (cause == "not found")
        box.link("tmux", {});
    else if (cause == "has been removed")
        std::filesystem::rename(socket.toStdString(), (socket + ".away").toStdString());
    else
        box.wrap("tmux", "echo " + cause + " >&2; exit 1"); // As one of another version says.
    const auto bringBack = [&] {
        box.link("tmux", tmux);
        std::error_code absent;
        std::filesystem::rename((socket + ".away").toStdString(), socket.toStdString(), absent);
    };
    const auto cleanUp = qScopeGuard(bringBack);

    const Ran shown = box.ok({"quest", "show", quest});
    QCOMPARE(shown["activity"], "idle");
    CHECK_HAS(shown.err, cause);
    QCOMPARE(box.ok({"quest", "why", quest})["activity"], "unknown");
    for (const char *action : {"start", "complete", "delete"})
        CHECK_HAS(box.cli({"quest", action, quest}).err, cause);
    const Ran sent = box.ok({"handoff", "send", source, "--to", quest});
    QCOMPARE(sent["delivery"], "held");
    bringBack();
    QVERIFY(eventually(
        [&] { return box.ok({"handoff", "show", sent["id"]})["delivery"] == "confirmed"; }));
    QCOMPARE(box.agentLog(quest, "launch").size(), 1);
}

void TestMessages::aMissingHandoffHoldsUpNothing()
{
    const Sandbox box;
    const QString quest = box.running("Listener");
    box.type(quest, "a draft");
    QFile::remove(box.ok({"handoff", "send", box.source(), "--to", quest})["file"]);
    box.ok({"quest", "say", quest, "Hello"});
    box.press(quest, "C-u");
    QVERIFY(eventually([&] { return !box.prompts(quest).isEmpty(); }));
    QCOMPARE(box.prompts(quest), QStringList("Hello"));
    CHECK_HAS(box.log(quest), "was not delivered");
}

QTEST_GUILESS_MAIN(TestMessages)
#include "tst_messages.moc"
