#include "base/process.h"
#include "handoff/courier.h"
#include "support/faults.h"
#include "support/models.h"
#include "support/sandbox.h"

#include <QDirIterator>
#include <QRandomGenerator>

#include <csignal>

using namespace sq;
using namespace sq::test;

/// Kills and full disks at every step. Afterwards the state is the old one or the new one.
/// FAULT_STRIDE=1 tries each step, where the default leaves gaps; SOAK=1000 is the long run.
class TestFaults : public QObject
{
    Q_OBJECT

private slots:
    void handoffToANewQuest_data() { faults(); }
    void handoffToANewQuest();
    void handoffToALiveAgent();
    void cycle();
    void fold_data() { faults(); }
    void fold();
    void firstStart_data() { faults(); }
    void firstStart();
    void migration_data() { faults(); }
    void migration();
    void pruning();
    void limitsHoldUnderACap_data();
    void limitsHoldUnderACap();
    void lockedDatabaseChangesNothing();
    void unwritableFolderChangesNothing();
    void killedAgentOrTmuxKeepsTheMessage();
    void homeOfTheFirstReleaseOpensWhole();
    void whatFormat2AddedOpensWhole();

private:
    static void faults();

    int m_stride = qEnvironmentVariableIntValue("FAULT_STRIDE");
    int m_soak = qEnvironmentVariableIntValue("SOAK");
};

namespace {

/// Returns whether the command got to its end unharmed.
bool survives(const Sandbox &box, const QStringList &arguments, int step, bool fullDisk = false,
              const QString &program = "sidequest-cli")
{
    const Command command{
        .program = builtProgram(program), .arguments = arguments, .directory = box.path("app")};
    const Finished finished = runWithFault(command, step, fullDisk);
    if (fullDisk && finished.exitCode != 0
        && (finished.exitCode != 1 || !finished.errors.contains("sidequest-cli: ")))
        qFatal("A full disk at step %d was not reported: %s", step, qPrintable(finished.errors));
    return finished.exitCode == 0;
}

/// What is wrong with the stored state once a later command has picked things up.
QString damage(const Sandbox &box)
{
    box.ok({"handoff", "list"});
    const auto count = [&](const char *sql) { return must(box.db().number(sql)); };
    if (!eventually([&] {
            return count(
                       "SELECT (SELECT count(*) FROM cycles) + count(*) FROM handoffs WHERE delivery = 'held' OR hold = 'pasted' OR completes_source AND delivery != 'typed'")
                   == 0;
        }))
        return "work is left unfinished: " + box.cli({"quest", "list"}).out.simplified();
    for (const Handoff &handoff : must(box.db().select<Handoff>("WHERE kind != 'written'"))) {
        if (!textOf(handoff.file).contains("### Open threads"))
            return "missing or half: " + handoff.file;
        if (handoff.delivery == Delivery::Stored
            && !box.description(QString::number(handoff.target)).contains(handoff.file))
            return "not in its description: " + handoff.file;
    }
    for (QDirIterator files(box.installation().home.handoffs(), {"*.md"}, QDir::Files,
                            QDirIterator::Subdirectories);
         files.hasNext();) {
        if (!textOf(files.next()).contains("### Open threads"))
            return "half a file: " + files.filePath();
    }
    if (count(
            "SELECT count(*) FROM quests WHERE id NOT IN (SELECT id FROM briefs) OR title = 'Heir' AND id NOT IN (SELECT target FROM handoffs)")
        > 0)
        return "a half-made quest";
    const auto noNoteRuns = [&] { return !box.ok({"quest", "list"}).out.contains("\"running\""); };
    return eventually(noNoteRuns) ? "" : "a note is running for ever";
}

} // namespace

void TestFaults::faults()
{
    QTest::addColumn<bool>("fullDisk");
    QTest::newRow("killed") << false;
    QTest::newRow("disk full") << true;
}

void TestFaults::handoffToANewQuest()
{
    QFETCH(const bool, fullDisk);
    const Sandbox box;
    const QString source = box.source();
    const auto sent = [&] {
        return must(box.db().number("SELECT count(*) FROM handoffs WHERE kind = 'sent'"));
    };
    for (int step = 1, done = 0; !done; step += m_stride > 0 ? m_stride : 5) {
        const qint64 before = sent();
        done =
            int(survives(box, {"handoff", "send", source, "--new", "--title", "Heir", "--complete"},
                         step, fullDisk));
        QCOMPARE(damage(box), "");
        QCOMPARE(box.stored(source).state == QuestState::Completed, sent() > before);
        box.cli({"quest", "restore", source});
    }
    QVERIFY(sent() > 0);
}

void TestFaults::handoffToALiveAgent()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString source = box.source();
    const QString target = box.quest("Target", {"--active"});
    QRandomGenerator random(1);
    int killed = 0;
    for (int round = 0; round < (m_soak > 0 ? m_soak : 20); ++round) {
        killed += survives(box, {"handoff", "send", source, "--to", target}, random.bounded(1, 220))
                      ? 0
                      : 1;
        const QString found = damage(box);
        QVERIFY2(found.isEmpty(), qPrintable(found + '\n' + box.screen(target)));
    }
    QVERIFY(killed > 0);

    const auto timesTold = [&](const Handoff &handoff) {
        return std::ranges::count_if(box.agentLog(target, "prompt"), [&](const QJsonValue &prompt) {
            return prompt.toString().contains(handoff.file);
        });
    };
    QTest::qWait(1000);
    int resent = 0;
    for (const Handoff &handoff : must(box.db().select<Handoff>("WHERE kind = 'sent'"))) {
        // A kill between a step's record and the step leaves it typed, for the user to send again.
        if (handoff.delivery == Delivery::Typed && timesTold(handoff) == 0 && ++resent)
            box.ok({"handoff", "resend", QString::number(handoff.id)});
        QVERIFY2(eventually([&] { return timesTold(handoff) == 1; }),
                 qPrintable(handoff.file + box.screen(target)));
    }
    qInfo("%d killed, %d sent again", killed, resent);
}

void TestFaults::cycle()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString quest = box.quest(
        "Long", {"--active", "--model", "model-0", "--description", "Never skip the tests."});
    for (int step = 1, done = 0; !done; step += m_stride > 0 ? m_stride : 37) {
        QVERIFY(box.becomes(quest, "idle"));
        done = int(survives(box, {"cycle", quest, "--model", QString("model-%1").arg(step)}, step));
        QCOMPARE(damage(box), "");
        QVERIFY(box.becomes(quest, "idle"));
        QCOMPARE(box.tmux({"list-panes", "-a"}).out.count('\n'), 1);
        const QJsonArray running = box.agentLog(quest, "launch").last()["arguments"].toArray();
        QVERIFY2(running.contains(box.stored(quest).model), qPrintable(QString::number(step)));
    }
    CHECK_HAS(box.agentLog(quest, "primer").last().toString(), "Never skip the tests.");
}

void TestFaults::fold()
{
    QFETCH(const bool, fullDisk);
    const Sandbox box;
    const QString context = box.project() + "/.context";
    const QStringList write{"handover", "write", "T", "--summary", "Did it.", "--next", "Go on."};
    for (int step = 1, done = 0; !done; step += m_stride > 0 ? m_stride : 3) {
        QDir(context).removeRecursively();
        must(writeFile(context + "/kb/index.md", {}));
        must(writeFile(
            context + "/ingest/closeouts/a-closeout.md",
            "---\nsha: a\nbranch: b\nmode: ask\ngenerated-at: 2020-01-01T00:00:00Z\n---\n"));
        done = int(survives(box, write, step, fullDisk));
        box.ok(write, box.project());
        QString all;
        for (const QFileInfo &file : QDir(context + "/handovers").entryInfoList({"*.md"}))
            all += textOf(file.filePath());
        QCOMPARE(all.count("a-closeout.md"), 1);
        QVERIFY(QFile::exists(context + "/archive/closeouts/a-closeout.md")
                && !QFile::exists(context + "/ingest/closeouts/a-closeout.md"));
    }
}

void TestFaults::firstStart()
{
    QFETCH(const bool, fullDisk);
    const Sandbox box;
    must(makePrivateFolder(box.path("app")));
    for (int step = 1, done = 0; !done; step += m_stride > 0 ? m_stride : 4) {
        QDir(box.installation().home.root()).removeRecursively();
        done = int(survives(box, {"project", "list"}, step, fullDisk));
        QCOMPARE(box.ok({"project", "add", box.path("app")})["id"], "1");
    }
}

void TestFaults::migration()
{
    QFETCH(const bool, fullDisk);
    const Sandbox box;
    must(makePrivateFolder(box.path("app")));
    const Home home = box.installation().home;
    const QByteArray released = must(readFile(recorded("home-0.1/sidequest.db")));
    const auto questsIn = [](const QString &file, const QString &program) {
        Command command{.program = builtProgram(program), .arguments = {"quest", "list"}};
        command.environment.insert("SIDEQUEST_HOME", QFileInfo(file).path());
        return must(run(command)).output;
    };
    must(writeFile(home.database(), released));
    const QByteArray quests = questsIn(home.database(), "sidequest-cli");
    CHECK_HAS(quests, "Every field");
    for (int step = 1, done = 0; !done; step += m_stride > 0 ? m_stride : 4) {
        for (const QString &folder : {home.root(), box.path("restored")})
            QDir(folder).removeRecursively();
        must(writeFile(home.database(), released));
        done = int(survives(box, {"project", "list"}, step, fullDisk, "next-release"));
        QCOMPARE(questsIn(home.database(), "next-release"), quests);
        CHECK_HAS(box.cli({"quest", "list"}).err, "newer version");
        must(writeFile(box.path("restored/sidequest.db"),
                       must(readFile(home.database() + ".v1.backup"))));
        QCOMPARE(questsIn(box.path("restored/sidequest.db"), "sidequest-cli"), quests);
    }
}

void TestFaults::pruning()
{
    const Sandbox box;
    const QString source = box.source();
    for (int step = 1, done = 0; !done; step += m_stride > 0 ? m_stride : 4) {
        const Ran sent = box.ok({"handoff", "send", source, "--new"});
        box.ok({"quest", "complete", sent["target"]});
        backdate(sent["file"], 40);
        must(box.store().update(Handoff{.id = sent["id"].toLongLong(), .created = 1},
                                &Handoff::created));
        done = int(survives(box, {"prune"}, step));
        box.ok({"prune"});
        QCOMPARE(box.description(sent["target"]), "");
        QVERIFY(box.handoffFiles().isEmpty()
                && box.ok({"handoff", "list"}).json().toArray().isEmpty());
    }
}

void TestFaults::limitsHoldUnderACap_data()
{
    QTest::addColumn<QString>("command");
    QTest::addColumn<QString>("limit");
    QTest::newRow("transcript") << "summarize ../huge" << "8 GB";
    QTest::newRow("endless prompt") << "quest create --title T --description -" << "1 MB";
    QTest::newRow("attachment") << "quest create --title T --attach ../huge" << "100 MB";
    QTest::newRow("imported handoff") << "handoff import ../huge" << "1 MB";
    QTest::newRow("endless imported handoff") << "handoff import /dev/stdin" << "1 MB";
    QTest::newRow("endless journal entry") << "journal write T --body -" << "1 MB";
    QTest::newRow("model's answer") << "handoff send 1 --new" << "1 MB";
}

void TestFaults::limitsHoldUnderACap()
{
    QFETCH(const QString, command);
    QFETCH(const QString, limit);
    const Sandbox box;
    box.source();
    const Server server([](const Request &request) {
        return Response{
            .body =
                "data: " + QByteArray(request.path.contains("messages") ? 100 * megabyte : 0, 'x')};
    });
    useApi(server);
    must(writeFile(box.path("huge"), {}));
    QVERIFY(QFile::resize(box.path("huge"), 20'000 * megabyte));
    const Ran ran = box.capped(command.split(' '), "/dev/zero");
    QCOMPARE(ran.exitCode, 1);
    CHECK_HAS(ran.err, limit);
    QCOMPARE(box.ok({"quest", "list"}).json().toArray().size(), 1);
}

void TestFaults::lockedDatabaseChangesNothing()
{
    const Sandbox box;
    const QString source = box.source();
    const Context hasty = must(Context::open(box.installation(), {}, 50));
    const HandoffRequest request{
        .source = source.toLongLong(),
        .newQuest = must(successorDraft(hasty, source.toLongLong(), box.stored(source).project)),
        .completesSource = true};
    const HandoffDraft draft = must(draftHandoff(hasty, request));
    must(box.db().run("BEGIN EXCLUSIVE"));
    CHECK_HAS(errorOf(sendHandoff(hasty, request, draft)), "database is locked");
    must(box.db().run("ROLLBACK"));
    QVERIFY(box.handoffFiles().isEmpty());
    QCOMPARE(box.stored(source).state, QuestState::Active);
}

void TestFaults::unwritableFolderChangesNothing()
{
    const Sandbox box;
    const QString source = box.source();
    // Unlike a folder's mode, this also stops root.
    QVERIFY(QFile::link("/proc/self/fdinfo", box.installation().home.handoffs()));
    CHECK_HAS(box.cli({"handoff", "send", source, "--new", "--title", "Heir", "--complete"}).err,
              box.installation().home.handoffs());
    QCOMPARE(box.ok({"quest", "list", "--state", "active"}).json(),
             box.ok({"quest", "list"}).json());
}

void TestFaults::killedAgentOrTmuxKeepsTheMessage()
{
    const Sandbox box;
    box.useScriptedAgents();
    const QString source = box.source();
    for (const char *victim : {"#{pane_pid}", "#{pid}"}) {
        const QString target = box.quest("Target", {"--active", "--description", "Stay BUSY."});
        const Ran sent = box.ok({"handoff", "send", source, "--to", target, "--wait", "0"});
        QCOMPARE(sent["delivery"], "held");
        const int pid =
            box.tmux({"display-message", "-p", "-t", "=quest-" + target + ':', victim}).out.toInt();
        QVERIFY(pid > 1 && ::kill(pid, SIGKILL) == 0);
        QCOMPARE(damage(box), "");
        QCOMPARE(box.delivery(sent["id"]), "stored");
    }
}

void TestFaults::homeOfTheFirstReleaseOpensWhole()
{
    const Sandbox box;
    const QString stored = recorded("home-0.1");
    const QString root = box.installation().home.root();
    for (QDirIterator files(stored, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString file = files.next();
        must(writeFile(root + file.mid(stored.size()), must(readFile(file))));
    }
    const QJsonValue quest = box.ok({"quest", "show", "3"}).json();
    QCOMPARE(quest["title"].toString() + quest["account"].toString()
                 + quest["supervisor"].toString() + quest["effort"].toString(),
             "Every fieldspareNighthigh");
    QCOMPARE(quest["budget"].toInt(), 5000);
    QCOMPARE(textOf(quest["attachments"][0].toString()), "notes\n");
    QCOMPARE(box.ok({"quest", "show", "1"}).json()["sessions"][0]["note"].toString(), "current");
    QCOMPARE(box.ok({"handoff", "show", "1"})["delivery"], "stored");
    CHECK_HAS(box.ok({"primer", "2"})["text"], "never retry a 4xx response");
    QCOMPARE(box.ok({"search", "webhooks"}).json().toArray().size(), 3);
    QCOMPARE(box.ok({"config", "get", "storage.retention"})["value"], "never");
}

void TestFaults::whatFormat2AddedOpensWhole()
{
    const Sandbox box;
    must(writeFile(box.installation().home.database(),
                   must(readFile(recorded("home-format-2/sidequest.db")))));
    const QList<Message> outbox = must(box.store().outbox(2));
    QCOMPARE(outbox.size(), 2);
    QCOMPARE(outbox[0].text, "Keep the old endpoint too.");
    QVERIFY(outbox[0].delivery == Delivery::Stored && outbox[1].delivery == Delivery::Stored
            && !outbox[1].isText);
    QVERIFY(must(box.store().find<KeptEnvironment>(2))
                ->variables.contains("CLAUDE_CONFIG_DIR=/home/user/work"));
}

QTEST_GUILESS_MAIN(TestFaults)
#include "tst_faults.moc"
