#include "digest/window.h"
#include "support/handoffs.h"
#include "transcript/meter.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace sq;
using namespace sq::test;

/// Copilot CLI's log, state and hooks.
class TestCopilot : public QObject
{
    Q_OBJECT

private slots:
    void theRecordedStoryComesOutRight();
    void todosFollowTheStatements_data();
    void todosFollowTheStatements();
    void onlyTheUsersWordsAreTheirs();
    void aPatchEditsEachOfItsFiles();
    void aBackgroundShellEndsAsItsReaderSaw();
    void theApprovedPlanIsTheWholeOne();
    void eachRequestCountsOnce();
    void theNameIsBesideTheLog();
    void badRecordsSayNothing();
    void onlyTheRealPromptIsEmpty_data();
    void onlyTheRealPromptIsEmpty();
    void aBackgroundShellIsNoTurn();
    void aSubAgentsHookMovesNoSession();
    void aFormIsToldInTheWordsThatTheUserSaw();
    void aLimitIsNotTheUsersInterrupt();
    void anEmptyReplyPromisesNoOther();
};

namespace {

const Agent &copilot()
{
    return *must(findAgent("copilot"));
}

/// Writes a session that has one request so far.
class Log
{
public:
    explicit Log(const Sandbox &box) : m_path(box.path("session-state/one/events.jsonl"))
    {
        add("session.start", {{"sessionId", "one"}, {"context", QJsonObject{{"cwd", "/app"}}}});
        add("user.message", {{"content", "Raise the upload limit."}});
    }

    void add(const QString &type, const QJsonObject &data, QJsonObject record = {})
    {
        record["type"] = type;
        record["data"] = data;
        record["id"] = QString::number(m_text.size());
        record["timestamp"] = "2026-01-02T03:04:05.000Z";
        m_text += QJsonDocument(record).toJson(QJsonDocument::Compact) + '\n';
        must(writeFile(m_path, m_text));
    }

    QString start(const QString &tool, const QJsonValue &arguments)
    {
        const QString id = "call" + QString::number(m_text.size());
        add("tool.execution_start",
            {{"toolCallId", id}, {"toolName", tool}, {"arguments", arguments}});
        return id;
    }

    void call(const QString &tool, const QJsonValue &arguments, const QString &output,
              bool succeeds = true)
    {
        add("tool.execution_complete", {{"toolCallId", start(tool, arguments)},
                                        {"success", succeeds},
                                        {succeeds ? "result" : "error",
                                         QJsonObject{{succeeds ? "content" : "message", output}}}});
    }

    QString path() const { return m_path; }

private:
    QString m_path;
    QByteArray m_text;
};

Conversation conversationIn(const QString &path)
{
    return must(Conversation::read(must(findConversation(path))));
}

QStringList textsIn(const QString &path, Kind kind, Flags flags = 0)
{
    const Conversation conversation = conversationIn(path);
    QStringList texts;
    for (const Entry &entry : conversation.entries()) {
        if (entry.isLive() && entry.kind == kind && (entry.flags & flags) == flags)
            texts << QString::fromStdString(conversation.load(entry).text);
    }
    return texts;
}

} // namespace

void TestCopilot::theRecordedStoryComesOutRight()
{
    const Sandbox box;
    const QString path = recorded("copilot/tools.jsonl");
    Redactor redactor = plainRedactor();
    const QString shown = renderWindow(conversationIn(path), redactor);
    const Written written(box, path);
    for (const char *mark :
         {"KEEP_CP_1", "KEEP_CP_1_REPLY", "KEEP_CP_2", "KEEP_CP_FINAL", "KEEP_3", "KEEP_4",
          "KEEP_PARTIAL", "KEEP_AFTER_UNDO_REPLY", "KEEP_COMPACT_SUMMARY",
          "KEEP_POST_COMPACT_REPLY", "KEEP_5", "KEEP_RESUMED_REPLY", "KEEP_TODO_OPEN"}) {
        CHECK_HAS(shown, mark);
        CHECK_HAS(written.document, mark);
    }
    for (const char *mark : {"DROP_", "[vendor text cut]", "system_reminder", "shellId"})
        CHECK_LACKS(shown + written.document, mark);
    CHECK_HAS(shown, "KEEP_CP_PLAN");
    CHECK_HAS(shown, "KEEP_TODO_DONE");
    QCOMPARE(shown.count("KEEP_PARTIAL"), 1);
    CHECK_HAS(textsIn(path, Kind::Output, Failed).join('\n'), "KEEP_TEST_FAILURE");
    QCOMPARE(textsIn(path, Kind::ApiError), QStringList("400 KEEP_API_ERROR"));
    CHECK_HAS(written.document, "RUN:slow” — interrupted");
    CHECK_HAS(written.document, "with 1 done");
    CHECK_LACKS(written.document, "KEEP_TODO_DONE");
    CHECK_HAS(written.document, "`test_calc.py` (new");
    CHECK_HAS(written.document, "+a + b");
    CHECK_LACKS(written.document, "missing.py");
}

void TestCopilot::todosFollowTheStatements_data()
{
    QTest::addColumn<QString>("statement");
    QTest::addColumn<QString>("open");
    const auto row = [](const char *statement, const char *open) {
        QTest::newRow(statement) << statement << open;
    };
    row("SELECT * FROM todos", "ABC");
    row("UPDATE todos SET status = 'done', updated_at = datetime('now') WHERE id = 'a'", "BC");
    row("update todos set status='done' where id in ('a', 'c-1');", "B");
    row("UPDATE todos SET status = 'done' WHERE status = 'in_progress'", "AC");
    row("UPDATE todos SET status = 'done' WHERE id NOT IN ('a') AND status != 'blocked'", "A");
    row("UPDATE todos SET status = 'done' WHERE (id = 'a' OR id LIKE 'C-%')", "B");
    row("UPDATE todos SET status = 'done'; UPDATE todos SET status = 'pending' WHERE id = 'b'",
        "B");
    row("UPDATE todos SET title = 'TASK_D' WHERE id = 'b' -- ; DELETE FROM todos", "ACD");
    row("DELETE FROM todos WHERE id = 'a'; INSERT INTO todos (id, title) VALUES ('a', 'TASK_D')",
        "BCD");
    row("INSERT OR REPLACE INTO todos (id, title, status) VALUES ('a', 'TASK_A', 'done')", "BC");
    row("INSERT OR IGNORE INTO todos (id, title) VALUES ('a', 'TASK_D')", "ABC");
    row("INSERT INTO todo_deps VALUES ('a', 'b'); DELETE FROM notes", "ABC");
    row("UPDATE todos SET status = 'done' WHERE id IN (SELECT todo_id FROM todo_deps)", "");
    row("INSERT INTO todos (id, title) VALUES ('d', ((( 'TASK_D", "ABC");
}

void TestCopilot::todosFollowTheStatements()
{
    QFETCH(const QString, statement);
    const Sandbox box;
    Log log(box);
    const auto run = [&](const QString &query, bool succeeds) {
        log.call("sql", QJsonObject{{"query", query}}, "Ran.", succeeds);
    };
    run("INSERT INTO todos (id, title, status) VALUES ('a', 'TASK_A; it''s (1, 2)', 'pending'),\n"
        "('b', 'TASK_B', 'in_progress'), ('c-1', 'TASK_C', 'pending')",
        true);
    run(statement, true);
    run("DELETE FROM todos", false);
    log.add("user.message", {{"content", "What is left?"}, {"delivery", "idle"}});
    const QString steps = Written(box, log.path()).document.section("### Next steps", 1);
    QString open;
    for (const QChar letter : QString("ABCD"))
        open += steps.contains(QString("TASK_") + letter) ? QString(letter) : QString();
    QTEST(open, "open");
}

void TestCopilot::onlyTheUsersWordsAreTheirs()
{
    const Sandbox box;
    Log log(box);
    log.add("user.message", {{"content", "A skill's text"}, {"source", "skill-pdf"}});
    log.add("user.message", {{"content", "From a peer"}, {"source", "agent-7"}});
    log.add("user.message", {{"content", "Keep going"}, {"isAutopilotContinuation", true}});
    log.add("user.message", {{"content", "A sub-agent's task"}}, {{"agentId", "7"}});
    log.call("view", QJsonObject{{"path", "/app/chat.txt"}}, "User responded: in a file");
    log.add("user.message", {{"content", "And the proxy."}});
    log.call("ask_user", QJsonObject{{"question", "How large?"}}, "User selected: 2 GB");
    log.call("bash", QJsonObject{{"command", "rm -r old"}},
             "The user rejected this tool call. User feedback: Keep those.", false);
    log.add("session.task_complete", {{"summary", "It is raised."}});
    log.add("user.message", {{"content", "Why this?          ┃ │ make          ┃ └ Denied"}});
    QCOMPARE(textsIn(log.path(), Kind::Prompt),
             QStringList({"Raise the upload limit.", "And the proxy.", "2 GB", "Keep those.",
                          "Why this?\n │ make\n └ Denied"}));
    QCOMPARE(textsIn(log.path(), Kind::Prompt, MidTurn),
             QStringList({"And the proxy.", "Keep those."}));
    QCOMPARE(textsIn(log.path(), Kind::Reply, Closing), QStringList("It is raised."));
    const QString document = Written(box, log.path()).document;
    CHECK_HAS(document, "How large?");
    CHECK_HAS(document, "declining `rm -r old`");
    CHECK_LACKS(document, "interrupted");
}

void TestCopilot::aPatchEditsEachOfItsFiles()
{
    const Sandbox box;
    Log log(box);
    log.call("apply_patch",
             "*** Begin Patch\n*** Add File: new.py\n+x = 1\n*** Update File: limit.py\n@@\n"
             "-size = 1\n+size = 2\n*** End Patch\n",
             "Done.");
    log.call("apply_patch", "*** Begin Patch\n*** Delete File: kept.py\n*** End Patch\n", "No.",
             false);
    const QString document = Written(box, log.path()).document;
    const QString files = document.section("### Files touched", 1).section("\n## ", 0, 0);
    CHECK_HAS(files, "`new.py` (new");
    CHECK_HAS(files, "`limit.py`");
    CHECK_LACKS(files, "kept.py");
    CHECK_HAS(document, "+size = 2");
}

void TestCopilot::aBackgroundShellEndsAsItsReaderSaw()
{
    const Sandbox box;
    Log log(box);
    const QString started = "<command started in background with shellId: 0>";
    log.call("bash", QJsonObject{{"command", "pytest"}}, started);
    log.call("read_bash", QJsonObject{{"shellId", "0"}},
             "FAILED test_limit.py::test_size\n1 failed in 2s\n<exited with exit code 1>");
    CHECK_HAS(Written(box, log.path()).document.section("### Blockers", 1), "test_size");

    log.call("bash", QJsonObject{{"command", "npm run dev"}}, started);
    QCOMPARE(textsIn(log.path(), Kind::Output, Background).size(), 1);
    QCOMPARE(textsIn(log.path(), Kind::Output, EndsJob).size(), 0);
}

void TestCopilot::theApprovedPlanIsTheWholeOne()
{
    const Sandbox box;
    Log log(box);
    const QString call = log.start("exit_plan_mode", QJsonObject{{"summary", "In short"}});
    log.add("human_response.recorded",
            {{"toolCallId", call},
             {"response",
              QJsonObject{{"approved", true}, {"planContent", "# Plan\n\n1. Change THE_PROXY."}}}});
    log.add("tool.execution_complete",
            {{"toolCallId", call},
             {"result", QJsonObject{{"content", "Plan approved!\n\nFOR_THE_MODEL"}}}});
    const QString document = Written(box, log.path()).document;
    CHECK_HAS(document, "THE_PROXY");
    CHECK_LACKS(document, "FOR_THE_MODEL");
}

void TestCopilot::eachRequestCountsOnce()
{
    const Sandbox box;
    Log log(box);
    const auto usage = [](int input) {
        return QJsonObject{
            {"usage",
             QJsonObject{{"inputTokens", input}, {"cacheReadTokens", 100}, {"outputTokens", 10}}}};
    };
    const auto meter = [&] { return advanceMeter({}, log.path(), copilot().format()); };
    // An earlier version, which is then resumed by a later one.
    log.add("assistant.message", {{"content", "One."}, {"outputTokens", 10}});
    QCOMPARE(meter().spent, 10);
    log.add("session.shutdown", {{"modelMetrics", QJsonObject{{"model", usage(500)}}}});
    QCOMPARE(meter().spent, 410);
    log.add("session.usage_record", usage(1000));
    log.add("assistant.message", {{"outputTokens", 10}, {"originatingMessageId", "a"}});
    log.add("session.usage_record", usage(200), {{"agentId", "7"}});
    log.add("session.shutdown", {{"modelMetrics", QJsonObject{{"model", usage(1000)}}},
                                 {"accountingSnapshot", QJsonObject()}});
    QCOMPARE(meter().spent, 410 + 910 + 110);
    QCOMPARE(meter().context, 1010);
}

void TestCopilot::theNameIsBesideTheLog()
{
    const Sandbox box;
    const Log log(box);
    const auto titleWith = [&](const QByteArray &lines) {
        must(writeFile(box.path("session-state/one/workspace.yaml"), "id: one\n" + lines));
        return must(findConversation(log.path())).title;
    };
    QCOMPARE(titleWith("name: 'Limit: it''s low'\nuser_named: true\n"), "Limit: it's low");
    QCOMPARE(titleWith("name: Raise the upload\nuser_named: false\n"), "");
    QCOMPARE(titleWith("name: |-\n  <sidequest-context>\n  more\n"), "");
}

void TestCopilot::badRecordsSayNothing()
{
    const Sandbox box;
    Log log(box);
    for (const char *type : {"user.message", "assistant.message", "tool.execution_start",
                             "tool.execution_complete", "session.error", "later.kind"})
        log.add(type, {{"content", 7}, {"arguments", QJsonArray{1}}, {"result", "no"}});
    log.add("session.compaction_complete", {{"success", false}, {"summaryContent", "Half"}});
    QCOMPARE(textsIn(log.path(), Kind::Prompt).size(), 1);
    for (const Kind kind : {Kind::Reply, Kind::Compaction, Kind::ApiError})
        QCOMPARE(textsIn(log.path(), kind), QStringList());
    must(writeFile(log.path(), "{\"type\": \"user.message\", \"data\": 1}\n"));
    CHECK_HAS(errorOf(findConversation(log.path())), "is not a transcript");
    QByteArray later = must(readFile(recorded("copilot/plain.jsonl")));
    must(writeFile(log.path(), later.replace("\"version\":1", "\"version\":9")));
    CHECK_HAS(errorOf(findConversation(log.path())), "version 9 of Copilot CLI's format");
}

void TestCopilot::onlyTheRealPromptIsEmpty_data()
{
    QTest::addColumn<QString>("rows");
    QTest::addColumn<int>("column");
    QTest::addColumn<bool>("isEmpty");
    QTest::newRow("rules") << "────\n❯\n────" << 2 << true;
    QTest::newRow("bar") << "╻▄▄▄\n┃\n╹▀▀▀" << 2 << true;
    QTest::newRow("form") << " ────\n ❯\n ────\n enter accept\n────" << 3 << false;
    QTest::newRow("shell") << "╻▄▄▄\n┃ \x1b[2mExecute shell command\x1b[0m\n╹▀▀▀" << 2 << false;
    QTest::newRow("vim") << "────\n❯\n────\n -- NORMAL --" << 2 << false;
    QTest::newRow("sidebar") << "  │────\n  │❯\n  │────\n  │ ← use sidebar" << 5 << true;
    QTest::newRow("in the sidebar") << "  │────\n  │❯\n  │────\n  │ → focus timeline" << 5 << false;
}

void TestCopilot::onlyTheRealPromptIsEmpty()
{
    QFETCH(const QString, rows);
    QFETCH(const int, column);
    const Sandbox box;
    must(writeFile(box.path("session-state/one/inuse.8.lock"), "8"));
    must(writeFile(box.path("session-state/inner/inuse.9.lock"), "9"));
    must(writeFile(box.path("open-sessions-state.json"),
                   R"({"one": {"working": false, "openedAt": "2026-01-01T00:00:00.000Z"},
                       "inner": {"working": true, "openedAt": "2026-01-02T00:00:00.000Z"}})"));
    const Report report = copilot().report({.processes = {7, 8, 9},
                                            .screen = Screen::parse(rows, {column, 1}, 80),
                                            .configFolder = box.path({}),
                                            .resumeId = "one"});
    QCOMPARE(report.resumeId, "one");
    QTEST(report.input && report.input->isEmpty, "isEmpty");
}

void TestCopilot::aBackgroundShellIsNoTurn()
{
    const Sandbox box;
    Log log(box);
    must(writeFile(box.path("session-state/one/inuse.8.lock"), "8"));
    must(writeFile(box.path("open-sessions-state.json"), R"({"one": {"working": true}})"));
    const Probe probe{
        .processes = {8},
        .screen = Screen::parse("────\n❯\n────\n ● Waiting for background shells esc esc interrupt",
                                {2, 1}, 80),
        .configFolder = box.path({}),
        .resumeId = "one"};
    QCOMPARE(copilot().report(probe).activity, Activity::Working);
    log.add("assistant.message", {{"content", "The server runs."}});
    QCOMPARE(copilot().report(probe).activity, Activity::Idle);
}

void TestCopilot::aSubAgentsHookMovesNoSession()
{
    QJsonObject event{{"hook_event_name", "UserPromptSubmit"}, {"session_id", "7"}};
    QCOMPARE(copilot().hooks()->read(event).resumeId, "7");
    event["parent_agent_id"] = "one";
    QCOMPARE(copilot().hooks()->read(event).resumeId, "");
}

void TestCopilot::aFormIsToldInTheWordsThatTheUserSaw()
{
    const Sandbox box;
    const QJsonObject schema = QJsonDocument::fromJson(R"({"properties": {
        "db": {"title": "Store", "oneOf": [{"const": "a", "title": "Postgres"}, {"title": "Mongo", "const": "b"}]},
        "go": {"type": "boolean", "title": "May I delete the backups?"},
        "os": {"items": {"enum": ["l", "w"], "enumNames": ["Linux", "Windows"]}}}})")
                                   .object();
    Log log(box);
    const QString call =
        log.start("ask_user", QJsonObject{{"message", "What stays?"}, {"requestedSchema", schema}});
    CHECK_HAS(Written(box, log.path()).document, "What stays? — Store Options: Postgres / Mongo");

    const QJsonObject content{{"db", "b"}, {"go", false}, {"os", QJsonArray{"l", "w"}}};
    log.add("human_response.recorded",
            {{"toolCallId", call},
             {"response", QJsonObject{{"content", content}, {"requestedSchema", schema}}}});
    log.add("tool.execution_complete",
            {{"toolCallId", call},
             {"success", true},
             {"result", QJsonObject{{"content", "User responded: db=b, go=false"}}}});
    QCOMPARE(textsIn(log.path(), Kind::Prompt, Answer),
             QStringList({"Mongo", "No", "Linux; Windows"}));
    CHECK_HAS(Written(box, log.path()).document,
              "Asked “May I delete the backups?”, the user replied “No”");
}

void TestCopilot::aLimitIsNotTheUsersInterrupt()
{
    const Sandbox box;
    Log log(box);
    log.add("abort", {{"reason", "autopilot_credit_limit"}});
    CHECK_LACKS(Written(box, log.path()).document, "interrupted");
    log.add("abort", {{"reason", "user_initiated"}});
    CHECK_HAS(Written(box, log.path()).document, "interrupted by the user");
}

void TestCopilot::anEmptyReplyPromisesNoOther()
{
    const Sandbox box;
    Log log(box);
    log.add("assistant.message", {{"content", ""}});
    log.add("session.shutdown", {});
    CHECK_HAS(Written(box, log.path())[Part::Standing], "has no reply on record");
    CHECK_HAS(Written(box, log.path()).document, "may have cancelled it");
}

QTEST_GUILESS_MAIN(TestCopilot)
#include "tst_copilot.moc"
