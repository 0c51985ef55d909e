#include "session/tmux.h"
#include "support/sandbox.h"

#include <QDirIterator>

using namespace sq;
using namespace sq::test;

/// The handoff from the command line, with real tmux and the scripted agent.
class TestDelivery : public QObject
{
    Q_OBJECT

private slots:
    void everyRecordedSessionHandsOff();
    void storedReferenceReachesTheAgentOnce();
    void heldUntilTheWayIsClear_data();
    void heldUntilTheWayIsClear();
    void heldMessageMovesToTheDescription();
    void unconfirmedMessageIsNeverRepeated();
    void pasteIsSubmittedOnlyOnce();
    void followsClear();
    void failuresLeaveNothing();
    void deletedTranscriptUsesTheNote();
    void pruningSparesWhatIsNeeded();
    void exportedHandoffBecomesABacklogQuest();
    void homeIsPrivateHoweverLongItsPath();
    void inputBoxes_data();
    void inputBoxes();
    void geminiTakesNoInputUntilItHasResumed();
};

namespace {

qsizetype timesTold(const Sandbox &box, const QString &quest, const Ran &sent)
{
    return std::ranges::count_if(box.agentLog(quest, "prompt"), [&](const QJsonValue &prompt) {
        return prompt.toString().contains(sent["file"]);
    });
}

QString liveTarget(const Sandbox &box)
{
    box.useScriptedAgents();
    QString target = box.quest("Target", {"--active"});
    box.becomes(target, "idle");
    return target;
}

} // namespace

void TestDelivery::everyRecordedSessionHandsOff()
{
    const Sandbox box;
    const QString target = box.quest("Target");
    QSet<QString> files;
    for (const QString &agent : agentIds()) {
        for (const QFileInfo &file : QDir(recorded(agent)).entryInfoList(QDir::Files)) {
            const QJsonValue quest = box.ok({"import", file.filePath()}).json()[0];
            QCOMPARE(quest["activity"].toString(), "stopped");
            QCOMPARE(box.ok({"import", file.filePath()}).json()[0]["id"], quest["id"]);
            const Ran sent =
                box.ok({"handoff", "send", quest["id"].toVariant().toString(), "--to", target});
            QCOMPARE(sent["delivery"], "stored");
            CHECK_HAS(textOf(sent["file"]), file.filePath());
            files << sent["file"];
        }
    }
    QVERIFY(files.size() >= 25);
}

void TestDelivery::storedReferenceReachesTheAgentOnce()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString source = box.source();
    const QString target = box.quest("Target", {"--description", "Do the rest."});
    const Ran sent = box.ok({"handoff", "send", source, "--to", target, "--complete"});
    QCOMPARE(box.description(target),
             "Read the handoff first: " + sent["file"] + "\n\nDo the rest.");
    QCOMPARE(box.stored(source).state, QuestState::Completed);
    for (int launch = 0; launch < 2; ++launch) {
        box.ok({"quest", "start", target});
        QVERIFY(box.becomes(target, "idle"));
        box.ok({"quest", "stop", target});
    }
    QCOMPARE(box.agentLog(target, "prompt").size(), 1);
    QVERIFY(
        box.agentLog(target, "prompt")[0].toString().endsWith("for your work.\n\nDo the rest."));
    QCOMPARE(timesTold(box, target, sent), 1);
    QCOMPARE(box.delivery(sent["id"]), "confirmed");
}

void TestDelivery::heldUntilTheWayIsClear_data()
{
    QTest::addColumn<QString>("typed");
    QTest::addColumn<QString>("activity");
    QTest::addColumn<QString>("reason");
    QTest::addColumn<QString>("key");
    QTest::newRow("busy") << "BUSY" << "working" << "working" << "";
    QTest::newRow("permission prompt") << "ASK" << "waiting" << "answer" << "n";
    QTest::newRow("draft") << "half a thought" << "idle" << "draft" << "C-u";
}

void TestDelivery::heldUntilTheWayIsClear()
{
    QFETCH(const QString, typed);
    QFETCH(const QString, activity);
    QFETCH(const QString, reason);
    QFETCH(const QString, key);
    const Sandbox box;
    const QString source = box.source();
    const QString target = liveTarget(box);
    activity == "idle" ? box.type(target, typed) : box.say(target, typed);
    QVERIFY(box.becomes(target, activity));
    const QString before = box.screen(target);
    const Ran sent = box.ok({"handoff", "send", source, "--to", target, "--complete"});
    QCOMPARE(sent["delivery"], "held");
    CHECK_HAS(sent["held_because"], reason);
    QTest::qWait(1200);
    QCOMPARE(box.screen(target), before);
    QCOMPARE(box.stored(source).state, QuestState::Active);

    key.isEmpty() ? must(writeFile(box.path("home/release"), {})) : box.press(target, key);
    QVERIFY(eventually([&] { return box.stored(source).state == QuestState::Completed; }));
    QCOMPARE(box.delivery(sent["id"]), "confirmed");
    QVERIFY(eventually([&] { return timesTold(box, target, sent) == 1; }));
    QVERIFY(box.agentLog(target, "approved").isEmpty());
}

void TestDelivery::heldMessageMovesToTheDescription()
{
    const Sandbox box;
    const QString target = liveTarget(box);
    box.type(target, "CRASH");
    const Ran sent = box.ok({"handoff", "send", box.source(), "--to", target});
    box.press(target, "Enter");
    QVERIFY(eventually([&] { return box.delivery(sent["id"]) == "stored"; }));
    CHECK_HAS(box.description(target), sent["file"]);
    CHECK_HAS(box.cli({"quest", "show", target}).out, "exited with status 3");
}

void TestDelivery::unconfirmedMessageIsNeverRepeated()
{
    const Sandbox box;
    const QString source = box.source();
    const QString target = liveTarget(box);
    box.say(target, "DEAF");
    QVERIFY(eventually([&] { return box.screen(target).contains("Got: DEAF"); }));
    const Ran sent =
        box.ok({"handoff", "send", source, "--to", target, "--complete", "--wait", "3"});
    QCOMPARE(sent["delivery"], "typed");
    QCOMPARE(timesTold(box, target, sent), 0);
    QCOMPARE(box.stored(source).state, QuestState::Active);
    QCOMPARE(box.ok({"handoff", "resend", sent["id"]})["delivery"], "confirmed");
    QCOMPARE(box.cli({"handoff", "resend", sent["id"]}).exitCode, 1);
    QCOMPARE(timesTold(box, target, sent), 1);
}

void TestDelivery::pasteIsSubmittedOnlyOnce()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString target = box.quest("Target", {"--active"});
    QVERIFY(box.becomes(target, "idle"));
    const Tmux tmux(box.installation());
    must(tmux.paste(target.toLongLong(), "A note"));
    must(tmux.submitPaste(target.toLongLong()));
    QVERIFY(eventually([&] { return box.agentLog(target, "prompt").contains("A note"); }));

    // Whoever picks up after a kill cannot know whether Enter was pressed.
    QVERIFY(box.becomes(target, "idle"));
    box.type(target, "a draft");
    must(tmux.submitPaste(target.toLongLong()));
    box.type(target, " that goes on");
    box.press(target, "Enter");
    QVERIFY(eventually(
        [&] { return box.agentLog(target, "prompt").contains("a draft that goes on"); }));
}

void TestDelivery::followsClear()
{
    const Sandbox box;
    const QString quest = liveTarget(box);
    for (const char *words : {"Work on BEFORE_CLEAR.", "/clear", "Work on AFTER_CLEAR."})
        box.say(quest, words);
    QVERIFY(eventually([&] { return box.screen(quest).contains("Got: Work on AFTER_CLEAR"); }));
    QCOMPARE(box.ok({"quest", "show", quest}).json()["sessions"].toArray().size(), 2);
    CHECK_HAS(textOf(box.ok({"handoff", "send", quest, "--new"})["file"]), "AFTER_CLEAR");
}

void TestDelivery::failuresLeaveNothing()
{
    const Sandbox box;
    const QString source = box.source();
    const auto refuses = [&](const QStringList &flags, const QString &cause) {
        const Ran ran = box.cli(QStringList{"handoff", "send", source, "--complete"} + flags);
        QCOMPARE(ran.exitCode, 1);
        CHECK_HAS(ran.err, cause);
        QVERIFY(box.handoffFiles().isEmpty());
        QCOMPARE(box.ok({"quest", "list", "--state", "active"}).json().toArray().size(), 1);
        QCOMPARE(must(box.db().number(
                     "SELECT (SELECT count(*) FROM quests) + (SELECT count(*) FROM handoffs)")),
                 1);
        QCOMPARE(box.git(box.project(), {"branch"}), "* main");
    };
    refuses({"--to", "99"}, "no quest 99");
    refuses({"--to", source}, "itself");
    refuses({"--new", "--active", "--type", "worktree"}, "“claude” was not found");
    box.useScriptedAgents();
    refuses({"--new", "--base", "nowhere"}, "nowhere");
    refuses({"--new", "--active", "--type", "worktree", "--model", "broken"}, "no such model");
    QVERIFY(eventually([&] { return box.tmux({"list-sessions"}).exitCode != 0; }));
    box.link("tmux", {});
    refuses({"--new", "--active"}, "“tmux” was not found");
    must(writeFile(box.path("source.jsonl"), {}));
    refuses({"--new"}, "empty");
    QFile::remove(box.path("source.jsonl"));
    refuses({"--new"}, "has been deleted");
    QCOMPARE(box.cli({"handoff", "send", source}).exitCode, 2);
}

void TestDelivery::deletedTranscriptUsesTheNote()
{
    const Sandbox box;
    const QString source = box.source();
    box.ok({"note", source});
    QFile::remove(box.path("source.jsonl"));
    const Ran sent = box.ok({"handoff", "send", source, "--new"});
    CHECK_HAS(sent.err, "note is used");
    CHECK_HAS(textOf(sent["file"]), "Never edit the nginx config.");
}

void TestDelivery::pruningSparesWhatIsNeeded()
{
    const Sandbox box;
    const QString source = box.source();
    const Ran waiting = box.ok({"handoff", "send", source, "--new"});
    const Ran done = box.ok({"handoff", "send", source, "--new", "--description", "Mine."});
    box.ok({"quest", "complete", done["target"]});
    const QString note = box.ok({"handoff", "list", "--all"}).json()[1]["file"].toString();
    const QString foreign = box.installation().home.handoffs() + "/mine.md";
    must(writeFile(foreign, "mine"));
    for (const QString &file : {waiting["file"], done["file"], note, foreign})
        backdate(file, 40);
    const auto pruned = [&](const char *retention) {
        box.ok({"config", "set", "storage.retention", retention});
        return box.ok({"prune"}).json()["removed"].toVariant().toStringList();
    };
    QCOMPARE(pruned("never") + pruned("90"), QStringList());
    QCOMPARE(pruned("30"), QStringList(done["file"]));
    QCOMPARE(box.description(done["target"]), "Mine.");
    box.ok({"quest", "complete", source});
    QCOMPARE(pruned("7"), QStringList(note));
}

void TestDelivery::exportedHandoffBecomesABacklogQuest()
{
    const Sandbox box;
    const QString file = box.path("for you.md");
    box.ok({"handoff", "export", box.ok({"handoff", "send", box.source(), "--new"})["id"], file});
    must(writeFile(file, "\xef\xbb\xbf" + must(readFile(file)).replace("\n", "\r\n")
                             + "API_TOKEN=hunter2Xy9Lmq4Zt"));
    const Ran imported = box.ok({"handoff", "import", file}, box.project("theirs"));
    QCOMPARE(box.stored(imported["target"]).state, QuestState::Backlog);
    CHECK_HAS(box.description(imported["target"]), imported["file"]);
    CHECK_LACKS(textOf(imported["file"]), "hunter2");
    CHECK_HAS(box.ok({"primer", imported["target"]})["text"], "Never edit the nginx config.");
    for (const QByteArray &content : {QByteArray("shopping list"), QByteArray(megabyte + 1, 'x')}) {
        must(writeFile(file, content));
        QCOMPARE(box.cli({"handoff", "import", file}, box.project()).exitCode, 1);
    }
}

void TestDelivery::homeIsPrivateHoweverLongItsPath()
{
    const Sandbox box("it's #{a} $(long); " + QString("home").repeated(25));
    QCOMPARE(box.ok({"handoff", "send", box.source(), "--to", liveTarget(box)})["delivery"],
             "confirmed");
    for (QDirIterator files(box.installation().home.root(),
                            QDir::AllEntries | QDir::NoDotDot | QDir::NoSymLinks,
                            QDirIterator::Subdirectories);
         files.hasNext();)
        QVERIFY2(!(files.nextFileInfo().permissions() & (QFile::ReadGroup | QFile::ReadOther)),
                 qPrintable(files.filePath()));
}

void TestDelivery::inputBoxes_data()
{
    QTest::addColumn<QString>("rows");
    QTest::addColumn<QPoint>("cursor");
    QTest::addColumn<bool>("empty");
    QTest::newRow("empty") << "❯ \x1b[7m \x1b[0m" << QPoint(2, 1) << true;
    QTest::newRow("a hint") << "❯ \x1b[7mT\x1b[0;2mry this\x1b[0m" << QPoint(2, 1) << true;
    QTest::newRow("a grey hint") << "❯ \x1b[38;5;246mTry this\x1b[39m" << QPoint(2, 1) << true;
    QTest::newRow("cursor before a draft") << "❯ \x1b[7mh\x1b[0mello" << QPoint(2, 1) << false;
    QTest::newRow("cursor on its only letter") << "❯ \x1b[7mh\x1b[0m" << QPoint(2, 1) << false;
    QTest::newRow("a draft in colour 2") << "❯ \x1b[38;5;2mhello" << QPoint(2, 1) << false;
    QTest::newRow("spaces") << "❯    " << QPoint(5, 1) << false;
    QTest::newRow("a draft below") << "❯ \n\n  more" << QPoint(2, 1) << false;
    QTest::newRow("a draft above") << "❯ one\n  " << QPoint(2, 2) << false;
    QTest::newRow("shell mode") << "! " << QPoint(2, 1) << false;
    QTest::newRow("cursor elsewhere") << "❯ " << QPoint(0, 2) << false;
}

void TestDelivery::inputBoxes()
{
    QFETCH(const QString, rows);
    QFETCH(const QPoint, cursor);
    QFETCH(const bool, empty);
    QCOMPARE(findInputBox(Screen::parse("─────\n" + rows + "\n─────", cursor, 80), "❯!")
                 .value_or(InputBox())
                 .isEmpty,
             empty);
}

void TestDelivery::geminiTakesNoInputUntilItHasResumed()
{
    const auto takesInput = [](const QString &above, int quietSeconds) {
        const QString rows = above + "\n▄▄▄▄\n >   Type your message or @path/to/file\n▀▀▀▀";
        const Probe probe{.title = "◇  Ready",
                          .screen = Screen::parse(rows, {}, 80),
                          .isQuiet = quietSeconds > 2,
                          .configFolder = "/nowhere"};
        return must(findAgent("gemini"))->report(probe).input.has_value();
    };
    const QString restart = "✦ Done.\n Gemini CLI is restarting to apply the trust changes...";
    QVERIFY(takesInput("✦ Done.", 0));
    QVERIFY(!takesInput("Tips for getting started:", 0));
    QVERIFY(takesInput("Tips for getting started:", 5));
    QVERIFY(!takesInput(restart, 5));
    QVERIFY(takesInput(restart + "\n✦ Done.", 0));
}

QTEST_GUILESS_MAIN(TestDelivery)
#include "tst_delivery.moc"
