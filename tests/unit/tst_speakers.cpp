#include "support/sandbox.h"
#include "transcript/conversation.h"
#include "transcript/meter.h"
#include "watch/supervisor.h"

using namespace sq;
using namespace sq::test;

/// Who said a thing, and how a call went, is taken from a record's data before its wording.
class TestSpeakers : public QObject
{
    Q_OBJECT

private slots:
    void onlyTheUsersWordsArePrompts_data();
    void onlyTheUsersWordsArePrompts();
    void aReusedIdIsNoRewind();
    void unfinishedCommandsAreMarked_data();
    void unfinishedCommandsAreMarked();
    void aStopHookEndsTheTurn();
    void codexPlansInScriptsAreRead();
    void codexUsageLimitIsSeen();
    void relayedSubAgentEditsAreRead();
    void geminisOwnRollbackIsNoRewind();
    void aCommandThatOutlivesEscapeCountsOnce();
};

namespace {

QByteArray claude(const QByteArray &fields)
{
    static int number = 0;
    return R"({"sessionId":"s","uuid":"u)" + QByteArray::number(++number) + "\"," + fields + "}\n";
}

QByteArray claudeUser(const QByteArray &content, const QByteArray &more = {})
{
    return claude(R"("type":"user","message":{"content":)" + content + '}' + more);
}

QByteArray claudeResult(const QByteArray &text, const QByteArray &data, bool isError = false)
{
    return claudeUser(R"([{"type":"tool_result","tool_use_id":"c","is_error":)"
                          + QByteArray(isError ? "true" : "false") + R"(,"content":")" + text
                          + "\"}]",
                      R"(,"toolUseResult":)" + data);
}

QByteArray queued(const QByteArray &operation, const QByteArray &content)
{
    return R"({"type":"queue-operation","operation":")" + operation + R"(","content":")" + content
           + "\"}\n";
}

QByteArray codex(const QByteArray &type, const QByteArray &payload)
{
    return R"({"type":")" + type + R"(","payload":{)" + payload + "}}\n";
}

QByteArray gemini(const QByteArray &fields)
{
    static int number = 0;
    return R"({"id":"m)" + QByteArray::number(++number) + "\"," + fields + "}\n";
}

QByteArray geminiCall(const QByteArray &name, const QByteArray &output)
{
    return gemini(R"("type":"gemini","toolCalls":[{"id":"c","status":"success","name":")" + name
                  + R"(","result":[{"functionResponse":{"response":{"output":")" + output
                  + "\"}}}]}]");
}

const QByteArray claudeStart = claudeUser(R"("Begin")");
const QByteArray codexStart = codex("session_meta", R"("id":"s")")
                              + codex("event_msg", R"("type":"user_message","message":"Begin")");
const QByteArray geminiStart =
    "{\"sessionId\":\"s\",\"projectHash\":\"h\"}\n" + gemini(R"("type":"user","content":"Begin")");

Conversation conversationOf(const Sandbox &box, const QByteArray &lines)
{
    must(writeFile(box.path("s.jsonl"), lines));
    return must(Conversation::read(must(findConversation(box.path("s.jsonl")))));
}

QString promptsOf(const Conversation &conversation)
{
    QStringList prompts;
    for (const Entry &entry : conversation.entries()) {
        if (entry.kind == Kind::Prompt && entry.isLive())
            prompts << QString::fromStdString(conversation.load(entry).text);
    }
    return prompts.join('|');
}

} // namespace

void TestSpeakers::onlyTheUsersWordsArePrompts_data()
{
    QTest::addColumn<QByteArray>("lines");
    QTest::addColumn<QString>("later");
    const auto row = [](const char *name, const QByteArray &lines, const QString &later = {}) {
        QTest::newRow(name) << lines << later;
    };
    row("Claude's dialog, in any wording",
        claudeStart
            + claudeResult(
                "Recorded.",
                R"({"answers":{"Colour?":"Teal","Size?":"XL"},"annotations":{"Size?":{"notes":"roomy"}}})"),
        "|Teal|XL — roomy");
    row("a hook's refusal", claudeStart + claudeUser(R"("Operation stopped by hook: busy")"));
    row("a hook's feedback", claudeStart + claudeUser(R"("Stop hook feedback:\nrun it")"));
    row("another origin", claudeStart + claudeUser(R"("Wake up")", R"(,"origin":{"kind":"cron"})"));
    row("plan mode's footer",
        claudeStart
            + claudeUser(
                R"("Go:\n# Paint\nIf you need specific details from before exiting plan mode, read x")",
                R"(,"planContent":"# Paint")"),
        "|Go:\n# Paint");
    row("a dialog's own request",
        claudeStart
            + claudeResult(
                R"(The user doesn't want to proceed. the user said:\nThe user wants to clarify these questions.)",
                "null", true));
    row("a withdrawn message",
        claudeStart + queued("enqueue", "one") + queued("enqueue", "two") + queued("popOne", "two"),
        "|one");
    row("a queued job",
        claudeStart + queued("enqueue", R"({\"task_id\":\"b1\"})")
            + queued("enqueue",
                     "<agent-notification><summary>done</summary></agent-notification>"));
    row("a command that prompts",
        claudeStart
            + claudeUser(
                R"("<command-message>audit</command-message><command-name>/audit</command-name>")")
            + claudeUser(R"("<command-name>/skills</command-name>")"),
        "|/audit");

    const QByteArray goal = codex(
        "event_msg", R"("type":"thread_goal_updated","goal":{"objective":"Halve the latency"})");
    row("Codex's goal, once", codexStart + goal + goal, "|Halve the latency");
    row("Codex's dialog",
        codexStart
            + codex(
                "response_item",
                R"("type":"function_call_output","call_id":"c","output":"{\"answers\":{\"q\":{\"answers\":[\"Teal\",\"user_note: matt\"]}}}")"),
        "|Teal; matt");
    const QByteArray reply =
        R"("<send_user_message_question_reply>\n[{\"question\":\"A?\",\"answer\":\"Yes\"},{\"question\":\"B?\",\"answer\":\"Yes\"}]\n</send_user_message_question_reply>")";
    row("Codex's later answers, in both forms",
        codexStart
            + codex("response_item",
                    R"("type":"message","role":"user","content":[{"text":)" + reply + "}]")
            + codex("event_msg", R"("type":"user_message","message":)" + reply),
        "|Yes|Yes");

    row("Gemini's dialog",
        geminiStart + geminiCall("ask_user", R"({\"answers\":{\"0\":\"Teal\"}})"), "|Teal");
    row("Gemini's editor",
        geminiStart
            + gemini(
                R"("type":"user","content":[{"text":"Here is the user's editor context: x"},{"text":"Mine"}])"),
        "|Mine");
    row("Gemini's shell",
        geminiStart
            + gemini(
                R"("type":"user","content":"I ran the following shell command:\n```sh\nls\n```\n\nThis produced the following result:\n```\na\n```")"));
}

void TestSpeakers::onlyTheUsersWordsArePrompts()
{
    QFETCH(const QByteArray, lines);
    QFETCH(const QString, later);
    const Sandbox box;
    QCOMPARE(promptsOf(conversationOf(box, lines)), "Begin" + later);
}

void TestSpeakers::aReusedIdIsNoRewind()
{
    const auto turn = [](const QByteArray &after, const QByteArray &prompt) {
        return R"({"type":"saved_hook_context","uuid":"hook","parentUuid":")" + after + "\"}\n"
               + R"({"type":"user","parentUuid":"hook","uuid":")" + prompt
               + R"(","message":{"content":")" + prompt + "\"}}\n";
    };
    const Sandbox box;
    const QByteArray three = turn("", "one") + turn("one", "two") + turn("two", "three");
    QCOMPARE(promptsOf(conversationOf(box, three)), "one|two|three");
    QCOMPARE(promptsOf(conversationOf(box, three + turn("one", "again"))), "one|again");
}

void TestSpeakers::unfinishedCommandsAreMarked_data()
{
    QTest::addColumn<QByteArray>("lines");
    QTest::addColumn<Flags>("flags");
    QTest::newRow("by data") << claudeStart + claudeResult("", R"({"backgroundTaskId":"b1"})")
                             << Flags(Background);
    QTest::newRow("by Ctrl+B") << claudeStart
                                      + claudeResult(
                                          "Command was manually backgrounded by user with ID: b1",
                                          "null")
                               << Flags(Background);
    QTest::newRow("its end")
        << claudeStart
               + claudeResult(
                   "", R"({"task":{"task_id":"b1","task_type":"local_bash","status":"failed"}})")
        << Flags(EndsJob | Failed);
    QTest::newRow("a look at it")
        << claudeStart
               + claudeResult(
                   "", R"({"task":{"task_id":"b1","task_type":"local_bash","status":"running"}})")
        << Flags();
    QTest::newRow("in Gemini") << geminiStart
                                      + geminiCall("run_shell_command",
                                                   "Command moved to background (PID: 7).")
                               << Flags(Background);
    QTest::newRow("Gemini's time-out")
        << geminiStart
               + geminiCall("run_shell_command", "Command was automatically cancelled because")
        << Flags(Failed);
}

void TestSpeakers::unfinishedCommandsAreMarked()
{
    QFETCH(const QByteArray, lines);
    const Sandbox box;
    QTEST(conversationOf(box, lines).entries().back().flags, "flags");
}

void TestSpeakers::aStopHookEndsTheTurn()
{
    const Sandbox box;
    const QByteArray replied =
        claudeStart + claude(R"("type":"assistant","message":{"content":"Pushed."})");
    for (const QByteArray event : {"Stop", "PostToolUse"}) {
        const QByteArray hook =
            claude(R"("type":"progress","data":{"hookEvent":")" + event + "\"}");
        QCOMPARE(conversationOf(box, replied + hook).entries().back().has(Closing),
                 event == "Stop");
    }
}

void TestSpeakers::codexPlansInScriptsAreRead()
{
    const Sandbox box;
    const Conversation conversation = conversationOf(
        box,
        codexStart
            + codex(
                "response_item",
                R"js("type":"custom_tool_call","name":"exec","call_id":"c","input":"const plan = [{step: 'Sand', status: \"completed\"}, {\"status\": \"pending\", \"step\": `Paint`}]; await tools.update_plan({plan})")js"));
    QCOMPARE(conversation.entries().back().tool, Tool::TodoList);
    QCOMPARE(conversation.load(conversation.entries().back()).text,
             "completed\tSand\npending\tPaint\n");
}

void TestSpeakers::codexUsageLimitIsSeen()
{
    const Sandbox box;
    conversationOf(
        box,
        codexStart
            + codex(
                "event_msg",
                R"("type":"task_complete","error":{"message":"Come back on Monday.","codex_error_info":"usage_limit_exceeded"})"));
    QVERIFY(must(findAgent("codex"))
                ->isUsageLimit(advanceMeter({}, box.path("s.jsonl"), formatOf("codex")).apiError));
}

void TestSpeakers::relayedSubAgentEditsAreRead()
{
    const Sandbox box;
    const auto relayed = [](const QByteArray &block) {
        return claude(R"("type":"progress","data":{"message":{"message":{"content":[)" + block
                      + "]}}}");
    };
    const Conversation conversation = conversationOf(
        box,
        claudeStart + relayed(R"({"type":"text","text":"Its task"})")
            + relayed(R"({"type":"tool_use","id":"c","name":"Write","input":{"file_path":"a.c"}})")
            + relayed(R"({"type":"tool_result","tool_use_id":"c","content":"ok"})"));
    QCOMPARE(promptsOf(conversation), "Begin");
    const Entry &edit = conversation.entries().at(1);
    QVERIFY(edit.has(SubAgent) && conversation.outputOf(edit));
    QCOMPARE(conversation.subject(edit), "a.c");
}

void TestSpeakers::geminisOwnRollbackIsNoRewind()
{
    const Sandbox box;
    const auto say = [](const QByteArray &id, const QByteArray &type,
                        const QByteArray &text) -> QByteArray {
        return R"({"id":")" + id + R"(","type":")" + type + R"(","content":")" + text + "\"}\n";
    };
    const QByteArray asked =
        geminiStart + say("r", "gemini", "Done.") + say("a", "user", "Port it");
    const QByteArray cancelled =
        asked + say("b", "gemini", "Porting.") + say("c", "info", "Request cancelled.");
    const QByteArray removal = R"({"$patch":{"removeIds":["a","b","c"]}})"
                               "\n";
    const QByteArray rewind = R"({"$rewindTo":"a"})"
                              "\n";
    for (const QByteArray &rollback : {removal, rewind}) {
        const Conversation interrupted = conversationOf(box, cancelled + rollback);
        QCOMPARE(promptsOf(interrupted), "Begin|Port it");
        QVERIFY(std::ranges::all_of(interrupted.entries(), &Entry::isLive));
        QCOMPARE(promptsOf(conversationOf(box, asked + rollback + say("e", "error", "Quota"))),
                 "Begin|Port it");
    }
    const QByteArray filler =
        say("f", "gemini", "[The previous response was interrupted before it completed.]");
    QCOMPARE(conversationOf(box, cancelled + filler).entries().back().kind, Kind::Interrupt);
    QCOMPARE(promptsOf(conversationOf(box, cancelled + say("d", "user", "More") + rewind)),
             "Begin");
}

void TestSpeakers::aCommandThatOutlivesEscapeCountsOnce()
{
    const Sandbox box;
    const Conversation conversation = conversationOf(
        box,
        codexStart
            + codex(
                "response_item",
                R"js("type":"custom_tool_call","name":"exec","call_id":"c","input":"tools.exec_command({cmd: 'make'})")js")
            + codex(
                "response_item",
                R"("type":"custom_tool_call_output","call_id":"c","output":"aborted by user after 3.9s")")
            + codex("event_msg", R"("type":"turn_aborted","reason":"interrupted")")
            + codex(
                "event_msg",
                R"("type":"item_completed","item":{"type":"CommandExecution","id":"x","command":"make","exit_code":0})"));
    QList<Kind> kinds;
    for (const Entry &entry : conversation.entries()) {
        if (entry.isLive())
            kinds << entry.kind;
    }
    QCOMPARE(kinds, QList({Kind::Prompt, Kind::Call, Kind::Output, Kind::Interrupt}));
}

QTEST_GUILESS_MAIN(TestSpeakers)
#include "tst_speakers.moc"
