#include "agents/bridge.h"
#include "base/process.h"
#include "digest/window.h"
#include "session/observation.h"
#include "support/dumps.h"
#include "support/realagents.h"
#include "transcript/discovery.h"
#include "transcript/records.h"

#include <QBuffer>
#include <QDirIterator>

using namespace sq;
using namespace sq::test;

/// What every agent in agents.def must do, from what is recorded in tests/data/<id>. It needs no
/// installed agent.
class TestAgents : public QObject
{
    Q_OBJECT

private slots:
    void everyFolderIsRegistered();
    void describesItself_data();
    void describesItself();
    void readsItsTranscripts_data();
    void readsItsTranscripts();
    void knowsItsTools_data();
    void knowsItsTools();
    void findsItsTranscripts_data();
    void findsItsTranscripts();
    void readsItsScreens_data();
    void readsItsScreens();
    void launchesAsAsked_data();
    void launchesAsAsked();
    void anUnknownIdStaysUnknown();
    void aStoreNeedNotBeFiles();
};

namespace {

void eachAgent()
{
    QTest::addColumn<QString>("id");
    for (const QString &id : agentIds())
        QTest::newRow(qPrintable(id)) << id;
}

const Agent &currentAgent()
{
    QFETCH(const QString, id);
    return *must(findAgent(id));
}

/// What the agent makes of a screen that tst_realdelivery has recorded.
Report reportOf(const Agent &agent, const QString &scene)
{
    const QTemporaryDir folder;
    const QJsonObject seen =
        QJsonDocument::fromJson(
            must(readFile(recorded(agent.profile().id + "/screens/" + scene + ".json"))))
            .object();
    // No process has this id, so nothing of this machine is looked at.
    constexpr qint64 pid = 99'999'999;
    const QJsonObject files = seen["files"].toObject();
    for (const QString &name : files.keys())
        must(writeFile(folder.filePath(QString(name).replace("%1", QString::number(pid))),
                       files[name].toString().toUtf8()));
    const QPoint cursor(seen["cursor"][0].toInt(), seen["cursor"][1].toInt());
    const QString rows = seen["rows"].toVariant().toStringList().join('\n');
    return agent.report({.processes = {pid},
                         .bridge = bridgeFolder(folder.path(), QString::number(pid)),
                         .title = seen["title"].toString(),
                         .screen = Screen::parse(rows, cursor, seen["columns"].toInt()),
                         .isQuiet = true,
                         .announced = seen["announced"].toString(),
                         .configFolder = folder.path()});
}

/// A store with no file for a session, as a database is: `{"said": …}` for each prompt.
class RowsFormat final : public Format
{
public:
    explicit RowsFormat(const QByteArray &rows) : Format("rows", "Rows"), m_rows(rows) {}

    QStringList transcriptsIn(const QString &folder) const override
    {
        return {folder + "/store.db#1"};
    }
    bool claims(const QString &path) const override { return path.contains(".db#"); }
    bool isRewritten(const QString &) const override { return true; }
    Stamp stamp(const QString &) const override { return {true, m_rows.size()}; }
    std::unique_ptr<QIODevice> open(const QString &) const override
    {
        auto buffer = std::make_unique<QBuffer>();
        buffer->setData(m_rows);
        return buffer->open(QIODevice::ReadOnly) ? std::move(buffer) : nullptr;
    }
    void read(const Reading &reading) const override
    {
        json::fields(reading.root, [&](std::string_view, json::Value &value) {
            reading.say(Kind::Prompt, json::raw(value).text());
        });
        reading.record.recognised = true;
    }

private:
    const QByteArray &m_rows;
};

} // namespace

void TestAgents::everyFolderIsRegistered()
{
    QStringList ids = agentIds();
    ids.sort();
    QCOMPARE(
        ids,
        QDir(sourcePath("src/agents")).entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name));
}

void TestAgents::describesItself_data()
{
    eachAgent();
}

void TestAgents::describesItself()
{
    const Agent &agent = currentAgent();
    const AgentProfile &profile = agent.profile();
    QVERIFY(!profile.name.isEmpty() && !profile.install.isEmpty()
            && !profile.folderVariable.isEmpty() && profile.contextWindow > 0);
    const QString package = profile.install.section(' ', -1) + '@' + profile.testedVersion;
    CHECK_HAS(textOf(sourcePath("tests/agents/install.sh")), package);
    QVERIFY(!profile.marks.isEmpty() && QRegularExpression(profile.marks).isValid());
    QVERIFY(!profile.providerVariables.isEmpty() && !profile.keyVariables.isEmpty());
    QVERIFY(profile.providerVariables.filter(QRegularExpression("KEY|TOKEN|SECRET|PASS|HEADER"))
                .isEmpty());
    QVERIFY(agent.configFolder({}, "/home/user").startsWith("/home/user/"));
    QVERIFY(agent.configFolder("/chosen", "/home/user").startsWith("/chosen"));
    QVERIFY(agent.isUsageLimit("429 Too Many Requests")
            && !agent.isUsageLimit("500 Internal Server Error"));
}

void TestAgents::readsItsTranscripts_data()
{
    eachAgent();
}

void TestAgents::readsItsTranscripts()
{
    const Format &format = currentAgent().format();
    for (const QFileInfo &file : QDir(recorded(format.id())).entryInfoList(QDir::Files)) {
        const SessionFile session = must(findConversation(file.filePath()));
        QCOMPARE(session.format, &format);
        QVERIFY2(!session.id.isEmpty() && !session.firstPrompt().isEmpty()
                     && session.started.isValid(),
                 qPrintable(file.fileName()));
        Formats others = allFormats();
        others.removeAll(&format);
        QVERIFY2(!peekSession(file.filePath(), others), qPrintable(file.fileName()));
        QCOMPARE(must(Conversation::read(session)).lostLines(), 0);
        const Meter meter = advanceMeter({}, session.path, format);
        QVERIFY2(meter.turns > 0 && meter.spent > 0 && meter.context > 0,
                 qPrintable(file.fileName()));
    }
}

void TestAgents::knowsItsTools_data()
{
    eachAgent();
}

/// tools.jsonl has an edit, a command that fails, and a reply.
void TestAgents::knowsItsTools()
{
    const Conversation conversation = must(Conversation::read(
        must(findConversation(recorded(currentAgent().profile().id + "/tools.jsonl")))));
    bool edits = false;
    bool fails = false;
    for (const quint32 index : conversation.calls()) {
        const Entry &call = conversation.entries()[index];
        const Entry *output = conversation.outputOf(call);
        edits = edits || (call.tool == Tool::Edit && !conversation.subject(call).empty());
        fails = fails || (call.tool == Tool::Shell && output && output->has(Failed));
    }
    QVERIFY(edits);
    QVERIFY(fails);
    QVERIFY(std::ranges::count(conversation.entries(), Kind::Reply, &Entry::kind) > 0);
}

void TestAgents::findsItsTranscripts_data()
{
    eachAgent();
}

void TestAgents::findsItsTranscripts()
{
    const Format &format = currentAgent().format();
    const QTemporaryDir folder;
    const QString place = textOf(recorded(format.id() + "/screens/transcript-path.txt")).trimmed();
    if (format.claims(place))
        loadDump(recorded(format.id() + "/dumps/full.sql"),
                 folder.filePath(place.section('#', 0, 0)));
    else
        must(writeFile(folder.filePath(place),
                       must(readFile(recorded(format.id() + "/plain.jsonl")))));
    QCOMPARE(findSessions({{&format, folder.path()}}).size(), 1);
}

void TestAgents::readsItsScreens_data()
{
    eachAgent();
}

void TestAgents::readsItsScreens()
{
    const Agent &agent = currentAgent();
    const Report idle = reportOf(agent, "idle");
    QCOMPARE(idle.activity, Activity::Idle);
    QVERIFY(idle.input && idle.input->isEmpty && !idle.signal.isEmpty());
    const Report draft = reportOf(agent, "draft");
    QVERIFY(draft.input && !draft.input->isEmpty && draft.input->holdsOnly("half a thought"));
    QCOMPARE(reportOf(agent, "busy").activity, Activity::Working);
    const AgentSetup setup = AgentSetup::of(agent.profile().id);
    QStringList dialogs{"picker"};
    if (!setup.trustKeys.isEmpty())
        dialogs << "trust";
    if (!setup.refuseKeys.isEmpty())
        QCOMPARE(reportOf(agent, "permission").activity, Activity::Waiting);
    for (const QString &dialog : dialogs) {
        const Report report = reportOf(agent, dialog);
        QVERIFY2(report.activity != Activity::Idle || !report.input || !report.input->isEmpty,
                 qPrintable(dialog));
    }
    const Report blank = agent.report({.configFolder = "/nowhere"});
    QVERIFY(!blank.activity && !blank.input && !blank.signal.isEmpty());
}

void TestAgents::launchesAsAsked_data()
{
    eachAgent();
}

void TestAgents::launchesAsAsked()
{
    const Agent &agent = currentAgent();
    const QTemporaryDir folder;
    const QString program = folder.filePath("the agent");
    must(writeFile(program, "#!/bin/sh\nprintf '<%s>' \"$@\"\n"));
    QFile::setPermissions(program, QFile::ReadOwner | QFile::ExeOwner);
    must(writeFile(folder.filePath("a handoff.md"), "# Handoff"));
    const QString awkward = "-rf it's $(false) `x` \"done\"";
    Launch launch{.command = {program},
                  .runFolder = folder.path(),
                  .cli = "/cli",
                  .resumeId = agent.newResumeId(),
                  .model = "MODEL",
                  .effort = agent.profile().efforts.value(0),
                  .opening = {.handoffs = {folder.filePath("a handoff.md")},
                              .instruction = awkward,
                              .folder = folder.path()}};
    const auto argumentsOf = [](const Invocation &invocation) {
        return QString::fromUtf8(
            must(run({.program = "/bin/sh", .arguments = {"-c", invocation.script}})).output);
    };
    const Invocation fresh = must(agent.invocation(launch));
    QVERIFY(fresh.carriesOpening);
    for (const QString &part :
         {launch.resumeId, launch.model, launch.effort, awkward + '>', QString("handoff.md")})
        CHECK_HAS(argumentsOf(fresh), part);

    launch.resumes = true;
    launch.resumeId = "EARLIER";
    const Invocation resumed = must(agent.invocation(launch));
    CHECK_HAS(argumentsOf(resumed), "EARLIER");
    QCOMPARE(argumentsOf(resumed).contains("handoff.md"), resumed.carriesOpening);

    const QString message = must(messageFor(folder.filePath("a handoff.md"), agent, {}, {}));
    const QString pointer = message.section('\n', 0, 0);
    QVERIFY(pointer.front().isLetter() && pointer.endsWith('.') && pointer.contains("handoff.md"));
    QCOMPARE(message.contains("# Handoff"), !agent.profile().inlinesMentions);
}

void TestAgents::anUnknownIdStaysUnknown()
{
    const Sandbox box;
    const QString quest = box.source();
    must(box.db().run("UPDATE quests SET agent = 'later'"));
    must(box.db().run("UPDATE sessions SET agent = 'later'"));
    QCOMPARE(box.ok({"quest", "show", quest})["agent"], "later");
    CHECK_HAS(box.cli({"quest", "start", quest}).err, "does not know the agent “later”");
    QCOMPARE(box.ok({"quest", "edit", quest, "--title", "Renamed"})["agent"], "later");
    CHECK_HAS(textOf(box.ok({"handoff", "send", quest, "--new"})["file"]), "upload limit");
}

void TestAgents::aStoreNeedNotBeFiles()
{
    QByteArray rows = "{\"said\": \"FIRST\"}\n{\"said\": \"SECOND\"}\n";
    const RowsFormat format(rows);
    const SessionFile session = findSessions({{&format, "/nowhere"}}).value(0);
    QCOMPARE(session.path, "/nowhere/store.db#1");
    Redactor redactor = plainRedactor();
    CHECK_HAS(renderWindow(must(Conversation::read(session)), redactor), "SECOND");
    const Meter before = advanceMeter({}, session.path, format);
    QCOMPARE(before.turns, 2);
    rows = "{\"said\": \"one that is longer than both of those were\"}\n";
    QCOMPARE(advanceMeter(before, session.path, format).turns, 1);
}

QTEST_GUILESS_MAIN(TestAgents)
#include "tst_agents.moc"
