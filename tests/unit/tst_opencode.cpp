#include "base/process.h"
#include "digest/browsing.h"
#include "session/environment.h"
#include "support/dumps.h"
#include "support/handoffs.h"
#include "transcript/discovery.h"
#include "transcript/meter.h"

#include <QDir>

using namespace sq;
using namespace sq::test;

class TestOpenCode : public QObject
{
    Q_OBJECT

private slots:
    void init();
    void cleanup() { m_box.reset(); }

    void keepsWhatMatters_data();
    void keepsWhatMatters();
    void aCompletedCheckCanHaveFailed();
    void resumesOnlyInItsOwnFolder();
    void dropsWhatWasUndone();
    void readsItsOtherTools();
    void subAgentsCountButAreNotListed();
    void aForkDoesNotCountItsCopies();
    void aReferenceOutlastsGrowth();
    void anExportKeepsItsLines();
    void listsWhatAReadingWouldTell();
    void leavesTheStoreAsItIs();
    void aStoreWithSeveralSessionsAsksForOne();
    void anUnreadableStoreSaysSo_data();
    void anUnreadableStoreSaysSo();
    void aDamagedRowIsCounted();
    void otherAgentsKeepTheDataFolder();
    void theUsersOwnSettingsStay_data();
    void theUsersOwnSettingsStay();
    void anOldPromptConfirmsNothing();
    void wordsTypedMidTurnLeaveTheRequestStanding();
    void aCommandForASubAgentKeepsItsWords();
    void eachStoreIsListedByItself();

private:
    QString store() const { return m_box->path("home/.local/share/opencode/opencode.db"); }
    QString path() const;
    QString transcript() const { return m_box->cli({"transcript", path()}).out; }
    void addSession(const QString &id, const QVariant &parent = {}) const;
    void add(const QString &session, const QString &info, const QStringList &parts);

    std::unique_ptr<Sandbox> m_box;
    qint64 m_time = 0;
};

namespace {

const char *const recordedId = "ses_d4e21976fffe66s0B9mbWns6kA";
constexpr qint64 afterRecording = 1'798'290'000'000;
constexpr qint64 recordedTokens = 106'927 + 700;
const char *const byUser = R"({"role":"user"})";
const char *const byAgent =
    R"({"role":"assistant","tokens":{"input":100,"output":5,"reasoning":2,"cache":{"read":900,"write":10}}})";

QString text(const QString &words)
{
    return R"({"type":"text","text":")" + words + "\"}";
}

QString tool(const QString &name, const QString &state)
{
    return R"({"type":"tool","callID":"same","tool":")" + name + R"(","state":)" + state + '}';
}

bool hasWord(const QString &text, const QString &word)
{
    return text.contains(QRegularExpression("\\b" + word + "\\b"));
}

} // namespace

void TestOpenCode::init()
{
    m_box = std::make_unique<Sandbox>();
    m_time = afterRecording;
    loadDump(recorded("opencode/dumps/full.sql"), store());
}

QString TestOpenCode::path() const
{
    return store() + '#' + recordedId;
}

void TestOpenCode::addSession(const QString &id, const QVariant &parent) const
{
    AgentDatabase(store()).run(
        "INSERT INTO session (id, project_id, parent_id, slug, directory, title, version, time_created, time_updated) VALUES (?, 'p', ?, 's', '/home/user/project', 'New session - 2026-12-26T13:00:00.000Z', '1', ?, ?)",
        {id, parent, m_time, m_time});
}

void TestOpenCode::add(const QString &session, const QString &info, const QStringList &parts)
{
    const AgentDatabase database(store());
    const QString id = QString("msg_%1").arg(++m_time);
    database.run("INSERT INTO message VALUES (?, ?, ?, ?, ?)", {id, session, m_time, m_time, info});
    for (const QString &part : parts) {
        ++m_time;
        database.run("INSERT INTO part VALUES (?, ?, ?, ?, ?, ?)",
                     {QString("prt_%1").arg(m_time), id, session, m_time, m_time, part});
    }
}

void TestOpenCode::keepsWhatMatters_data()
{
    QTest::addColumn<QString>("suffix");
    QTest::newRow("a session") << '#' + QString(recordedId);
    QTest::newRow("a store with one session") << "";
    QTest::newRow("an export") << "export";
}

void TestOpenCode::keepsWhatMatters()
{
    QFETCH(const QString, suffix);
    const QString file =
        suffix == "export" ? recorded("opencode/dumps/full.export.json") : store() + suffix;
    const QString shown = m_box->cli({"transcript", file}).out;
    for (
        const QString &marker :
        QString(
            "KEEP_OC_1 KEEP_OC_1_REPLY KEEP_OC_2 KEEP_OC_PLAN KEEP_OC_FINAL KEEP_TEST_FAILURE KEEP_3 KEEP_PARTIAL KEEP_AFTER_UNDO KEEP_AFTER_UNDO_REPLY KEEP_COMPACT_SUMMARY KEEP_POST_COMPACT KEEP_POST_COMPACT_REPLY KEEP_5 KEEP_API_ERROR KEEP_RESUMED KEEP_RESUMED_REPLY KEEP_TODO_OPEN KEEP_TODO_DONE NOTE_PLUGIN NOTE_HTTP")
            .split(' '))
        QVERIFY2(hasWord(shown, marker), qPrintable(marker + '\n' + shown));
    const Written written(*m_box, file);
    for (const char *marker : {"KEEP_OC_1", "KEEP_OC_2", "KEEP_TODO_OPEN", "KEEP_COMPACT_SUMMARY",
                               "NOTE_HTTP", "test_calc.py"})
        CHECK_HAS(written.document, marker);
    CHECK_LACKS(shown + written.document, "DROP_");
    CHECK_LACKS(written.list("files_touched"), "missing.py");
    CHECK_HAS(written.list("files_touched"), "calc.py");

    const QJsonValue quest = m_box->ok({"import", file}).json()[0];
    QCOMPARE(quest["title"].toString(), "Mock title");
    QCOMPARE(advanceMeter({}, file, formatOf("opencode")).spent, recordedTokens);
}

void TestOpenCode::aCompletedCheckCanHaveFailed()
{
    AgentDatabase(store()).run(
        "UPDATE part SET data = json_set(data, '$.state.input.command', 'pytest') WHERE json_extract(data, '$.tool') = 'bash'");
    CHECK_HAS(Written(*m_box, path()).document, "KEEP_TEST_FAILURE");
    CHECK_HAS(transcript(), "Exit code 3");
}

void TestOpenCode::resumesOnlyInItsOwnFolder()
{
    const Agent &agent = *must(findAgent("opencode"));
    const QString folder = m_box->project();
    QVERIFY(must(agent.prepareResume(path(), folder)));
    QVERIFY(!must(agent.prepareResume(recorded("opencode/dumps/full.export.json"), folder)));
    AgentDatabase(store()).run("UPDATE session SET directory = ?", {folder});
    QVERIFY(must(agent.prepareResume(path(), folder)));
    QVERIFY(!must(agent.prepareResume(path(), m_box->project("copy"))));
}

void TestOpenCode::dropsWhatWasUndone()
{
    QVERIFY(QFile::remove(store()));
    loadDump(recorded("opencode/dumps/undo-pending.sql"), store());
    const QString all = transcript() + Written(*m_box, path()).document;
    CHECK_HAS(all, "KEEP_PARTIAL");
    CHECK_LACKS(all, "DROP_");
    CHECK_LACKS(all, "undone.txt");

    AgentDatabase(store()).run("UPDATE session SET revert = NULL");
    CHECK_HAS(Written(*m_box, path()).document, "DROP_UNDONE");
}

void TestOpenCode::readsItsOtherTools()
{
    add(recordedId, byUser,
        {text("Go on."), R"({"type":"text","synthetic":true,"text":"INJECTED file"})"});
    add(recordedId, byAgent,
        {tool("list", R"({"status":"completed","input":{},"output":"a"})"),
         tool(
             "question",
             R"({"status":"completed","input":{"questions":[{"question":"Which store?","options":[]}]},"metadata":{"answers":[["Postgres"]]}})"),
         tool(
             "apply_patch",
             R"({"status":"completed","input":{"patchText":"x"},"metadata":{"files":[{"filePath":"/home/user/project/patched.py","type":"update","patch":"--- a\n+++ a\n@@ -1 +1 @@\n-one\n+two\n"}]}})"),
         tool(
             "write",
             R"({"status":"error","input":{"filePath":"refused.py","content":"x"},"error":"The user rejected permission to use this specific tool call with the following feedback: Never add modules"})")});
    const Written written(*m_box, path());
    for (const char *part : {"Which store?", "Postgres", "Never add modules"})
        CHECK_HAS(written.document, part);
    CHECK_HAS(written.list("files_touched"), "patched.py");
    CHECK_LACKS(written.list("files_touched"), "refused.py");
    CHECK_LACKS(transcript(), "INJECTED");
    QCOMPARE(must(Conversation::read(must(findConversation(path())))).lostLines(), 0);
}

void TestOpenCode::subAgentsCountButAreNotListed()
{
    const QString task = QString("msg_%1").arg(m_time + 1);
    add(recordedId, byAgent,
        {tool(
            "task",
            R"({"status":"completed","input":{"description":"Port it"},"output":"Done","metadata":{"sessionId":"ses_child"}})")});
    addSession("ses_child", recordedId);
    add("ses_child", byUser, {text("Never mind the DELEGATED tests.")});
    add("ses_child", byAgent,
        {tool(
            "write",
            R"({"status":"completed","input":{"filePath":"/home/user/project/ported.py","content":"x"}})")});
    const QJsonArray quests = m_box->ok({"import"}).json().toArray();
    QCOMPARE(quests.size(), 1);
    const Ran sent = m_box->ok({"handoff", "send", quests[0]["id"].toVariant().toString(), "--to",
                                m_box->quest("Next"), "--offline"});
    CHECK_HAS(textOf(sent["file"]), "ported.py");
    CHECK_LACKS(textOf(sent["file"]), "DELEGATED");
    QCOMPARE(must(m_box->store().all<Session>()).first().spent, recordedTokens + 117 + 117);
    CHECK_HAS(errorOf(findConversation(store() + "#ses_child")), "sub-agent");

    AgentDatabase(store()).run("DELETE FROM message WHERE id = ?", {task});
    CHECK_LACKS(Written(*m_box, path()).document, "ported.py");
}

void TestOpenCode::aForkDoesNotCountItsCopies()
{
    AgentDatabase(store()).run("UPDATE session SET time_created = ?", {m_time});
    add(recordedId, byAgent, {text("Forked.")});
    const Meter meter = advanceMeter({}, path(), formatOf("opencode"));
    QCOMPARE(meter.spent, 117);
    QCOMPARE(meter.context, 1010);
}

void TestOpenCode::aReferenceOutlastsGrowth()
{
    const auto opened = [&] {
        const SessionFile file = must(findConversation(path()));
        const ConversationMap map = must(mapConversation(file, "L12"));
        const Passage passage =
            must(readPassages(file, {map.rows}, plainRedactor())).value(map.focus);
        return passage.text + passage.output;
    };
    CHECK_HAS(opened(), "KEEP_3");
    const Meter before = advanceMeter({}, path(), formatOf("opencode"));
    add(recordedId, byUser, {text("One more thing.")});
    AgentDatabase(store()).run("UPDATE session SET title = 'Renamed'");
    CHECK_HAS(opened(), "KEEP_3");
    QCOMPARE(must(findConversation(path())).title, "Renamed");
    QCOMPARE(advanceMeter(before, path(), formatOf("opencode")).turns, before.turns + 1);
}

void TestOpenCode::anExportKeepsItsLines()
{
    const QString file = recorded("opencode/dumps/full.export.json");
    const Conversation conversation = must(Conversation::read(must(findConversation(file))));
    const QStringList lines = textOf(file).split('\n');
    for (const Entry &entry : conversation.entries())
        QCOMPARE(lines.value(entry.line - 1), "    {");

    must(writeFile(m_box->path("cut.json"), textOf(file).left(9000).toUtf8()));
    CHECK_HAS(errorOf(findConversation(m_box->path("cut.json"))), "cut off");
}

void TestOpenCode::listsWhatAReadingWouldTell()
{
    addSession("ses_unused");
    const QList<SessionFile> found =
        findSessions({{&formatOf("opencode"), QFileInfo(store()).path()}});
    QCOMPARE(found.size(), 1);
    const auto facts = [](const SessionFile &file) {
        return QStringList{file.path,
                           file.id,
                           file.directory,
                           file.title,
                           file.firstPrompt(),
                           file.started.toString(),
                           file.ended.toString()};
    };
    QCOMPARE(facts(found.first()), facts(must(findConversation(path()))));
    m_box->ok({"import"});
    QCOMPARE(must(m_box->store().all<Session>()).first().importedSize,
             must(findConversation(path())).size);
    QCOMPARE(m_box->ok({"import"}).json().toArray().size(), 0);
}

void TestOpenCode::leavesTheStoreAsItIs()
{
    AgentDatabase(store()).run("PRAGMA journal_mode = WAL");
    const QByteArray before = must(readFile(store()));
    CHECK_HAS(transcript(), "KEEP_OC_1");
    QCOMPARE(QFileInfo(store()).dir().entryList(QDir::Files), QStringList{"opencode.db"});

    const AgentDatabase running(store());
    running.run("UPDATE part SET data = replace(data, 'KEEP_5', 'IN_THE_LOG')");
    running.run("BEGIN IMMEDIATE");
    CHECK_HAS(transcript(), "IN_THE_LOG");
    QCOMPARE(must(readFile(store())), before);
}

void TestOpenCode::aStoreWithSeveralSessionsAsksForOne()
{
    addSession("ses_second");
    add("ses_second", byUser, {text("Tidy the imports.")});
    CHECK_HAS(m_box->cli({"summarize", store()}).err, store() + "#ses_second");
    QCOMPARE(must(findConversation(store() + "#ses_second")).title, "");
    CHECK_HAS(errorOf(findConversation(store() + "#ses_gone")), "does not exist");
}

void TestOpenCode::anUnreadableStoreSaysSo_data()
{
    QTest::addColumn<QString>("statement");
    QTest::addColumn<QString>("message");
    QTest::newRow("locked") << "BEGIN EXCLUSIVE" << "is locked";
    QTest::newRow("another schema") << "ALTER TABLE part RENAME data TO body" << "update Sidequest";
    QTest::newRow("messages elsewhere") << "DELETE FROM message" << "update Sidequest";
    QTest::newRow("damaged") << "" << "cannot be read";
}

void TestOpenCode::anUnreadableStoreSaysSo()
{
    QFETCH(const QString, statement);
    QFETCH(const QString, message);
    const QString quest = m_box->ok({"import"}).json()[0]["id"].toVariant().toString();
    must(writeFile(m_box->path("home/.claude/projects/app/one.jsonl"),
                   must(readFile(recorded("claude/plain.jsonl")))));
    const AgentDatabase other(store());
    if (statement.isEmpty())
        must(writeFile(store(), must(readFile(store())).left(5000)));
    else
        other.run(statement);

    const Ran imported = m_box->cli({"import", "--json"});
    CHECK_HAS(imported.err, message);
    QCOMPARE(imported.exitCode, 1);
    QCOMPARE(imported.json()[0]["agent"], "claude");
    CHECK_HAS(m_box->cli({"handoff", "send", quest, "--new", "--offline"}).err, message);
    QVERIFY(formatOf("opencode").stamp(path()).exists);
}

void TestOpenCode::aDamagedRowIsCounted()
{
    add(recordedId, byAgent, {"{\"type\":\"te"});
    add(recordedId, byUser, {text("AFTER_THE_DAMAGE")});
    add(recordedId, byUser, {"{\"type\":\"later\"}"});
    add(recordedId, byUser, {"{\"type\":\"later\"}", text("BESIDE_AN_UNKNOWN_PART")});
    QCOMPARE(must(Conversation::read(must(findConversation(path())))).lostLines(), 2);
    CHECK_HAS(transcript(), "AFTER_THE_DAMAGE");
    CHECK_HAS(transcript(), "BESIDE_AN_UNKNOWN_PART");
}

void TestOpenCode::otherAgentsKeepTheDataFolder()
{
    Quest quest = m_box->stored(m_box->quest("Earlier"));
    KeptEnvironment kept{.id = quest.id, .variables = {"PATH=/bin"}};
    must(m_box->store().save(kept));
    Context context = m_box->context();
    context.environment.insert("XDG_DATA_HOME", "/data");
    QCOMPARE(must(inEnvironmentOf(context, quest)).environment.value("XDG_DATA_HOME"), "/data");
    quest.agent = "opencode";
    QVERIFY(!must(inEnvironmentOf(context, quest)).environment.contains("XDG_DATA_HOME"));
}

void TestOpenCode::theUsersOwnSettingsStay_data()
{
    QTest::addColumn<QString>("own");
    QTest::addColumn<int>("plugins");
    QTest::newRow("no plugins") << R"( {"key": "it's SECRET"})" << 1;
    QTest::newRow("plugins") << R"({"key": "it's SECRET", "plugin" : [ "mine" ]})" << 2;
}

void TestOpenCode::theUsersOwnSettingsStay()
{
    QFETCH(const QString, own);
    QFETCH(const int, plugins);
    must(writeFile(m_box->path("tui.jsonc"),
                   "{\"theme\": \"a//b\", // Mine.\n\"plugin\": [\"./mine.js\",],}"));
    qputenv("OPENCODE_CONFIG_CONTENT", own.toUtf8());
    qputenv("OPENCODE_TUI_CONFIG", m_box->path("tui.jsonc").toUtf8());
    const Launch launch{
        .command =
            {"sh", "-c",
             R"sh(printf '[%s,%s]' "$OPENCODE_CONFIG_CONTENT" "$(cat "$OPENCODE_TUI_CONFIG")")sh"},
        .environment = QProcessEnvironment::systemEnvironment(),
        .runFolder = m_box->path("run")};
    const QString script = must(must(findAgent("opencode"))->invocation(launch)).script;
    CHECK_LACKS(script, "SECRET");
    const QJsonDocument seen = QJsonDocument::fromJson(
        must(run({.program = "/bin/sh", .arguments = {"-c", script}})).output);
    QCOMPARE(seen[0]["key"], "it's SECRET");
    QCOMPARE(seen[0]["plugin"].toArray().size(), plugins);
    QCOMPARE(seen[1]["theme"], "a//b");
    QCOMPARE(seen[1]["plugin"][0], m_box->path("mine.js"));
    QCOMPARE(seen[1]["plugin"].toArray().size(), 2);
}

void TestOpenCode::anOldPromptConfirmsNothing()
{
    const auto prompt = [&](const QString &words) {
        add(recordedId, QString(R"({"role":"user","time":{"created":%1}})").arg(m_time),
            {text(words)});
    };
    prompt("continue");
    const Meter meter = advanceMeter({}, path(), formatOf("opencode"));
    add(recordedId, byAgent, {text("Done.")});
    prompt("Now test it.");
    QStringList heard;
    advanceMeter(meter, path(), formatOf("opencode"),
                 [&](const QString &words) { heard << words; });
    QCOMPARE(heard, QStringList("Now test it."));
}

void TestOpenCode::wordsTypedMidTurnLeaveTheRequestStanding()
{
    const QString command =
        tool("bash", R"({"status":"completed","input":{"command":"ls"},"metadata":{"exit":0}})");
    add(recordedId, byUser,
        {R"({"type":"text","synthetic":true,"text":"The following tool was executed by the user"})"});
    add(recordedId, byAgent, {command});
    add(recordedId, byUser, {text("Rewrite the parser.")});
    add(recordedId, byAgent, {command});
    add(recordedId, byUser, {text("use tabs")});
    add(recordedId, R"({"role":"assistant","error":{"name":"MessageAbortedError"}})",
        {R"({"type":"step-start"})"});
    QCOMPARE(transcript().count("mid-turn"), 1);
    CHECK_HAS(Written(*m_box, path()).document,
              "“Rewrite the parser.”. Ask whether it still stands");
}

void TestOpenCode::aCommandForASubAgentKeepsItsWords()
{
    add(recordedId, byUser,
        {R"({"type":"subtask","command":"review","prompt":"Look at calc.py"})"});
    CHECK_HAS(transcript(), "/review Look at calc.py");
}

void TestOpenCode::eachStoreIsListedByItself()
{
    QVERIFY(QFile::rename(store(), m_box->path("mine.db")));
    must(writeFile(store(), "This is no database."));
    m_box->ok({"agent", "set", "opencode", "--env", "OPENCODE_DB=" + m_box->path("mine.db")});
    const Ran imported = m_box->cli({"import", "--json"});
    CHECK_HAS(imported.err, "opencode.db");
    QCOMPARE(imported.json()[0]["agent"], "opencode");
}

QTEST_GUILESS_MAIN(TestOpenCode)
#include "tst_opencode.moc"
