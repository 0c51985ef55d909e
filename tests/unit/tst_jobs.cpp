#include "base/platform.h"
#include "memory/notes.h"
#include "session/environment.h"
#include "support/models.h"
#include "support/sandbox.h"

#include <QProcess>

#include <future>

using namespace sq;
using namespace sq::test;

/// Work that is slow, fails half-way or is cancelled harms no other.
class TestJobs : public QObject
{
    Q_OBJECT

private slots:
    void aFailedDraftRemovesNothingByItsId();
    void gitRunsOutsideEveryTransaction();
    void nothingGoesOnWithoutItsLock_data();
    void nothingGoesOnWithoutItsLock();
    void aHeldLockTimesOutAsBusy();
    void aKilledNoteIsWrittenAgain();
    void aCancelledToolSendsNothing();
    void theSweepUsesASeatOnlyWithinItsCap();
    void theLogIsRedactedAndRotates();
    void theWatcherJoinsNoKeyWithAnotherServer_data();
    void theWatcherJoinsNoKeyWithAnotherServer();
};

void TestJobs::aFailedDraftRemovesNothingByItsId()
{
    const Sandbox box;
    box.project();
    // As if another process had got the id that this one gives back.
    const Home home = box.installation().home;
    const QStringList others{home.attachments(1) + "/theirs.txt", home.runFolder(1) + "/launch.sh"};
    for (const QString &file : others)
        must(writeFile(file, "theirs"));
    must(box.db().run(
        "CREATE TRIGGER refuse BEFORE INSERT ON briefs BEGIN SELECT raise(FAIL, 'refused'); END"));
    CHECK_HAS(
        box.cli({"quest", "create", "--title", "T", "--attach", "README.md"}, box.project()).err,
        "refused");
    for (const QString &file : others)
        QCOMPARE(textOf(file), "theirs");
    QCOMPARE(QDir(home.path("attachments"))
                 .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
             QStringList("1"));
}

void TestJobs::gitRunsOutsideEveryTransaction()
{
    const Sandbox box;
    const QString source = box.source();
    must(writeFile(box.project() + "/README.md", "Changed"));
    // Each call waits for the test to try a write.
    box.wrap("git",
             "touch ~/called; while [ -e ~/called ]; do sleep 0.002; done; exec \"$real\" \"$@\"");
    const Store hasty = must(Store::open(box.installation().home.database(), 0));
    auto sending = std::async(std::launch::async, [&] {
        return box.cli({"handoff", "send", source, "--new", "--carry", "--offline"});
    });
    int calls = 0;
    int blocked = 0;
    while (sending.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready) {
        if (!QFile::exists(box.path("home/called")))
            continue;
        ++calls;
        blocked += hasty.transaction([] { return Result<>(); }) ? 0 : 1;
        QFile::remove(box.path("home/called"));
    }
    QCOMPARE(sending.get().exitCode, 0);
    QVERIFY(calls > 3);
    QCOMPARE(blocked, 0);
}

void TestJobs::nothingGoesOnWithoutItsLock_data()
{
    QTest::addColumn<QString>("lock");
    QTest::addColumn<QString>("command");
    QTest::addColumn<QString>("result");
    QTest::newRow("settings") << "settings.ini.lock" << "config set storage.retention 7"
                              << "sq/settings.ini";
    QTest::newRow("handover") << "handovers.lock" << "handover write T --summary Did --next Go"
                              << "app/.context";
    QTest::newRow("migration") << "sidequest.db.lock" << "project list" << "sq/sidequest.db-wal";
}

void TestJobs::nothingGoesOnWithoutItsLock()
{
    QFETCH(const QString, lock);
    QFETCH(const QString, command);
    QFETCH(const QString, result);
    const Sandbox box;
    const QString folder = lock.startsWith("handovers") ? box.project() : box.path("home");
    // A lock that cannot be opened fails as one that is held does, without the wait.
    QVERIFY(QDir().mkpath(box.path("sq/" + lock)));
    const Ran ran = box.cli(command.split(' '), folder);
    CHECK_HAS(ran.err, lock);
    QVERIFY(!QFile::exists(box.path(result)));
}

void TestJobs::aHeldLockTimesOutAsBusy()
{
    const QTemporaryDir folder;
    const QString file = folder.filePath("lock");
    QVERIFY(!platform::FileLock::isTaken(file) && !QFile::exists(file));
    const auto held = platform::FileLock::take(file, 0);
    QVERIFY(platform::FileLock::isTaken(file));
    QVERIFY(failedAs(platform::FileLock::take(file, 20), Error::Kind::Busy));
}

void TestJobs::aKilledNoteIsWrittenAgain()
{
    const Sandbox box;
    const QString quest = box.source();
    SessionWriter(box.path("source.jsonl")).user("One more thing.").agent("Done.");
    backdate(box.path("source.jsonl"), 1);
    // The id of a process that runs, and has nothing to do with it.
    must(box.db().run("UPDATE sessions SET noting_process = 1, swept_size = ?",
                      {QFileInfo(box.path("source.jsonl")).size()}));
    QCOMPARE(box.ok({"quest", "show", quest}).json()["sessions"][0]["note"].toString(), "none");
    QCOMPARE(must(sweep(box.context())), 1);
}

void TestJobs::aCancelledToolSendsNothing()
{
    const Sandbox box;
    PausingApi api;
    const QString source = box.source();
    const QString target = box.quest("Next");
    QProcess server;
    server.start(builtProgram("sidequest-cli"), {"mcp"});
    const auto ask = [&](const QString &line) {
        server.write(line.toUtf8() + '\n');
        server.waitForBytesWritten();
    };
    QByteArray replies;
    const auto isAnswered = [&](const char *id) {
        return eventually([&] { return (replies += server.readAll()).contains(id); });
    };
    ask(QString(
            R"({"id": "send", "method": "tools/call", "params": {"name": "send_handoff", "arguments": {"quest": %1, "to": %2, "complete": true}}})")
            .arg(source, target));
    QVERIFY(eventually([&] { return !api.server.requests("/messages").isEmpty(); }));
    ask(R"({"method": "notifications/cancelled", "params": {"requestId": "other"}})");
    ask(R"({"id": "first ping", "method": "ping"})");
    QVERIFY(isAnswered("first ping"));
    ask(R"({"method": "notifications/cancelled", "params": {"requestId": "send"}})");
    ask(R"({"id": "second ping", "method": "ping"})");
    QVERIFY(isAnswered("second ping"));
    api.released = true;
    ask(R"({"id": "list", "method": "tools/list"})");
    server.closeWriteChannel();
    QVERIFY(isAnswered("\"list\"")
            && (server.state() == QProcess::NotRunning || server.waitForFinished()));
    CHECK_LACKS(replies, "\"id\":\"send\"");
    QVERIFY(box.handoffFiles().isEmpty());
    QCOMPARE(box.stored(source).state, QuestState::Active);
}

void TestJobs::theSweepUsesASeatOnlyWithinItsCap()
{
    const Sandbox box;
    const Server server(
        [](const Request &) { return Response{.body = anthropicStream(modelSummary())}; });
    useApi(server);
    box.source();
    const auto requestsAfterTalk = [&] {
        SessionWriter(box.path("source.jsonl")).user("One more thing.").agent("Done.");
        backdate(box.path("source.jsonl"), 1);
        return must(sweep(box.context())) == 1 ? server.requests("/messages").size() : -1;
    };
    QCOMPARE(requestsAfterTalk(), 0);
    QVERIFY(server.requests().isEmpty());
    box.ok({"config", "set", "memory.daily-seat-cap", "1"});
    QCOMPARE(requestsAfterTalk(), 1);
    QCOMPARE(requestsAfterTalk(), 1);
}

void TestJobs::theLogIsRedactedAndRotates()
{
    const Sandbox box;
    box.project();
    const QString file = box.installation().home.logFile();
    const QString secret = "ghp_" + QString("a1B2c3D4e5F6").repeated(3);
    must(writeFile(file, QByteArray(megabyte + 1, 'x')));
    const Ran ran = box.cli({"project", "remove", secret});
    QCOMPARE(ran.err.count('\n'), 0);
    CHECK_HAS(textOf(file), "desk warning: project remove failed");
    CHECK_LACKS(textOf(file), secret.right(12));
    QVERIFY(QFileInfo(file).size() < 1000 && QFileInfo(file + ".1").size() > megabyte);
}

void TestJobs::theWatcherJoinsNoKeyWithAnotherServer_data()
{
    QTest::addColumn<QString>("quests");
    QTest::addColumn<QString>("watchers");
    QTest::addColumn<QString>("result");
    const QString keyed = "https://gw.invalid/v1/0123456789abcdef0123456789abcdef";
    QTest::newRow("the same") << "https://a.invalid" << "https://a.invalid"
                              << "https://a.invalid KEY";
    QTest::newRow("another") << "https://a.invalid" << "https://b.invalid" << "https://a.invalid ";
    QTest::newRow("the default") << "" << "https://b.invalid" << " ";
    QTest::newRow("one that cannot be stored") << keyed << keyed << keyed + " KEY";
}

void TestJobs::theWatcherJoinsNoKeyWithAnotherServer()
{
    QFETCH(const QString, quests);
    QFETCH(const QString, watchers);
    const Sandbox box;
    const Quest quest = box.stored(box.source());
    Context context = box.context();
    context.environment.insert("ANTHROPIC_BASE_URL", quests);
    context.environment.insert("AWS_REGION", "one");
    must(keepEnvironment(context, quest.id));
    CHECK_LACKS(
        must(box.store().find<KeptEnvironment>(quest.id))->variables.join(' ').remove(box.path({})),
        "abcdef");

    context.unattended = true;
    context.environment.insert("ANTHROPIC_BASE_URL", watchers);
    context.environment.insert("ANTHROPIC_API_KEY", "KEY");
    context.environment.insert("AWS_REGION", "two");
    const QProcessEnvironment used = must(inEnvironmentOf(context, quest)).environment;
    QTEST(QString(used.value("ANTHROPIC_BASE_URL") + ' ' + used.value("ANTHROPIC_API_KEY")),
          "result");
    QCOMPARE(used.value("AWS_REGION"), "one");
}

QTEST_GUILESS_MAIN(TestJobs)
#include "tst_jobs.moc"
