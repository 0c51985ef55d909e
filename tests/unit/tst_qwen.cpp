#include "agents/bridge.h"
#include "base/process.h"
#include "support/handoffs.h"
#include "transcript/discovery.h"
#include "transcript/meter.h"

using namespace sq;
using namespace sq::test;

/// Qwen Code's records, screens, hooks and settings. It needs no installed agent.
class TestQwen : public QObject
{
    Q_OBJECT

private slots:
    void keepsWhatWasSaidAndNoMore();
    void readsDialogsJobsAndSubAgents();
    void readsCommandsAndSteering();
    void countsEachRequestOnce();
    void aRetriedErrorEndsNoTurn();
    void aReplyWithoutFiguresIsNotAlwaysInterrupted();
    void badInputGivesARightReading();
    void tellsADraftFromAHint_data();
    void tellsADraftFromAHint();
    void seesATurnThatNoHookAnnounced();
    void theLatestEventOfItsOwnProcessCounts();
    void keepsTheUsersDefaultsAndFlags();
    void aSessionMovesWithItsFolder();
    void sessionsAreFoundWhereTheyWereSent();
    void onlyWhatTheUserTookBackIsGone();
    void aCancelledCommandEndsItsTurn();
};

namespace {

const Agent &qwen()
{
    return *must(findAgent("qwen"));
}

QString dialogs()
{
    return recorded("qwen/project/chats/44444444-4444-4444-8444-444444444444.jsonl");
}

QString transcriptOf(const Sandbox &box, const QString &path)
{
    return box.cli({"transcript", path}).out;
}

QStringList linesOf(const QString &name)
{
    return textOf(recorded("qwen/" + name)).trimmed().split('\n');
}

QString saved(const Sandbox &box, const QStringList &lines)
{
    must(writeFile(box.path("s.jsonl"), lines.join('\n').toUtf8() + '\n'));
    return box.path("s.jsonl");
}

/// A session whose records have their numbers, from 1, as ids.
class Log
{
public:
    Log &add(QJsonObject record, qsizetype parent = 0)
    {
        record["uuid"] = QString::number(lines.size() + 1);
        record["parentUuid"] = QString::number(parent > 0 ? parent : lines.size());
        record["sessionId"] = "one";
        lines << QJsonDocument(record).toJson(QJsonDocument::Compact);
        return *this;
    }
    Log &say(const QString &type, const QJsonObject &part, QJsonObject rest = {})
    {
        rest["type"] = type;
        rest["message"] = QJsonObject{{"parts", QJsonArray{part}}};
        return add(rest);
    }
    Log &ask(const QString &text) { return say("user", {{"text", text}}); }
    Log &turn(const QString &text)
    {
        return ask(text).say("assistant", {{"text", "OK."}}, {{"usageMetadata", QJsonObject()}});
    }
    Log &rewind(qsizetype parent, int items)
    {
        return add({{"type", "system"},
                    {"subtype", "rewind"},
                    {"systemPayload", QJsonObject{{"truncatedCount", items}}}},
                   parent);
    }

    QStringList lines;
};

/// A column of -1 is for a terminal that lacks the focus.
Screen screenWith(const QString &input, int column, const QString &above = {})
{
    return Screen::parse(above + "\n─────\n" + input + "\n\x1b[38;2;108;112;134m─────\n  footer",
                         column < 0 ? QPoint(0, 5) : QPoint(column, 2), 80);
}

/// What the launch gives a program that prints its arguments and its default settings.
Result<QString> launched(const Sandbox &box, const QStringList &ownArguments)
{
    const Launch launch{
        .command = QStringList{"/bin/sh", "-c",
                               R"(echo "$@"; cat "$QWEN_CODE_SYSTEM_DEFAULTS_PATH")", "qwen"}
                   + ownArguments,
        .environment = QProcessEnvironment::systemEnvironment(),
        .runFolder = box.path("run"),
        .cli = "/cli",
        .resumeId = "ID"};
    const Invocation invocation = TRY(qwen().invocation(launch));
    return box.sh(box.path({}), invocation.script);
}

} // namespace

void TestQwen::keepsWhatWasSaidAndNoMore()
{
    const Sandbox box;
    const QString path = recorded("qwen/tools.jsonl");
    const QString transcript = transcriptOf(box, path);
    const Written written(box, path);
    for (const char *part :
         {"KEEP_QW_1 ", "KEEP_QW_1_REPLY", "KEEP_QW_2 ", "KEEP_QW_FINAL", "KEEP_3 ", "KEEP_5 ",
          "KEEP_AFTER_UNDO_REPLY", "KEEP_POST_COMPACT_REPLY", "KEEP_RESUMED_REPLY"}) {
        CHECK_HAS(transcript, part);
        CHECK_HAS(written.document, part);
    }
    for (const char *part :
         {"KEEP_QW_PLAN", "Tool failed: KEEP_TEST_FAILURE: 2 != 3\nExit Code: 3", "KEEP_PARTIAL",
          "so far: <state_snapshot>KEEP_COMPACT_SUMMARY", "server: 400 KEEP_API_ERROR",
          "completed\tKEEP_TODO_DONE", "pending\tKEEP_TODO_OPEN"})
        CHECK_HAS(transcript, part);
    for (const char *part : {"DROP_", "system-reminder", "Resume the prior task"})
        CHECK_LACKS(transcript + written.document, part);

    CHECK_HAS(written[Part::Steps], "RUN:slow” — interrupted");
    CHECK_HAS(written[Part::Steps], "RUN:err” — ended by a server error");
    CHECK_HAS(written[Part::Files], "`test_calc.py` (new");
    CHECK_HAS(written[Part::Files], "`calc.py`");
    CHECK_LACKS(written[Part::Files], "missing.py");
    CHECK_HAS(written[Part::NextSteps], "KEEP_TODO_OPEN");
    CHECK_LACKS(written[Part::NextSteps], "KEEP_TODO_DONE");
    CHECK_HAS(written.document, "+a + b");
    for (const char *part : {"KEEP_COMPACT_SUMMARY", "KEEP_TEST_FAILURE", "KEEP_API_ERROR"})
        CHECK_HAS(written.document, part);
}

void TestQwen::readsDialogsJobsAndSubAgents()
{
    const Sandbox box;
    QCOMPARE(must(findConversation(dialogs())).title, "Parser work");
    const QString transcript = transcriptOf(box, dialogs());
    CHECK_HAS(transcript, "User: KEEP_A see @calc.py\n\n[L6]");
    CHECK_HAS(transcript, "Notification: Shell command \"python3 -c 'import time");
    CHECK_LACKS(transcript, "RUN:inner");
    const Written written(box, dialogs());
    CHECK_HAS(written[Part::Decisions], "Asked “Which database?”, the user replied “SQLite”");
    CHECK_HAS(written[Part::Decisions], "approved the plan “KEEP_THE_PLAN");
    CHECK_HAS(written[Part::Files], "`notes.txt` (new, by a sub-agent");
    CHECK_LACKS(written[Part::Words], "task-notification");

    const QString inner = qwen().format().subAgentTranscripts(dialogs()).value(0);
    CHECK_HAS(errorOf(findConversation(inner)), "sub-agent's transcript");
    QCOMPARE(must(peekSession(inner, allFormats())).format, &qwen().format());
}

void TestQwen::readsCommandsAndSteering()
{
    const Sandbox box;
    const QString path = recorded("qwen/commands.jsonl");
    const QString transcript = transcriptOf(box, path);
    for (const char *part : {"User, mid-turn: KEEP_STEER use tabs\n", "User: /init\n",
                             "User: KEEP_AFTER_INIT", "User's command: /vim", "call: task_list"})
        CHECK_HAS(transcript, part);
    CHECK_LACKS(transcript, "vendor text");
    const Conversation conversation = must(Conversation::read(must(findConversation(path))));
    const Content command = conversation.load(conversation.entries()[conversation.calls()[1]]);
    QVERIFY(command.subject == "ls missing" && command.directory == "/home/user/project/lib");
}

void TestQwen::countsEachRequestOnce()
{
    const Format &format = qwen().format();
    const QString inner = format.subAgentTranscripts(dialogs()).value(0);
    qint64 expected = 0;
    static const QRegularExpression figures(
        R"("totalTokenCount":(\d+),"cachedContentTokenCount":(\d+))");
    for (const auto &match : figures.globalMatch(textOf(dialogs()) + textOf(inner)))
        expected += match.captured(1).toInt() - match.captured(2).toInt();
    const Meter meter = advanceMeter({}, dialogs(), format);
    QCOMPARE(meter.spent + advanceMeter({}, inner, format).spent, expected);
    QCOMPARE(meter.context, 23126);

    const Sandbox box;
    QStringList forked = linesOf("plain.jsonl");
    forked.replaceInStrings(R"({"uuid")", R"({"forkedFrom":{"sessionId":"other"},"uuid")");
    QCOMPARE(advanceMeter({}, saved(box, forked), format).spent, 0);
}

void TestQwen::aRetriedErrorEndsNoTurn()
{
    const Sandbox box;
    const QStringList all = linesOf("tools.jsonl");
    const QString error = all.filter("qwen-code.api_error").value(0);
    QCOMPARE(advanceMeter({}, saved(box, {all[0], error}), qwen().format()).apiError,
             "400 KEEP_API_ERROR");
    CHECK_LACKS(transcriptOf(box, saved(box, {all[0], error, all[3], all[4]})), "KEEP_API_ERROR");
    const QString goesOnWithACall = saved(box, {all[0], error, all[12], all[13]});
    QCOMPARE(advanceMeter({}, goesOnWithACall, qwen().format()).apiError, "");
    const QString aside = QString(error).replace("########6", "#explorer#0");
    QCOMPARE(advanceMeter({}, saved(box, {all[0], aside}), qwen().format()).apiError, "");
}

void TestQwen::aReplyWithoutFiguresIsNotAlwaysInterrupted()
{
    const Sandbox box;
    QStringList lines = linesOf("plain.jsonl").replaceInStrings("usageMetadata", "other");
    const QString whole = transcriptOf(box, saved(box, lines));
    CHECK_HAS(whole, "KEEP_PLAIN_REPLY");
    CHECK_LACKS(whole, "Interrupted");
    lines.removeIf([](const QString &line) { return line.contains("api_response"); });
    CHECK_HAS(transcriptOf(box, saved(box, lines)), "Interrupted");
}

void TestQwen::badInputGivesARightReading()
{
    const Sandbox box;
    QStringList lines = linesOf("tools.jsonl");
    lines.insert(5, R"({"uuid":"a","type":"assistant","usageMetadata":3,"message":{"parts":)"
                    R"([7,{"functionCall":{"name":"run_shell_command","args":"directory"}}]}})");
    lines.insert(6, R"({"uuid":"b","parentUuid":"lost","type":"system","subtype":"rewind"})");
    lines.insert(7, R"({"uuid":"c","type":"user","subtype":"later","message":{"parts":)"
                    R"([{"text":"NOT_THE_USERS"}]}})");
    lines.last().chop(200);
    const QString transcript = transcriptOf(box, saved(box, lines));
    CHECK_HAS(transcript, "KEEP_QW_1_REPLY");
    CHECK_HAS(transcript, "User: KEEP_RESUMED");
    CHECK_HAS(transcript, "Notification: NOT_THE_USERS");
    CHECK_HAS(box.cli({"transcript", saved(box, lines.mid(1, 3))}).err, "nothing was said yet");
}

void TestQwen::tellsADraftFromAHint_data()
{
    QTest::addColumn<QString>("input");
    QTest::addColumn<int>("column");
    QTest::addColumn<bool>("isEmpty");
    const QString hint = "\x1b[38;2;108;112;134m";
    const QString end = QChar(0x200b);
    QTest::newRow("suggestion") << "> r" + hint + "un the tests" << 2 << true;
    QTest::newRow("one that wraps") << "* I" + hint + " think\n  so" << 2 << true;
    QTest::newRow("without the focus") << "> " + hint + "run the tests" << -1 << true;
    QTest::newRow("a draft without it") << "> \x1b[38;2;248;248;242mrun the tests" << -1 << false;
    QTest::newRow("no colours") << ">   Type your message or @path/to/file" << 2 << true;
    QTest::newRow("draft") << "> run the tests " + end << 15 << false;
    QTest::newRow("at its start") << "> run the tests" << 2 << false;
    QTest::newRow("in a theme's colour") << "> " + hint + "run the tests" << 2 << false;
    QTest::newRow("with a mention") << "> a " + hint + "@file" << 2 << false;
    QTest::newRow("on its second line") << ">  " + end + "\n  more" << 2 << false;
    QTest::newRow("shell mode") << "!  " + hint + " Type your message" << 2 << false;
}

void TestQwen::tellsADraftFromAHint()
{
    QFETCH(const QString, input);
    QFETCH(const int, column);
    const Report report = qwen().report({.screen = screenWith(input, column)});
    QVERIFY(report.input && !report.activity);
    QTEST(report.input && report.input->isEmpty, "isEmpty");
}

void TestQwen::seesATurnThatNoHookAnnounced()
{
    const QTemporaryDir bridge;
    must(writeFile(bridge.filePath("state.json"), R"({"pid":1,"activity":"idle"})"));
    Probe probe{.processes = {1}, .bridge = bridge.path(), .screen = screenWith("> ", 2)};
    QCOMPARE(qwen().report(probe).activity, Activity::Idle);
    probe.title = "◐ Qwen";
    QCOMPARE(qwen().report(probe).activity, Activity::Working);
    probe.title.clear();
    probe.screen = screenWith("> ", 2, "  Thinking (1m 2s · esc to cancel)");
    QCOMPARE(qwen().report(probe).activity, Activity::Working);
}

void TestQwen::theLatestEventOfItsOwnProcessCounts()
{
    const Sandbox box;
    must(copyResource("qwen/hook.sh", box.path("bridge/hook.sh")));
    const QString states = box.sh(box.path("bridge"), R"(
        tell() {
            echo "{\"timestamp\":\"2026-01-02T03:04:0$2.000Z\"}" > event
            $3 sh ./hook.sh "$1" < event
            IFS='"' read -r _ _ _ _ _ state _ < state.json || true
            printf '%s ' "$state"
        }
        nested() { sh -c '"$@"; true' sh "$@"; }
        tell same 1; tell working 3; tell idle 2; tell idle 4 nested; tell waiting 5; tell idle 6)");
    QCOMPARE(states.trimmed(), "idle working working working waiting idle");
}

void TestQwen::keepsTheUsersDefaultsAndFlags()
{
    const Sandbox box;
    const QString defaults = box.path("etc/system-defaults.json");
    must(writeFile(defaults, "{ // Ours.\n\"proxy\": \"http://PROXY\", /* \" */\n"
                             "\"hooks\": {\"Stop\": [{\"hooks\": [{\"command\": \"THEIRS\"}]}]}}"));
    qputenv("QWEN_CODE_SYSTEM_SETTINGS_PATH", box.path("etc/settings.json").toUtf8());
    const QString plain = must(launched(box, {}));
    for (const char *part : {"http://PROXY", "THEIRS", "hook.sh", "--input-file", "--mcp-config"})
        CHECK_HAS(plain, part);

    // As from inside another quest.
    qputenv("QWEN_CODE_SYSTEM_DEFAULTS_PATH",
            box.path("run/qwen/sidequest-defaults.json").toUtf8());
    const QString own = must(launched(box, {"--input-file=mine", "--mcp-config", "mine.json"}));
    QCOMPARE(own.count("hook.sh"), plain.count("hook.sh"));
    QCOMPARE(own.count("--input-file") + own.count("--mcp-config"), 2);
    CHECK_HAS(own, "mcpServers");

    must(writeFile(defaults, "{"));
    CHECK_HAS(errorOf(launched(box, {})), defaults + " is not valid JSON");
}

void TestQwen::aSessionMovesWithItsFolder()
{
    const Sandbox box;
    const QString before = box.project("before");
    const QString after = box.project("after");
    const QString transcript = box.path("qwen/projects/-before/chats/id.jsonl");
    must(writeFile(
        transcript,
        textOf(recorded("qwen/plain.jsonl")).replace("/home/user/project", before).toUtf8()));
    QVERIFY(!must(qwen().prepareResume(transcript, after)));
    QVERIFY(QDir(before).removeRecursively());
    for (int time = 0; time < 2; ++time)
        QVERIFY(must(qwen().prepareResume(transcript, after)));
    QVERIFY(resolvedPath(transcript).endsWith("-after/chats/id.jsonl"));
    QCOMPARE(findSessions({{&qwen().format(), box.path("qwen")}}).size(), 1);
}

void TestQwen::sessionsAreFoundWhereTheyWereSent()
{
    const Sandbox box;
    must(writeFile(box.path("home/a/projects/app/chats/one.jsonl"), must(readFile(dialogs()))));
    must(writeFile(box.path("b/projects/app/chats/two.jsonl"),
                   must(readFile(recorded("qwen/plain.jsonl")))));
    must(writeFile(box.path("home/.qwen/settings.json"),
                   R"({"advanced": {"runtimeOutputDir": "~/a"}})"));
    QCOMPARE(box.ok({"import"}).json().toArray().size(), 1);
    qputenv("QWEN_RUNTIME_DIR", box.path("b").toUtf8());
    QCOMPARE(box.ok({"import"}).json().toArray().size(), 1);
}

void TestQwen::onlyWhatTheUserTookBackIsGone()
{
    const Sandbox box;
    const auto marksIn = [&](const Log &log) {
        const QString transcript = transcriptOf(box, saved(box, log.lines));
        QString marks;
        for (const QRegularExpressionMatch &match :
             QRegularExpression("MARK_(.)|(I)nterrupted").globalMatch(transcript))
            marks += match.captured(1) + match.captured(2);
        return marks;
    };
    QCOMPARE(marksIn(Log().turn("MARK_A").ask("MARK_X").turn("MARK_B").ask("MARK_C")), "AXIBC");
    // The last turn is rewound, and the record's parent lies one turn too early, or three.
    QCOMPARE(
        marksIn(
            Log().turn("MARK_A").ask("MARK_X").turn("MARK_B").turn("MARK_C").turn("MARK_Y").rewind(
                5, 6)),
        "AXIBC");
    QCOMPARE(
        marksIn(Log().turn("MARK_A").turn("MARK_B").turn("MARK_C").turn("MARK_Y").rewind(2, 2)),
        "ABC");
    QCOMPARE(marksIn(Log().turn("MARK_A").turn("MARK_X").turn("MARK_Y").rewind(2, 4)), "A");
}

void TestQwen::aCancelledCommandEndsItsTurn()
{
    const Sandbox box;
    const QJsonObject call{{"id", "c"},
                           {"name", "run_shell_command"},
                           {"args", QJsonObject{{"command", "./migrate"}}}};
    Log log;
    log.ask("Migrate.")
        .say("assistant", {{"functionCall", call}})
        .say("tool_result", {{"functionResponse", call}},
             {{"toolCallResult",
               QJsonObject{{"status", "cancelled"}, {"executionStatus", "cancelled"}}}});
    const Written written(box, saved(box, log.lines));
    CHECK_HAS(written[Part::Standing], "was interrupted by the user");
    CHECK_HAS(written[Part::Standing], "`./migrate` (interrupted while it ran)");
}

QTEST_GUILESS_MAIN(TestQwen)
#include "tst_qwen.moc"
