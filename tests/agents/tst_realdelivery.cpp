#include "agents/bridge.h"
#include "base/platform.h"
#include "session/tap.h"
#include "session/tmux.h"
#include "support/realagents.h"

#include <QDirIterator>

using namespace sq;
using namespace sq::test;

/// Notes to the real agents. The proof of a delivery is the text in the agent's request.
class TestRealDelivery : public QObject
{
    Q_OBJECT

private slots:
    void everyPairDelivers();
    void heldWhileInTheWay_data() { addAgentRows(); }
    void heldWhileInTheWay();
    void heldAtTheTrustDialog_data() { addAgentRows(); }
    void heldAtTheTrustDialog();
    void launchAndResumeCarryHandoffs_data() { addAgentRows(); }
    void launchAndResumeCarryHandoffs();
    void manyInARow_data() { addAgentRows(); }
    void manyInARow();
    void ownWordsArriveWhole_data() { addAgentRows(); }
    void recordScreens_data() { addAgentRows(); }
    void ownWordsArriveWhole();
    void recordScreens();
};

namespace {

Ran send(const RealAgents &box, const QString &source, const QString &target, const QString &focus,
         int wait = 40)
{
    return box.ok({"handoff", "send", source, "--to", target, "--focus", focus, "--wait",
                   QString::number(wait)});
}

void pressAll(const RealAgents &box, const QString &quest, const QStringList &keys)
{
    for (const QString &key : keys) {
        QTest::qWait(300);
        box.press(quest, key);
    }
}

/// How many of the user's messages in the agent's latest request are this note.
qsizetype timesSent(const RealAgents &box, const Ran &sent)
{
    const QString name = QRegularExpression::escape('/' + QFileInfo(sent["file"]).fileName());
    const QStringList turns = box.model.turns();
    return turns.value(turns.size() - 1)
        .count(QRegularExpression(name + R"((\\")? from another session)"));
}

bool arrivesOnce(const RealAgents &box, const QString &target, const Ran &sent)
{
    const bool arrived =
        eventually(
            [&] { return box.delivery(sent["id"]) == "confirmed" && timesSent(box, sent) > 0; })
        && box.becomes(target, "idle");
    if (!arrived)
        qWarning("%s\n%s", qPrintable(box.cli({"handoff", "list", "--json"}).out),
                 qPrintable(box.screen(target)));
    return arrived && timesSent(box, sent) == 1;
}

bool staysHeld(const RealAgents &box, const Ran &sent)
{
    QTest::qWait(1500);
    return sent["delivery"] == "held" && box.delivery(sent["id"]) == "held";
}

/// Saves what tst_agents needs to show the agent's reader this screen again.
void record(const RealAgents &box, const QString &quest, const QString &scene)
{
    QTest::qWait(1000);
    const Session session = must(box.store().get<Session>(box.stored(quest).session));
    const Pane pane = *must(Tmux(box.installation()).look(session.quest));
    const QString pid = QString::number(pane.pid);
    QJsonObject files;
    for (QDirIterator found(session.configFolder, {pid + ".json"}, QDir::Files,
                            QDirIterator::Subdirectories);
         found.hasNext();) {
        const QString path = found.next();
        files[QDir(session.configFolder).relativeFilePath(path).replace(pid, "%1")] =
            textOf(path).remove(QSysInfo::machineUniqueId());
    }
    // A list of open sessions, and the locks that say which process has one.
    if (const Result<QString> open = readText(session.configFolder + "/open-sessions-state.json"))
        files["open-sessions-state.json"] = *open;
    for (const qint64 process : platform::processTree(pane.pid)) {
        const QString lock = "session-state/" + session.resumeId + "/inuse.%1.lock";
        if (QFile::exists(session.configFolder + '/' + lock.arg(process)))
            files[lock] = "";
    }
    const Home home = box.installation().home;
    const QString bridge = bridgeFolder(home.runFolder(session.quest), pid);
    if (const Result<QByteArray> told = readFile(bridge + "/state.json"))
        files["bridge-%1/state.json"] =
            QString::fromUtf8(*told)
                .replace(QRegularExpression(R"("pid":\d+)"), R"("pid":99999999)")
                .remove(box.path({}));
    const QStringList rows = box.tmux({"capture-pane", "-p", "-e", "-t", pane.id}).out.split('\n');
    const QJsonObject seen{
        {"rows", QJsonArray::fromStringList(rows)},
        {"cursor", QJsonArray{pane.screen.cursor.x(), pane.screen.cursor.y()}},
        {"columns", pane.screen.columns},
        {"title", pane.title.startsWith(QSysInfo::machineHostName()) ? "" : pane.title},
        {"announced", announcedState(home.runFolder(session.quest), pane.pid)},
        {"files", files}};
    const QString folder = recorded(session.agent + "/screens/");
    must(writeFile(folder + scene + ".json", QJsonDocument(seen).toJson()));
    if (scene == "idle")
        must(writeFile(folder + "transcript-path.txt",
                       QDir(session.configFolder).relativeFilePath(session.transcript).toUtf8()
                           + '\n'));
}

} // namespace

void TestRealDelivery::everyPairDelivers()
{
    RealAgents box("side quest");
    const QStringList agents = runnableAgents();
    QHash<QString, QString> sources;
    for (const QString &agent : agents) {
        sources[agent] =
            box.started(agent, "Port the parser, and keep GOAL_OF_" + agent + " in mind.");
        box.ok({"quest", "stop", sources[agent]});
    }
    for (const QString &to : agents) {
        const QString target = box.started(to, "Wait for news.");
        for (const QString &from : agents) {
            const QString focus = "FROM_" + from + "_TO_" + to;
            // On a loaded machine an agent can turn busy once more, and the note is held till then.
            const Ran sent = send(box, sources[from], target, focus);
            CHECK_HAS(textOf(sent["file"]), "GOAL_OF_" + from);
            QVERIFY(arrivesOnce(box, target, sent));
            QVERIFY2(!box.model.firstWith(focus).isEmpty(), qPrintable(focus + box.screen(target)));
        }
        box.ok({"quest", "stop", target});
    }
}

void TestRealDelivery::heldWhileInTheWay()
{
    FETCH_AGENT();
    RealAgents box;
    const QString source = box.source();
    const QString target = box.started(agent, "Wait for news.");

    box.say(target, "Think about RUN_SLOW for a while.");
    QVERIFY(eventually([&] { return !box.model.firstWith("RUN_SLOW").isEmpty(); }));
    Ran sent = send(box, source, target, "while busy", 0);
    QVERIFY(staysHeld(box, sent));
    box.model.release();
    QVERIFY(arrivesOnce(box, target, sent));

    box.type(target, "half a thought");
    sent = send(box, source, target, "with a draft", 0);
    QVERIFY(staysHeld(box, sent));
    box.press(target, "Home");
    QVERIFY(staysHeld(box, sent));
    CHECK_HAS(box.screen(target), "half a thought");
    box.press(target, "Enter");
    QVERIFY(arrivesOnce(box, target, sent));
    QVERIFY(!box.model.firstWith(R"(half a thought")").isEmpty()
            || !box.model.firstWith(R"(half a thought\n)").isEmpty());

    const QStringList refuseKeys = AgentSetup::of(agent).refuseKeys;
    if (refuseKeys.isEmpty())
        return;
    box.say(target, "Please RUN_TOOL now.");
    QVERIFY(box.becomes(target, "waiting"));
    sent = send(box, source, target, "at a permission prompt", 0);
    QVERIFY(staysHeld(box, sent));
    box.press(target, "Down");
    box.press(target, "Up");
    QVERIFY(staysHeld(box, sent));
    QCOMPARE(box.activity(target), "waiting");
    pressAll(box, target, refuseKeys);
    QVERIFY(arrivesOnce(box, target, sent));
    QVERIFY(!QFile::exists(box.project() + "/approved.txt"));
}

void TestRealDelivery::heldAtTheTrustDialog()
{
    FETCH_AGENT();
    const QStringList trustKeys = AgentSetup::of(agent).trustKeys;
    if (trustKeys.isEmpty())
        QSKIP("It has no such dialog.");
    const RealAgents box;
    const QString source = box.source();
    const QString target = box.ok(
        QStringList{"quest", "create", "--title", "New place", "--description", "Look around."}
            + RealAgents::flags(agent),
        box.project("stranger"))["id"];
    QVERIFY(eventually([&] { return box.screen(target).contains("trust", Qt::CaseInsensitive); }));
    // Gemini sends its launch prompt even now.
    QVERIFY(agent != "gemini" || eventually([&] { return !box.model.turns().isEmpty(); }));
    QTest::qWait(1000);
    QVERIFY(box.becomes(target, "waiting"));
    const Ran sent = send(box, source, target, "at the trust dialog", 0);
    QVERIFY(staysHeld(box, sent));
    QCOMPARE(box.activity(target), "waiting");
    pressAll(box, target, trustKeys);
    QVERIFY(arrivesOnce(box, target, sent));
}

void TestRealDelivery::launchAndResumeCarryHandoffs()
{
    FETCH_AGENT();
    const RealAgents box;
    const QString source = box.source();
    const Ran first = box.ok(QStringList{"handoff", "send", source, "--new", "--description",
                                         "-v then do FIRST_TASK", "--focus", "AT_LAUNCH", "--wait",
                                         "90", "--complete"}
                             + RealAgents::flags(agent));
    const QString target = first["target"];
    QVERIFY(arrivesOnce(box, target, first));
    CHECK_HAS(box.model.firstWith("FIRST_TASK"), "AT_LAUNCH");
    QCOMPARE(box.stored(source).state, QuestState::Completed);

    box.ok({"quest", "stop", target});
    const Ran second = send(box, source, target, "AT_RESUME");
    QCOMPARE(second["delivery"], "stored");
    QVERIFY(eventually([&] { return box.cli({"quest", "start", target}).exitCode == 0; }, 15));
    QVERIFY(arrivesOnce(box, target, second));
    CHECK_HAS(box.model.firstWith("AT_RESUME"), "FIRST_TASK");
    QCOMPARE(timesSent(box, first), 1);
    QCOMPARE(box.ok({"quest", "show", target}).json()["sessions"].toArray().size(), 1);

    const AgentSetup setup = AgentSetup::of(agent);
    box.say(target, setup.newSession);
    QVERIFY(setup.newSessionKeys.isEmpty() || box.becomes(target, "waiting"));
    pressAll(box, target, setup.newSessionKeys);
    QTest::qWait(2500);
    box.say(target, "Now for SOMETHING_ELSE entirely.");
    QVERIFY2(eventually([&] {
                 return box.ok({"quest", "show", target}).json()["sessions"][1]["turns"].toInt()
                        > 0;
             }),
             qPrintable(box.screen(target)));
    CHECK_HAS(textOf(send(box, target, box.quest("Later"), {})["file"]), "SOMETHING_ELSE");
}

void TestRealDelivery::manyInARow()
{
    FETCH_AGENT();
    const int count = qEnvironmentVariableIntValue("DELIVERIES");
    if (count == 0)
        QSKIP("Set DELIVERIES for the long run.");
    RealAgents box;
    const QString source = box.source();
    const QString target = box.started(agent, "Wait for news.");
    for (int number = 1; number <= count; ++number)
        QVERIFY2(arrivesOnce(box, target, send(box, source, target, QString::number(number))),
                 qPrintable(QString::number(number)));
    qInfo("%s: %d of %d", qPrintable(agent), count, count);
}

void TestRealDelivery::ownWordsArriveWhole()
{
    FETCH_AGENT();
    RealAgents box;
    const QString target = box.started(agent, "Wait for news.");
    const QString lines = QString("a line of a review\n").repeated(30);
    const QString words = QString("some words, ").repeated(55);
    const QList<std::pair<QString, QString>> texts{{"Go on, 请继续 ", "SHORT"},
                                                   {"!touch approved.txt ", "SHELL"},
                                                   {"/model ", "SLASH"},
                                                   {"One\n\ttwo\n", "LINES"},
                                                   {lines, "MANY"},
                                                   {words, "WRAPPED"},
                                                   {words.repeated(70), "HUGE"},
                                                   {"See ", "AT @READ"},
                                                   {"", "SLASHED\\"}};
    for (const auto &[start, mark] : texts) {
        box.ok({"quest", "say", target, start + "END_" + mark, "--wait", "0"});
        const QString proof = "END_" + mark.section(QRegularExpression("\\W"), 0, 0);
        const auto hasArrived = [&] {
            return !box.model.firstWith(proof).isEmpty()
                   && box.cli({"quest", "why", target}).out.contains("No message is waiting");
        };
        const bool arrived = eventually(hasArrived);
        if (!arrived)
            qWarning("%s\n%s", qPrintable(box.cli({"quest", "why", target}).out),
                     qPrintable(
                         box.screen(target).replace(QRegularExpression(" +\n"), "\n").right(2000)));
        QVERIFY2(arrived, qPrintable(mark));
        QVERIFY(box.becomes(target, "idle"));
    }
    QCOMPARE(box.model.firstWith("END_HUGE").count("some words,"), 55 * 71);
    QVERIFY(!QFile::exists(box.project() + "/approved.txt"));

    // Even Send It Now answers no dialog.
    if (AgentSetup::of(agent).trustKeys.isEmpty())
        return;
    const QString stranger =
        box.ok(QStringList{"quest", "create", "--title", "New place"} + RealAgents::flags(agent),
               box.project("stranger"))["id"];
    QVERIFY(eventually([&] { return box.screen(stranger).contains("trust", Qt::CaseInsensitive); })
            && box.becomes(stranger, "waiting"));
    const Ran held = box.ok({"quest", "say", stranger, "1 yes", "--wait", "0"});
    QCOMPARE(box.cli({"message", "resend", held["id"], "--now"}).exitCode, 1);
    QCOMPARE(box.activity(stranger), "waiting");
    QVERIFY(box.screen(stranger).contains("trust", Qt::CaseInsensitive));
}

void TestRealDelivery::recordScreens()
{
    FETCH_AGENT();
    if (qEnvironmentVariableIsEmpty("RECORD_SCREENS"))
        QSKIP("Set RECORD_SCREENS to write tests/data/<agent>/screens anew.");
    RealAgents box;
    const QString quest = box.started(agent, "Wait for news.");
    record(box, quest, "idle");
    box.type(quest, "half a thought");
    record(box, quest, "draft");
    box.say(quest, " about RUN_SLOW");
    QVERIFY(eventually([&] { return !box.model.firstWith("RUN_SLOW").isEmpty(); }));
    record(box, quest, "busy");
    box.model.release();
    QVERIFY(box.becomes(quest, "idle"));
    const AgentSetup setup = AgentSetup::of(agent);
    box.say(quest, setup.picker);
    record(box, quest, "picker");
    box.press(quest, "Escape");
    QVERIFY(box.becomes(quest, "idle"));
    if (!setup.refuseKeys.isEmpty()) {
        box.say(quest, "Please RUN_TOOL now.");
        QVERIFY(box.becomes(quest, "waiting"));
        record(box, quest, "permission");
    }
    if (setup.trustKeys.isEmpty())
        return;
    const QString stranger =
        box.ok(QStringList{"quest", "create", "--title", "New place"} + RealAgents::flags(agent),
               box.project("stranger"))["id"];
    QVERIFY(
        eventually([&] { return box.screen(stranger).contains("trust", Qt::CaseInsensitive); }));
    record(box, stranger, "trust");
}

QTEST_GUILESS_MAIN(TestRealDelivery)
#include "tst_realdelivery.moc"
