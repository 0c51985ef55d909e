#include "base/process.h"
#include "digest/window.h"
#include "quest/import.h"
#include "support/handoffs.h"
#include "transcript/discovery.h"
#include "transcript/meter.h"

using namespace sq;
using namespace sq::test;

/// pi's session files, and how one is resumed.
class TestPi : public QObject
{
    Q_OBJECT

private slots:
    void theRecordedStoryIsToldRight();
    void whatAUserDoesBesideTheModel();
    void theLastRecordChoosesTheBranch();
    void aLostParentCostsNothingElse();
    void anAttemptThatWasRepeatedGoes();
    void injectedTextIsNotTheUsers();
    void editsComeInEveryForm();
    void callsOfScriptsAndExtensionsCount();
    void eachRequestCountsOnce();
    void theLatestNameIsTheTitle();
    void aBlockedCommandDidNotRun();
    void olderVersionsAreRead();
    void aLaterVersionIsRefused();
    void sessionsAreFoundWhereTheUserKeepsThem();
    void aResumeStaysInTheQuestsFolder();
    void anInterruptedCommandDidRun();
    void aTildeCanLeadIntoTheProject();
    void theUsersCommandIsNotTheAgentsLast();
};

namespace {

/// A session file in the making. Records are JSON with ' for ".
class Log
{
public:
    explicit Log(QString path, const QString &header = "'version':3,'cwd':'/work/app'")
        : m_path(std::move(path))
    {
        line("'type':'session','id':'one'," + header);
    }

    Log &line(const QString &fields)
    {
        const QString time = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs);
        m_text +=
            QString('{' + fields + ",'timestamp':'" + time + "'}\n").replace('\'', '"').toUtf8();
        must(writeFile(m_path, m_text));
        return *this;
    }
    /// Its id is its number, from 1.
    Log &entry(const QString &fields)
    {
        const QString parent = m_leaf == 0 ? "null" : QString("'%1'").arg(m_leaf);
        m_leaf = ++m_count;
        return line(fields + QString(",'id':'%1','parentId':%2").arg(m_leaf).arg(parent));
    }
    Log &backTo(int id)
    {
        m_leaf = id;
        return *this;
    }
    Log &message(const QString &fields)
    {
        return entry("'type':'message','message':{" + fields + '}');
    }
    Log &user(const QString &text) { return message("'role':'user','content':'" + text + '\''); }
    Log &reply(const QString &text, const QString &rest = "'stopReason':'stop'")
    {
        return message("'role':'assistant','content':[{'type':'text','text':'" + text + "'}],"
                       + rest);
    }
    Log &call(const QString &name, const QString &arguments,
              const QString &result = "'content':'Done.'")
    {
        const QString id = QString("call%1").arg(m_count);
        message(
            QString(
                "'role':'assistant','content':[{'type':'toolCall','id':'%1','name':'%2','arguments':{%3}}]")
                .arg(id, name, arguments));
        return message(QString("'role':'toolResult','toolCallId':'%1','toolName':'%2',%3")
                           .arg(id, name, result));
    }
    QString path() const { return m_path; }

private:
    QString m_path;
    QByteArray m_text;
    int m_count = 0;
    int m_leaf = 0;
};

Conversation conversationIn(const QString &path)
{
    return must(Conversation::read(must(findConversation(path))));
}

QString shown(const QString &path)
{
    Redactor redactor = plainRedactor();
    return renderWindow(conversationIn(path), redactor);
}

/// The live entries of that kind that have all the flags.
QStringList textsOf(const QString &path, Kind kind, Flags flags = 0)
{
    const Conversation conversation = conversationIn(path);
    QStringList texts;
    for (const Entry &entry : conversation.entries()) {
        if (entry.isLive() && entry.kind == kind && (entry.flags & flags) == flags)
            texts << QString::fromStdString(conversation.load(entry).text);
    }
    return texts;
}

QRegularExpression word(const QString &marker)
{
    return QRegularExpression("\\b" + marker + "\\b");
}

} // namespace

void TestPi::theRecordedStoryIsToldRight()
{
    const Sandbox box;
    const QString path = recorded("pi/tools.jsonl");
    const QString transcript = box.cli({"transcript", path}).out;
    const Written written(box, path);
    for (const char *marker :
         {"PI_1", "PI_1_REPLY", "PI_2", "PI_PLAN", "PI_FINAL", "TEST_FAILURE", "3", "PARTIAL",
          "AFTER_UNDO", "AFTER_UNDO_REPLY", "COMPACT_SUMMARY", "POST_COMPACT", "POST_COMPACT_REPLY",
          "5", "API_ERROR", "RESUMED", "RESUMED_REPLY"})
        QVERIFY2(transcript.contains(word(QString("KEEP_") + marker)), marker);
    for (const char *marker : {"PI_1", "PI_2", "PI_FINAL", "COMPACT_SUMMARY", "3", "AFTER_UNDO",
                               "POST_COMPACT", "5", "RESUMED", "RESUMED_REPLY"})
        QVERIFY2(written.document.contains(word(QString("KEEP_") + marker)), marker);
    for (const QString &text : {transcript, written.document}) {
        CHECK_LACKS(text, "DROP_");
        CHECK_LACKS(text, "vendor text");
    }
    CHECK_LACKS(written.document, "missing.py");
    CHECK_HAS(written.document, "RUN:slow” — interrupted");
    CHECK_HAS(written.document, "RUN:err” — ended by a server error");
    CHECK_HAS(written.list("files_touched"), "test_calc.py");
    QVERIFY(written.list("files_touched").contains(word("calc.py")));
    CHECK_LACKS(written.list("files_touched"), "undone.txt");
    CHECK_HAS(textsOf(path, Kind::Output, Failed).last(), "KEEP_TEST_FAILURE");
    CHECK_HAS(textsOf(path, Kind::ApiError).join(' '), "KEEP_API_ERROR");
    QCOMPARE(textsOf(path, Kind::Interrupt).size(), 1);
}

/// Recorded: commands with "!" and "!!", a refused call, Escape in a command, words typed during
/// one, a skill, and going back with a summary.
void TestPi::whatAUserDoesBesideTheModel()
{
    const Sandbox box;
    const QString path = recorded("pi/by-hand.jsonl");
    QCOMPARE(textsOf(path, Kind::Output, ByUser | Failed),
             QStringList{"OWN_OUTPUT\n\nCommand exited with code 4"});
    CHECK_LACKS(shown(path), "PRIVATE");
    QCOMPARE(textsOf(path, Kind::Output, NotRun), QStringList{"The user said no."});
    QCOMPARE(textsOf(path, Kind::Output, Declined).size(), 1);
    QVERIFY(textsOf(path, Kind::ApiError).isEmpty());
    QCOMPARE(textsOf(path, Kind::Prompt, MidTurn), QStringList{"Also mind STEERED."});
    QCOMPARE(textsOf(path, Kind::Prompt, Slash), QStringList{"/skill:tidy the parser"});
    CHECK_LACKS(shown(path), "SKILL_TEXT");
    CHECK_LACKS(shown(path), "LEFT_BEHIND");
    CHECK_HAS(textsOf(path, Kind::Notice).join(' '), "BRANCH_SUMMARY");
    QVERIFY(textsOf(path, Kind::Compaction).isEmpty());
}

void TestPi::theLastRecordChoosesTheBranch()
{
    const Sandbox box;
    Log log(box.path("s.jsonl"));
    log.user("Start.").reply("Started.").user("Try A.").reply("A.").backTo(2).user("Try B.");
    QCOMPARE(textsOf(log.path(), Kind::Prompt), (QStringList{"Start.", "Try B."}));
    log.backTo(4).entry("'type':'custom','customType':'any'");
    QCOMPARE(textsOf(log.path(), Kind::Prompt), (QStringList{"Start.", "Try A."}));
    log.backTo(0).user("Afresh.");
    QCOMPARE(textsOf(log.path(), Kind::Prompt), QStringList{"Afresh."});
}

void TestPi::aLostParentCostsNothingElse()
{
    const Sandbox box;
    Log log(box.path("s.jsonl"));
    log.user("First.").line("'type':'mess").backTo(77).user("Second.");
    log.backTo(3).user("Its own parent.").message("'role':7,'content':{'a':[]},'usage':'x'");
    log.entry("'type':'of_a_later_release','content':'Unknown.'").user("Last.");
    QCOMPARE(textsOf(log.path(), Kind::Prompt),
             (QStringList{"First.", "Second.", "Its own parent.", "Last."}));
    QCOMPARE(conversationIn(log.path()).lostLines(), 1);
}

void TestPi::anAttemptThatWasRepeatedGoes()
{
    const Sandbox box;
    Log log(box.path("s.jsonl"));
    log.user("Go.").reply("Half a", "'stopReason':'error','errorMessage':'529 Overloaded'");
    log.entry("'type':'context_edit','targetId':'2','replacement':null");
    QCOMPARE(textsOf(log.path(), Kind::ApiError), QStringList{"529 Overloaded"});
    log.call("write", "'path':'a.txt','content':'x'").reply("Whole.");
    for (const char *target : {"1", "4", "5"})
        log.entry(QString("'type':'context_edit','targetId':'%1','replacement':null").arg(target));
    QVERIFY(textsOf(log.path(), Kind::ApiError).isEmpty());
    QCOMPARE(textsOf(log.path(), Kind::Reply), QStringList{"Whole."});
    QCOMPARE(textsOf(log.path(), Kind::Prompt), QStringList{"Go."});
    QCOMPARE(Written(box, log.path()).list("files_touched"), "a.txt");
    // An edit holds only on its own branch.
    log.backTo(2).user("Again.").reply("Yes.");
    QCOMPARE(textsOf(log.path(), Kind::ApiError).size(), 1);
}

void TestPi::injectedTextIsNotTheUsers()
{
    const Sandbox box;
    Log log(box.path("s.jsonl"));
    log.entry("'type':'custom_message','content':'HIDDEN','display':false");
    log.user(R"(<file name=\'/work/a.md\'>\nONE\n</file>\n<file name=\'/b\'></file>\nCompare.)");
    log.entry("'type':'custom_message','content':[{'type':'text','text':'Lint.'}],'display':true");
    QCOMPARE(textsOf(log.path(), Kind::Prompt), QStringList{"@/work/a.md @/b Compare."});
    QCOMPARE(textsOf(log.path(), Kind::Notice), QStringList{"Lint."});
    CHECK_LACKS(shown(log.path()), "HIDDEN");
}

void TestPi::editsComeInEveryForm()
{
    const Sandbox box;
    Log log(box.path("s.jsonl"));
    log.user("Edit.");
    for (const char *form : {"'edits':[{'oldText':'a','newText':'b'}]",
                             "'oldText':'a','newText':'b'", "'edits':{'newText':'b','oldText':'a'}",
                             R"('edits':'[{\'oldText\':\'a\',\'newText\':\'b\'}]')"})
        log.call("edit", QString("'path':'@x.py',") + form);
    const Conversation conversation = conversationIn(log.path());
    QCOMPARE(conversation.calls().size(), 4U);
    for (const quint32 index : conversation.calls()) {
        const Content edit = conversation.load(conversation.entries()[index]);
        QVERIFY(edit.subject == "x.py" && edit.hunks.size() == 1 && !edit.writesWholeFile);
        QVERIFY(edit.hunks[0].before == "a" && edit.hunks[0].after == "b");
    }
}

void TestPi::callsOfScriptsAndExtensionsCount()
{
    const Sandbox box;
    Log log(box.path("s.jsonl"));
    log.user("Go.").call(
        "codemode", "'code':'…'",
        "'nestedCalls':{'calls':[{'name':'write','arguments':{'path':'made.py','content':'x'},'status':'ok'},"
        "{'name':'edit','arguments':{'path':'not.py'},'status':'error','error':'ENOENT'}]}");
    log.call("todo", "'action':'add'",
             "'details':{'todos':[{'text':'STILL_OPEN','done':false},{'text':'Old','done':true}]}");
    log.call("question", "'question':'Which port?'",
             "'details':{'question':'Which port?','answer':'8443'}");
    const Written written(box, log.reply("Done.").path());
    QCOMPARE(written.list("files_touched"), "made.py");
    CHECK_HAS(written.document, "STILL_OPEN");
    QCOMPARE(textsOf(log.path(), Kind::Prompt, Answer), QStringList{"8443"});
}

void TestPi::eachRequestCountsOnce()
{
    const Sandbox box;
    const QString usage = "'usage':{'input':100,'output':10,'cacheRead':5000,'cacheWrite':1}";
    Log log(box.path("s.jsonl"));
    log.user("Go.").reply("One.", usage).call("subagent", "'task':'Look.'", usage);
    log.entry("'type':'usage','usage':{'input':7}");
    log.reply("", "'stopReason':'error','errorMessage':'429 quota','usage':{'input':0}");
    Meter meter = advanceMeter({}, log.path(), formatOf("pi"));
    QCOMPARE(meter.spent, 229);
    QCOMPARE(meter.context, 5101);
    QCOMPARE(meter.apiError, "429 quota");
    log.call("ls", "").entry("'type':'compaction','summary':'So far.'," + usage);
    meter = advanceMeter(meter, log.path(), formatOf("pi"));
    QCOMPARE(meter.apiError, "");
    QCOMPARE(meter.spent, 340);
    QCOMPARE(meter.context, 0);
}

void TestPi::aBlockedCommandDidNotRun()
{
    const Sandbox box;
    Log log(box.path("s.jsonl"));
    log.user("Test it.")
        .call("bash", "'command':'pytest -q'", "'content':'Not now.','isError':true");
    CHECK_HAS(Written(box, log.path())[Part::Standing], "`pytest -q` (not run): `Not now.`");
}

void TestPi::theLatestNameIsTheTitle()
{
    const Sandbox box;
    Log log(box.path("s.jsonl"));
    log.entry("'type':'session_info','name':'Early'")
        .user("A request that is long enough to name it.");
    log.entry("'type':'session_info','name':'Later'").reply(QString(90'000, 'x')).reply("End.");
    QCOMPARE(must(findConversation(log.path())).title, "Later");
    log.entry("'type':'session_info','name':''");
    QCOMPARE(must(findConversation(log.path())).title, "");
}

void TestPi::olderVersionsAreRead()
{
    const Sandbox box;
    Log first(box.path("1.jsonl"), "'cwd':'/work/app'");
    for (const char *text : {"One.", "Two."})
        first.line(QString("'type':'message','message':{'role':'user','content':'%1'}").arg(text));
    QCOMPARE(textsOf(first.path(), Kind::Prompt), (QStringList{"One.", "Two."}));
    Log second(box.path("2.jsonl"), "'version':2,'cwd':'/work/app'");
    second.user("Go.").message("'role':'hookMessage','content':'Hook.','display':true");
    QCOMPARE(textsOf(second.path(), Kind::Notice), QStringList{"Hook."});
}

void TestPi::aLaterVersionIsRefused()
{
    const Sandbox box;
    Log log(box.path("s.jsonl"), "'version':4,'cwd':'/work/app'");
    const Ran refused = box.cli({"transcript", log.user("Go.").path()});
    QVERIFY(refused.exitCode != 0);
    CHECK_HAS(refused.err, "version 4 of pi's format");
}

void TestPi::sessionsAreFoundWhereTheUserKeepsThem()
{
    const Sandbox box;
    const QString config = box.path("home/.pi/agent");
    const auto foundAt = [&](const QString &path) {
        QTest::qWait(5);
        Log(path).user("Go.");
        const QList<SessionFile> found = must(findNewSessions(box.context(), {}));
        return found.size() == 1 && found.first().path == path;
    };
    QVERIFY(foundAt(config + "/sessions/--work-app--/1_one.jsonl"));
    must(writeFile(config + "/settings.json", R"({"sessionDir": "~/set"})"));
    QVERIFY(foundAt(box.path("home/set/2_one.jsonl")));
    qputenv("PI_CODING_AGENT_SESSION_DIR", box.path("chosen").toUtf8());
    QVERIFY(foundAt(box.path("chosen/3_one.jsonl")));
}

void TestPi::aResumeStaysInTheQuestsFolder()
{
    const Sandbox box;
    const QString here = box.path("home");
    const Launch launch{.command = {"/bin/echo", "--session-dir", "kept"},
                        .configFolder = box.path("config"),
                        .directory = here,
                        .runFolder = box.path("run"),
                        .resumeId = "one",
                        .resumes = true};
    const auto arguments = [&] {
        const QString script = must(must(findAgent("pi"))->invocation(launch)).script;
        return QString::fromUtf8(
                   must(run({.program = "/bin/sh", .arguments = {"-c", script}})).output)
            .section(".mjs ", 1)
            .trimmed();
    };
    const auto worked = [&](const QString &name, const QString &directory) {
        QTest::qWait(5);
        return Log(here + "/kept/" + name, "'cwd':'" + directory + '\'').user("Go.").path();
    };
    QCOMPARE(arguments(), "--session one");
    QString path = worked("1_one.jsonl", "/moved");
    QCOMPARE(arguments(), "--fork " + path + " --session-id one");
    path = worked("2_one.jsonl", here);
    QCOMPARE(arguments(), "--session " + path);
    path = worked("3_one.jsonl", "/moved");
    QCOMPARE(arguments(), "--fork " + path);
}

void TestPi::anInterruptedCommandDidRun()
{
    const Sandbox box;
    Log log(box.path("s.jsonl"));
    log.user("Migrate.")
        .call("bash", "'command':'./migrate && git push'",
              R"('content':'3 of 9 applied\n\nCommand aborted','isError':true)");
    const Written written(box, log.path());
    CHECK_HAS(written[Part::Standing], "(interrupted while it ran), which printed `3 of 9 applied");
    CHECK_LACKS(written.document, "not run");
    CHECK_LACKS(written.document, "not allowed");
}

void TestPi::aTildeCanLeadIntoTheProject()
{
    const Sandbox box;
    Log log(box.path("s.jsonl"), "'version':3,'cwd':'/home/ann/app'");
    log.user("Mend it.")
        .call("bash", "'command':'make check'",
              "'content':'Command exited with code 2','isError':true")
        .call("write", "'path':'~/app/fix.py','content':'x'");
    const Written written(box, log.path());
    CHECK_HAS(written.document, "1 edit call since");
    CHECK_HAS(written[Part::Files], "`fix.py`");
}

void TestPi::theUsersCommandIsNotTheAgentsLast()
{
    const Sandbox box;
    Log log(box.path("s.jsonl"));
    log.user("Look at it.")
        .reply("It is fine.")
        .message("'role':'bashExecution','command':'cat nothing','output':'','exitCode':1")
        .user("Thanks.")
        .reply("Gladly.");
    CHECK_LACKS(Written(box, log.path()).document, "its last command");
}

QTEST_GUILESS_MAIN(TestPi)
#include "tst_pi.moc"
