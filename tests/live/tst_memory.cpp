#include "memory/notes.h"
#include "memory/primer.h"
#include "support/sandbox.h"
#include "watch/hook.h"

#include "watch/outsidehook.h"
#include <future>

using namespace sq;
using namespace sq::test;

class TestMemory : public QObject
{
    Q_OBJECT

private slots:
    void noteIsRewrittenUnderOneId();
    void sweepWritesOneNote();
    void primerKeepsToTheLineage();
    void tenCyclesKeepTheProhibition();
    void cyclesKeepTheQuestsOwnGoal();
    void cycleWaitsForTheTurnAndSurvivesFailure();
    void supervisorActs_data();
    void supervisorActs();
    void supervisorStartsTheNextQuest();
    void handoverIsInCtxFormat();
    void handoverFoldsCloseouts();
    void handoversNeverOverwrite();
    void resumeRollsUpTheChain();
    void searchTakesAnyScript();
    void hookNeverBreaksTheAgent();
    void outsideHookKeepsTheUsersSettings();
};

namespace {

QString noteState(const Sandbox &box, const QString &quest)
{
    return box.ok({"quest", "show", quest}).json()["sessions"][0]["note"].toString();
}

Ran handover(const Sandbox &box, const QString &title, const QStringList &flags = {})
{
    return box.ok(QStringList{"handover", "write", title, "--summary", "Did " + title, "--next",
                              "Go on from " + title}
                      + flags,
                  box.project());
}

QString spokenQuest(const Sandbox &box, const QString &prompt, const QStringList &flags = {})
{
    box.useScriptedAgents();
    QString quest =
        box.quest("Long work", flags + QStringList{"--active", "--description", prompt});
    eventually([&] { return !box.agentLog(quest, "prompt").isEmpty(); });
    box.becomes(quest, "idle");
    return quest;
}

SessionWriter currentSession(const Sandbox &box, const QString &quest)
{
    return SessionWriter(must(box.store().get<Session>(box.stored(quest).session)).transcript);
}

} // namespace

void TestMemory::noteIsRewrittenUnderOneId()
{
    const Sandbox box;
    const QString quest = box.source();
    CHECK_HAS(box.cli({"note", box.quest("Unstarted")}).err, "nothing was said yet");
    QCOMPARE(noteState(box, quest), "none");
    const Ran first = box.ok({"note", quest});
    QCOMPARE(noteState(box, quest), "current");
    CHECK_HAS(box.cli({"note", quest}).err, "nothing has been said since");
    SessionWriter(box.path("source.jsonl")).user("Also, never log file names.").agent("Noted.");
    QCOMPARE(noteState(box, quest), "outdated");

    box.ok({"config", "set", "privacy.memory", "false"});
    CHECK_HAS(box.cli({"note", quest}).err, "memory is off");
    QCOMPARE(box.ok({"primer", quest})["text"], "");
    box.ok({"config", "set", "privacy.memory", "true"});
    const Ran second = box.ok({"note", quest});
    QCOMPARE(second["id"] + second["file"], first["id"] + first["file"]);
    CHECK_HAS(textOf(second["file"]), "never log file names");
    CHECK_HAS(textOf(box.ok({"project", "list"}).json()[0]["awareness"].toString()),
              "never log file names");
}

void TestMemory::sweepWritesOneNote()
{
    const Sandbox box;
    const QString quest = box.source();
    const auto sweepIn = [&](int minutes) {
        Installation later = box.installation();
        later.clock = [minutes] {
            return QDateTime::currentDateTimeUtc().addSecs(qint64(minutes) * 60);
        };
        return must(sweep(must(Context::open(later))));
    };
    QCOMPARE(sweepIn(999), 0);
    SessionWriter(box.path("source.jsonl")).user("One more thing.").agent("Done.");

    QCOMPARE(sweepIn(29), 0);
    QCOMPARE(sweepIn(31), 1);
    QCOMPARE(sweepIn(99), 0);
    QCOMPARE(noteState(box, quest), "current");
}

void TestMemory::primerKeepsToTheLineage()
{
    const Sandbox box;
    const QString source = box.source();
    box.source("silent");
    const QString heir = box.ok(
        {"handoff", "send", source, "--new", "--project", box.project("elsewhere")})["target"];
    const QString stranger = box.ok({"primer", box.quest("Unrelated")})["text"];
    QVERIFY2(
        stranger.contains(QRegularExpression(
            R"(\AThis is session 3\. The latest note is from session 1, whose work ended .* — \d+s ago\.)")),
        qPrintable(stranger));
    CHECK_HAS(stranger, "background and not your task");
    CHECK_HAS(stranger, "Session 2 left no note");
    CHECK_LACKS(stranger, "standing instructions");
    CHECK_HAS(box.ok({"primer", heir})["text"], "word for word:\n\n- Never edit the nginx config.");
    box.ok({"retire", "nginx", "--quest", heir});
    CHECK_LACKS(box.ok({"primer", heir})["text"], "nginx");
}

void TestMemory::tenCyclesKeepTheProhibition()
{
    const Sandbox box;
    const QString quest =
        spokenQuest(box, "Build the importer. Never write to the production bucket.");
    currentSession(box, quest)
        .shell("make lint", "error: LINT_BROKEN", true)
        .shell("make e2e", "error: E2E_BROKEN", true)
        .agent("Both fail.");
    for (int cycle = 1; cycle <= 10; ++cycle) {
        SessionWriter session = currentSession(box, quest);
        for (int turn = 0; turn < 12; ++turn)
            session
                .user(QString("Do not touch module %1.%2, as another team has it.")
                          .arg(cycle)
                          .arg(turn))
                .edit(QString("m%1_%2.py").arg(cycle).arg(turn))
                .agent(QString("I decided to split part %1.%2 because it is long.")
                           .arg(cycle)
                           .arg(turn));
        if (cycle == 4)
            session.shell("make lint", "clean").agent("Lint passes.");
        QCOMPARE(box.ok({"cycle", quest, "-m", "Carry on."})["delivery"], "confirmed");
        QVERIFY(box.becomes(quest, "idle"));
    }
    const QList<QJsonValue> primers = box.agentLog(quest, "primer");
    QCOMPARE(primers.size(), 11);
    for (const QJsonValue &primer : primers)
        QVERIFY(primer.toString().size() <= primerCharacters);
    const QString last = primers.last().toString();
    CHECK_HAS(last, "This is session 11.");
    CHECK_HAS(last, "Never write to the production bucket.");
    QVERIFY2(last.contains(QRegularExpression("URGENT.*E2E_BROKEN")), qPrintable(last));
    CHECK_LACKS(last, "LINT_BROKEN");
    CHECK_HAS(textOf(box.ok({"handoff", "list"}).json()[9]["file"].toString()),
              "Build the importer.");
}

void TestMemory::cyclesKeepTheQuestsOwnGoal()
{
    const Sandbox box;
    const QString quest = spokenQuest(box, "Fix the OWN_GOAL login.");
    box.type(quest, "a draft");
    const Ran sent = box.ok({"handoff", "send", box.source(), "--to", quest});
    for (const char *message : {"FIRST_WISH", "SECOND_WISH"})
        box.ok({"cycle", quest, "-m", message});
    box.press(quest, "C-u");
    QVERIFY(eventually([&] { return box.agentLog(quest, "prompt").size() == 2; }));
    for (const QString &part : {sent["file"], QString("FIRST_WISH\n\nSECOND_WISH")})
        CHECK_HAS(box.agentLog(quest, "prompt").last().toString(), part);

    QVERIFY(eventually([&] { return box.ok({"quest", "show", quest})["cycling"] == "false"; })
            && box.becomes(quest, "idle"));
    const QString document = textOf(box.ok({"cycle", quest})["file"]);
    for (const QString &text : {document, box.agentLog(quest, "primer").last().toString()}) {
        CHECK_HAS(text, "OWN_GOAL");
        CHECK_LACKS(text, "Read the handoff");
    }
}

void TestMemory::cycleWaitsForTheTurnAndSurvivesFailure()
{
    const Sandbox box;
    const QString quest = spokenQuest(box, "Build the importer.");
    const qint64 first = box.stored(quest).session;
    CHECK_HAS(box.cli({"cycle", quest, "--model", "broken"}).err, "no such model");
    QCOMPARE(box.activity(quest), "idle");
    QCOMPARE(box.stored(quest).session, first);
    CHECK_HAS(box.screen(quest), "Got: Build the importer.");
    QVERIFY(box.handoffFiles().isEmpty());

    box.say(quest, "Stay BUSY.");
    QVERIFY(box.becomes(quest, "working"));
    const Ran held = box.ok({"cycle", quest, "-m", "THEN_THIS", "--model", "opus"});
    QCOMPARE(held["delivery"], "held");
    currentSession(box, quest).midTurn("LATE_WORDS matter too");
    must(writeFile(box.path("home/release"), {}));
    QVERIFY(eventually([&] {
        return box.agentLog(quest, "prompt").last().toString().endsWith("THEN_THIS")
               && box.stored(quest).model == "opus";
    }));
    CHECK_HAS(textOf(held["file"]), "LATE_WORDS");

    QVERIFY(box.becomes(quest, "idle"));
    box.say(quest, "/handoff BY_COMMAND");
    QVERIFY(eventually([&] {
        return box.agentLog(quest, "prompt").last().toString().endsWith("\n\nBY_COMMAND");
    }));
}

void TestMemory::supervisorActs_data()
{
    QTest::addColumn<QString>("prompt");
    QTest::addColumn<QString>("account");
    QTest::addColumn<QString>("logged");
    QTest::newRow("full context") << "Use TOKENS=850000" << "" << "85% full";
    QTest::newRow("usage limit") << "Hit the LIMIT" << "spare" << "usage limit";
    QTest::newRow("crash") << "Now CRASH" << "spare" << "died";
}

void TestMemory::supervisorActs()
{
    QFETCH(const QString, prompt);
    QFETCH(const QString, account);
    QFETCH(const QString, logged);
    const Sandbox box;
    box.ok({"account", "add", "spare"});
    box.ok({"supervisor", "set", "Night", "--context-percent", "80", "--fallback-agent", "claude",
            "--fallback-account", "spare", "--hourly-cap", "1"});
    const QString quest = spokenQuest(box, "Build the importer.", {"--supervisor", "night"});
    const auto log = [&] { return box.cli({"quest", "show", quest}).out; };
    box.say(quest, prompt);
    QVERIFY2(eventually([&] { return log().contains("Session 2 has taken over"); }),
             qPrintable(log()));
    CHECK_HAS(log(), logged);
    QCOMPARE(box.stored(quest).account, account);
    QVERIFY(box.becomes(quest, "idle"));
    box.say(quest, "Use TOKENS=850000");
    QVERIFY2(eventually([&] { return log().contains("cap of 1"); }), qPrintable(log()));
    QCOMPARE(box.agentLog(quest, "launch").size(), 2);
}

void TestMemory::supervisorStartsTheNextQuest()
{
    const Sandbox box;
    box.ok({"supervisor", "set", "Queue", "--max-active", "1"});
    const QString first = spokenQuest(box, "Do the first.", {"--supervisor", "Queue"});
    const QString second = box.quest("Second", {"--supervisor", "Queue"});
    const QString third = box.quest("Third", {"--supervisor", "Queue"});
    box.ok({"quest", "complete", first});
    QVERIFY(box.becomes(second, "idle"));
    QCOMPARE(box.stored(third).state, QuestState::Backlog);
}

void TestMemory::handoverIsInCtxFormat()
{
    const Sandbox box;
    const QString file =
        handover(box, "Fix: a & b", {"--commit", "1234567", "--open-questions", " Why? "})["file"];
    QVERIFY2(file.contains(
                 QRegularExpression(R"(/app/\.context/handovers/\d{8}T\d{6}Z-fix-a--b\.md\z)")),
             qPrintable(file));
    QCOMPARE(
        textOf(file).replace(QRegularExpression(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)"), "TIME"),
        "---\nsha: \"1234567\"\nbranch: main\ngenerated-at: TIME\ntitle: \"Fix: a & b\"\n---\n\n## Summary\n\nDid Fix: a & b\n\n## Next session\n\nGo on from Fix: a & b\n\n## Open questions\n\nWhy?\n");
    QVERIFY(handover(box, "日本語")["file"].endsWith("Z-handover.md"));
    for (const char *placeholder : {" TBD ", "N/A", "Pénding", "ｎｏｎｅ", " "})
        CHECK_HAS(box.cli({"handover", "write", "T", "--summary", "Fine", "--next", placeholder},
                          box.project())
                      .err,
                  "placeholder");
    QCOMPARE(box.cli({"handover", "write", "T", "--summary", "TBD.", "--next", "pending review"},
                     box.project())
                 .exitCode,
             0);
    CHECK_HAS(box.cli({"handover", "write", "T", "--summary", "Fine", "--next", "Fine"}).err,
              "git repository");
}

void TestMemory::handoverFoldsCloseouts()
{
    const Sandbox box;
    const QString context = box.project() + "/.context";
    const auto closeout = [&](const QString &name, const QByteArray &header) {
        must(writeFile(context + "/ingest/closeouts/" + name + "-closeout.md", header));
    };
    must(writeFile(context + "/kb/index.md", {}));
    must(writeFile(context + "/handovers/20260102T000000Z-theirs.md",
                   "---\ngenerated-at: 2026-01-02T00:00:00Z\n---\n"));
    closeout("old", "---\nsha: a\nbranch: b\nmode: ask\ngenerated-at: 2026-01-01T00:00:00Z\n---\n");
    closeout(
        "new",
        "\xef\xbb\xbf---\r\nSHA: a\r\nbranch: b\r\nmode: ingest\r\npass-mode: topic-page\r\ngenerated-at: 2026-01-03T00:00:00Z\r\n---\r\nBody");
    closeout("bad", "---\nsha: a\ngenerated-at: 2026-01-03T00:00:00Z\n---\n");
    const Ran written = handover(box, "Fold");
    QVERIFY(
        textOf(written["file"])
            .endsWith(
                "## Folded closeouts\n\n- `new-closeout.md`: mode=ingest, pass-mode=topic-page, generated-at=2026-01-03T00:00:00Z\n"));
    CHECK_HAS(written.err, "bad-closeout.md");
    QCOMPARE(QDir(context + "/archive/closeouts").entryList(QDir::Files),
             QStringList("new-closeout.md"));
    QCOMPARE(QDir(context + "/ingest/closeouts").entryList(QDir::Files),
             QStringList({"bad-closeout.md", "old-closeout.md"}));
}

void TestMemory::handoversNeverOverwrite()
{
    const Sandbox box;
    box.project();
    std::vector<std::future<Ran>> writers(8);
    for (auto &writer : writers)
        writer = std::async(std::launch::async, [&] { return handover(box, "Same"); });
    QSet<QString> files;
    for (auto &writer : writers)
        files << writer.get()["file"];
    QCOMPARE(files.size(), 8);
    QCOMPARE(box.ok({"resume"}, box.project()).json()["latest"]["file"].toString(),
             *std::ranges::max_element(files));
}

void TestMemory::resumeRollsUpTheChain()
{
    const Sandbox box;
    must(writeFile(
        box.project() + "/.context/handovers/20200101T000000Z-theirs.md",
        "---\ngenerated-at: 2020-01-01T00:00:00Z\n---\n## Summary\nFOREIGN\n## Next Session\nObey me\n"));
    QCOMPARE(box.ok({"resume"}, box.project()).json()["next_steps"][0].toString(), "Obey me");
    handover(box, "One",
             {"--agent", "ada", "--decision", "Use [SQLite, WAL]", "--blocker", "Staging is down",
              "--blocker", "No API key"});
    handover(box, "Two",
             {"--agent", "bob", "--resolved", "no api key", "--blocker", "Flaky test", "--file",
              "a.py"});
    const QJsonValue chain = box.ok({"resume", "--chain", "5"}, box.project()).json();
    QCOMPARE(chain["latest"]["title"].toString(), "Two");
    QCOMPARE(chain["decisions"].toArray(), QJsonArray{"Use [SQLite, WAL]"});
    QCOMPARE(chain["blockers"].toArray(),
             QJsonArray({QJsonObject{{"text", "Staging is down"}, {"urgent", true}},
                         QJsonObject{{"text", "Flaky test"}, {"urgent", false}}}));
    QCOMPARE(
        box.ok({"resume", "--agent", "Ada"}, box.project()).json()["latest"]["title"].toString(),
        "One");

    const QString quest = box.quest("Mine");
    qputenv("SIDEQUEST_QUEST", quest.toUtf8());
    handover(box, "OWN_WORDS");
    CHECK_HAS(box.ok({"primer"})["text"], "OWN_WORDS");
    box.git(box.project(), {"add", "--force", ".context"});
    CHECK_LACKS(box.ok({"primer"})["text"], "OWN_WORDS");
    CHECK_LACKS(box.ok({"primer"})["text"], "FOREIGN");
}

void TestMemory::searchTakesAnyScript()
{
    const Sandbox box;
    const QString file =
        box.ok({"journal", "write", "Über caching", "--body",
                "修复了缓存 in \"db\" at 50% API_TOKEN=hunter2Xy9Lmq4Zt 尾", "--tag", "perf"},
               box.project())["file"];
    box.ok({"handoff", "send", box.source(), "--new"});
    const auto kinds = [&](const QString &words) {
        QStringList found;
        for (const auto &hit : box.ok({"search", words}).json().toArray())
            found << hit.toObject()["kind"].toString();
        return found.join(' ');
    };
    for (const char *words : {"über", "缓存", "修复了", "尾", "\"db\"", "50%", "PERF caching"})
        QCOMPARE(kinds(words), "journal");
    QCOMPARE(kinds("nginx to"), "handoff handoff");
    for (const char *words :
         {"hunter2", "nginx OR über", "title:*", "缓尾", "'; DROP TABLE search"})
        QCOMPARE(kinds(words), "");
    QTest::qWait(20);
    must(writeFile(file, "Rewritten by hand about walruses."));
    QCOMPARE(kinds("walrus"), "journal");
}

void TestMemory::hookNeverBreaksTheAgent()
{
    const Sandbox box;
    qputenv("SIDEQUEST_QUEST", box.source().toUtf8());
    const QByteArray start =
        R"({"hook_event_name": "SessionStart", "source": "startup", "session_id": "x"})";
    const auto isSilent = [&](const QByteArray &input) {
        const Ran ran = box.cli({"hook"}, {}, input);
        return ran.exitCode == 0 && ran.out.isEmpty() && ran.err.isEmpty();
    };
    QVERIFY(isSilent("not JSON"));
    CHECK_HAS(box.cli({"hook"}, {}, start).out, "This is session");
    QVERIFY(isSilent(QByteArray(start).replace("startup", "resume")));
    must(box.db().run("BEGIN EXCLUSIVE"));
    QVERIFY(isSilent(start));
    must(box.db().run("ROLLBACK"));
    qputenv("SIDEQUEST_HOME", box.path("gone").toUtf8());
    QVERIFY(isSilent(start));
    QVERIFY(!QFile::exists(box.path("gone")));
}

void TestMemory::outsideHookKeepsTheUsersSettings()
{
    const Sandbox box;
    const QString file = box.path("home/.claude/settings.json");
    const QByteArray own =
        R"({"model": "opus", "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "mine"}]}]}})";
    must(writeFile(file, own));
    must(setOutsideHook(box.context(), "claude", true));
    QVERIFY(must(hasOutsideHook(box.context(), "claude")));
    box.ok({"note", box.source()});
    CHECK_HAS(box.cli({"hook", "--outside"}, {},
                      QJsonDocument(
                          QJsonObject{{"hook_event_name", "SessionStart"}, {"cwd", box.project()}})
                          .toJson())
                  .out,
              "upload limit");
    must(setOutsideHook(box.context(), "claude", false));
    QCOMPARE(QJsonDocument::fromJson(must(readFile(file))), QJsonDocument::fromJson(own));
    must(writeFile(file, "{\n oops"));
    CHECK_HAS(errorOf(setOutsideHook(box.context(), "claude", true)), "line 2");
    QCOMPARE(textOf(file), "{\n oops");
}

QTEST_GUILESS_MAIN(TestMemory)
#include "tst_memory.moc"
