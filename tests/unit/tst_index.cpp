#include "base/platform.h"
#include "recall/extraction.h"
#include "support/faults.h"
#include "support/recalling.h"
#include "support/rolloutwriter.h"

#include <future>

using namespace sq;
using namespace sq::test;

/// How the index follows the transcripts, and what it leaves in its files.
class TestIndex : public QObject
{
    Q_OBJECT

private slots:
    void thereIsNoneUntilTheUserAsks();
    void itTakesInOnlyTheNewPart();
    void itFollowsARewind();
    void aThreadOfSeveralFilesIsFoundOnce();
    void aMovedTranscriptIsFoundOnce();
    void itOutlastsADeletedTranscript();
    void oneOfFormat1OpensWhole();
    void itHoldsNoSecret();
    void aLargeSessionsSecretIsFoundAtAnyUse();
    void anUnreadableSessionIsCountedAndSkipped();
    void aDamagedOneIsSetAsideAndRebuilt_data();
    void aDamagedOneIsSetAsideAndRebuilt();
    void whatIsForgottenLeavesItsFiles_data();
    void whatIsForgottenLeavesItsFiles();
    void aProjectsWorktreesStayForgottenOnceRemoved();
    void aMistakeInTheForgottenListStopsIt();
    void turningItOffEmptiesIt();
    void itCanBeKilledAtAnyStep();
    void forgettingCanBeKilledAtAnyStep();
    void severalCanUpdateItAtOnce();
    void itHoldsUpNoHandoff();
};

namespace {

QString indexFile(const Sandbox &box)
{
    return RecallIndex::fileIn(box.installation().home);
}

/// Returns whether the command got to its end.
bool survives(const QStringList &arguments, int step)
{
    return runWithFault({.program = builtProgram("sidequest-cli"), .arguments = arguments}, step)
               .exitCode
           == 0;
}

} // namespace

void TestIndex::thereIsNoneUntilTheUserAsks()
{
    const Sandbox box;
    SessionWriter(claudeTranscript(box, "a")).user("Feed the heron").agent("Fed.");
    box.ok({"import"});
    QCOMPARE(box.ok({"index"})["on"], "false");
    QVERIFY(!QFile::exists(indexFile(box)));
    box.ok({"recall", "heron"});
    QCOMPARE(box.ok({"index"})["sessions"], "1");
    QVERIFY(indexHolds(box, "heron"));
    QCOMPARE(QFile::permissions(indexFile(box)) & (QFile::ReadGroup | QFile::ReadOther), 0);
}

void TestIndex::itTakesInOnlyTheNewPart()
{
    const Sandbox box;
    SessionWriter session(claudeTranscript(box, "a"));
    session.user("Feed the heron").agent("Fed.");
    box.ok({"recall", "heron"});
    session.user("Wash the heron").raw(R"({"type":"user","mess)");

    const RecallIndex index = must(RecallIndex::open(box.installation().home, indexFile(box)));
    const Extraction change =
        must(extract(must(findConversation(session.path())),
                     must(index.textsOf(must(index.sessions()).first().id)), plainRedactor(), {}));
    QCOMPARE(change.added.size(), 1);
    QCOMPARE(change.removed.size(), 0);
    QCOMPARE(recalled(box, {"heron"}), QStringList({"a:3", "a:1"}));
}

void TestIndex::itFollowsARewind()
{
    const Sandbox box;
    SessionWriter session(claudeTranscript(box, "a"));
    session.user("Look at the table").agent("Looked.");
    const QString tip = session.tip();
    session.user("Drop the table").agent("Dropped.");
    QCOMPARE(recalled(box, {"drop table"}), QStringList("a:3"));
    session.rewindTo(tip).user("Keep the table").agent("Kept.");
    QCOMPARE(recalled(box, {"drop"}), QStringList());
    QCOMPARE(recalled(box, {"table"}).size(), 2);
}

void TestIndex::aThreadOfSeveralFilesIsFoundOnce()
{
    const Sandbox box;
    RolloutWriter first(box, RolloutWriter::id(1));
    const QJsonObject base = first.turn("Feed the heron").asBase();
    first.turn("Pluck the heron");
    QCOMPARE(recalled(box, {"heron"}).size(), 2);
    RolloutWriter(box, RolloutWriter::id(1), base, RolloutWriter::id(2)).turn("Wash the stork");
    for (int round = 0; round < 2; ++round) {
        const QJsonArray hits = box.ok({"recall", "heron"}).json().toArray();
        QCOMPARE(hits.size(), 1);
        QCOMPARE(hits[0]["transcript"], first.path());
        QCOMPARE(hits[0]["excerpt"], "Feed the heron");
        QVERIFY(QFileInfo(indexFile(box)).dir().removeRecursively());
    }
}

void TestIndex::aMovedTranscriptIsFoundOnce()
{
    const Sandbox box;
    SessionWriter(claudeTranscript(box, "a")).user("Feed the heron").agent("Fed.");
    box.ok({"recall", "heron"});
    QVERIFY(QFile::rename(claudeTranscript(box, "a"), claudeTranscript(box, "b")));
    QCOMPARE(recalled(box, {"heron"}), QStringList("b:1"));
}

void TestIndex::itOutlastsADeletedTranscript()
{
    const Sandbox box;
    const QString path = claudeTranscript(box, "a");
    SessionWriter(path).user("Feed the heron").agent("Fed.");
    box.ok({"recall", "heron"});
    for (const bool isEmptied : {true, false}) {
        QVERIFY(isEmptied ? QFile::resize(path, 0) : QFile::remove(path));
        QCOMPARE(box.ok({"recall", "heron"}).json()[0]["deleted"], true);
        QCOMPARE(box.ok({"index"})["deleted"], "1");
        CHECK_HAS(box.ok({"transcript", path, "--lines", "2"})["text"], "[L2] Agent: Fed.");
    }
}

void TestIndex::oneOfFormat1OpensWhole()
{
    const Sandbox box;
    const Home home = box.installation().home;
    must(writeFile(indexFile(box), must(readFile(recorded("index-format-1/recall.db")))));
    must(writeFile(home.path("forgotten.json"),
                   must(readFile(recorded("index-format-1/forgotten.json")))));
    for (const char *words : {"heron", "NGINX", "gi", "清空缓存", "缓", "50%", "Größe"})
        QCOMPARE(recalled(box, {words}), QStringList("kept:1"));
    CHECK_HAS(box.ok({"transcript", "/home/user/.claude/projects/p/kept.jsonl", "--lines",
                      "1-9"})["text"],
              "[L2] Tool call: make check\n\n[L4] Agent: Done.");
    QCOMPARE(box.ok({"forget", "--list"}).json().toArray().size(), 2);
}

void TestIndex::itHoldsNoSecret()
{
    const Sandbox box;
    SessionWriter session(claudeTranscript(box, "a"));
    session.user("The kittiwake log takes Summer2031x now")
        .shell("export API_TOKEN=h7Gk2pW9xQ4mB8vN", "");
    box.ok({"recall", "log"});
    QVERIFY(!indexHolds(box, "h7Gk2pW9xQ4mB8vN"));
    QVERIFY(indexHolds(box, "Summer2031x"));

    session.shell("cat .env", "DB_PASSWORD=Summer2031x");
    QCOMPARE(recalled(box, {"Summer2031x"}), QStringList());
    QVERIFY(!indexHolds(box, "Summer2031x"));

    must(writeFile(box.installation().home.ownSecrets(), "kittiwake\n"));
    QCOMPARE(recalled(box, {"log takes"}), QStringList("a:1"));
    QVERIFY(!indexHolds(box, "kittiwake"));
}

void TestIndex::aLargeSessionsSecretIsFoundAtAnyUse()
{
    const Sandbox box;
    SessionWriter(claudeTranscript(box, "a"))
        .user("The heron takes Summer2031! now")
        .shell("cat big.log", QString("A line of the log\n").repeated(20'000)
                                  + "trying Summer2031! first\nDB_PASSWORD=Summer2031!");
    QCOMPARE(recalled(box, {"heron"}), QStringList("a:1"));
    QVERIFY(!indexHolds(box, "Summer2031"));
}

void TestIndex::anUnreadableSessionIsCountedAndSkipped()
{
    const Sandbox box;
    SessionWriter(claudeTranscript(box, "a")).user("Feed the heron").agent("Fed.");
    must(writeFile(claudeTranscript(box, "bad"), "\x7f"
                                                 "ELF and no JSON\n"));
    must(writeFile(claudeTranscript(box, "empty"), ""));
    must(writeFile(box.path("home/.claude/projects/p/sessions-index.json"),
                   "{\n\"entries\": []\n}"));
    const Ran ran = box.ok({"recall", "heron"});
    QCOMPARE(ran.json().toArray().size(), 1);
    CHECK_HAS(ran.err, "Skipped 1 session");
    CHECK_HAS(box.cli({"index"}).out, "bad.jsonl");

    QVERIFY(QFile::remove(claudeTranscript(box, "bad")));
    QCOMPARE(box.ok({"recall", "heron"}).err, "");
}

void TestIndex::aDamagedOneIsSetAsideAndRebuilt_data()
{
    QTest::addColumn<QString>("damage");
    QTest::addColumn<QString>("told");
    QTest::addColumn<int>("hits");
    QTest::newRow("no database") << "overwrite" << "is lost" << 1;
    QTest::newRow("cut short") << "truncate" << "is lost" << 1;
    QTest::newRow("its words") << "DROP TABLE words_data" << "No conversation was lost" << 2;
    QTest::newRow("its texts") << "DROP TABLE texts" << "could not be rebuilt: “Pluck the heron”"
                               << 1;
}

void TestIndex::aDamagedOneIsSetAsideAndRebuilt()
{
    QFETCH(const QString, damage);
    QFETCH(const QString, told);
    const Sandbox box;
    SessionWriter(claudeTranscript(box, "a")).user("Feed the heron").agent("Fed.");
    SessionWriter(claudeTranscript(box, "gone")).user("Pluck the heron").agent("No.");
    box.ok({"recall", "heron"});
    QVERIFY(QFile::remove(claudeTranscript(box, "gone")));
    const QString folder = QFileInfo(indexFile(box)).path();
    if (damage.startsWith("DROP"))
        must(must(Database::connect(indexFile(box), folder, 0))->run(damage));
    else if (damage == "truncate")
        QVERIFY(QFile::resize(indexFile(box), 6000));
    else
        must(writeFile(indexFile(box), QByteArray(9000, 'y')));

    const Ran ran = box.ok({"recall", "heron"});
    QTEST(int(ran.json().toArray().size()), "hits");
    CHECK_HAS(ran.err, "set aside as " + folder + "/damaged/recall.db");
    CHECK_HAS(ran.err, told);
    QCOMPARE(box.ok({"recall", "heron"}).err, "");
    box.ok({"forget", claudeTranscript(box, "a")});
    QVERIFY(!indexHolds(box, "Feed"));
}

void TestIndex::whatIsForgottenLeavesItsFiles_data()
{
    QTest::addColumn<bool>("isProject");
    QTest::newRow("a session") << false;
    QTest::newRow("a project") << true;
}

void TestIndex::whatIsForgottenLeavesItsFiles()
{
    QFETCH(const bool, isProject);
    const Sandbox box;
    const QString site = box.project("site");
    SessionWriter(claudeTranscript(box, "kept"), box.project())
        .user("Feed the heron")
        .agent("Fed.");
    SessionWriter session(claudeTranscript(box, "a"), site + "/docs");
    session.user("The kittiwake heron 合并计划").agent("Noted.");
    box.ok({"recall", "heron"});
    // A window has it open too.
    const RecallIndex open = must(RecallIndex::open(box.installation().home, indexFile(box)));
    QCOMPARE(must(open.sessions()).size(), 2);

    const QStringList forget = isProject ? QStringList{"forget", "--project", "site"}
                                         : QStringList{"forget", session.path()};
    box.ok(forget);
    QVERIFY(!indexHolds(box, "kittiwake") && !indexHolds(box, "计"));
    session.user("More on the kittiwake heron");
    QCOMPARE(recalled(box, {"heron"}), QStringList("kept:1"));
    QVERIFY(!indexHolds(box, "kittiwake"));
    QCOMPARE(box.ok({"forget", "--list"}).json()[0]["path"], isProject ? site : session.path());

    box.ok(forget + QStringList("--undo"));
    QCOMPARE(recalled(box, {"kittiwake"}).size(), 2);
}

void TestIndex::aProjectsWorktreesStayForgottenOnceRemoved()
{
    const Sandbox box;
    const QString app = box.project();
    const auto workIn = [&](const QString &name) {
        box.git(app, {"worktree", "add", box.path(name)});
        SessionWriter(claudeTranscript(box, name), box.path(name))
            .user("Feed the heron")
            .agent("Fed.");
        box.ok({"recall", "heron"});
        box.git(app, {"worktree", "remove", box.path(name)});
    };
    workIn("before");
    box.ok({"forget", "--project", "app"});
    QVERIFY(QFileInfo(indexFile(box)).dir().removeRecursively());
    workIn("after");
    SessionWriter(claudeTranscript(box, "after"), box.path("after")).user("Wash the heron");
    box.ok({"forget", "--project", box.project("site")});
    QCOMPARE(recalled(box, {"heron"}), QStringList());
    box.ok({"forget", "--project", "app", "--undo"});
    QCOMPARE(recalled(box, {"heron"}).size(), 3);
}

void TestIndex::aMistakeInTheForgottenListStopsIt()
{
    const Sandbox box;
    SessionWriter(claudeTranscript(box, "a")).user("Feed the heron").agent("Fed.");
    const QString list = box.installation().home.path("forgotten.json");
    const QByteArray entry = R"({"transcript": ")" + claudeTranscript(box, "a").toUtf8() + "\"}";
    must(writeFile(list, '[' + entry));
    CHECK_HAS(recalled(box, {"heron"}).value(0), list + " must be a JSON list");
    QVERIFY(!indexHolds(box, "heron"));
    must(writeFile(list, "\xef\xbb\xbf[\r\n\r\n" + entry + "]\r\n"));
    QCOMPARE(recalled(box, {"heron"}), QStringList());
}

void TestIndex::turningItOffEmptiesIt()
{
    const Sandbox box;
    SessionWriter(claudeTranscript(box, "a")).user("Feed the heron").agent("Fed.");
    box.ok({"recall", "heron"});
    box.ok({"config", "set", "privacy.index", "FALSE"});
    QVERIFY(!QFileInfo(indexFile(box)).dir().exists());
    CHECK_HAS(recalled(box, {"heron"}).value(0), "The index is turned off");
    QVERIFY(!QFileInfo(indexFile(box)).dir().exists());
    box.ok({"config", "set", "privacy.index", "true"});
    QCOMPARE(recalled(box, {"heron"}), QStringList("a:1"));
}

void TestIndex::itCanBeKilledAtAnyStep()
{
    const Sandbox box;
    for (const char *name : {"a", "b"})
        SessionWriter(claudeTranscript(box, name)).user("Feed the heron").agent("Fed.");
    box.ok({"recall", "heron"});
    int step = 0;
    for (bool isDone = false; !isDone;) {
        QVERIFY(QFileInfo(indexFile(box)).dir().removeRecursively());
        isDone = survives({"recall", "heron"}, ++step);
        const Ran ran = box.ok({"recall", "heron"});
        QVERIFY2(ran.json().toArray().size() == 2 && ran.err.isEmpty(),
                 qPrintable(QString::number(step) + ran.err));
    }
    QVERIFY(step > 10);
}

void TestIndex::forgettingCanBeKilledAtAnyStep()
{
    const Sandbox box;
    const QString path = claudeTranscript(box, "a");
    SessionWriter(path).user("Feed the heron").agent("Fed.");
    int step = 0;
    for (bool isDone = false; !isDone;) {
        box.cli({"forget", path, "--undo"});
        QCOMPARE(recalled(box, {"heron"}).size(), 1);
        isDone = survives({"forget", path}, ++step);
        const bool isListed = !box.ok({"forget", "--list"}).json().toArray().isEmpty();
        QCOMPARE(recalled(box, {"heron"}).size(), isListed ? 0 : 1);
        QCOMPARE(indexHolds(box, "heron"), !isListed);
    }
    QVERIFY(step > 10);
}

void TestIndex::severalCanUpdateItAtOnce()
{
    const Sandbox box;
    for (int number = 0; number < 100; ++number)
        SessionWriter(claudeTranscript(box, QString::number(number)))
            .user("One heron")
            .agent("Yes");
    std::vector<std::future<QStringList>> runs(4);
    for (auto &one : runs)
        one = std::async(std::launch::async,
                         [&] { return recalled(box, {"heron", "--limit", "500"}); });
    for (auto &one : runs)
        QCOMPARE(one.get().size(), 100);
}

void TestIndex::itHoldsUpNoHandoff()
{
    const Sandbox box;
    const QString source = box.source();
    box.ok({"recall", "upload"});
    const Home home = box.installation().home;
    const auto lock = must(platform::FileLock::take(home.path("run/index.lock"), 0));
    const auto writer = must(Database::connect(indexFile(box), home.root(), 0));
    must(writer->run("BEGIN IMMEDIATE"));
    QCOMPARE(box.cli({"handoff", "send", source, "--new", "--offline"}).exitCode, 0);
}

QTEST_GUILESS_MAIN(TestIndex)
#include "tst_index.moc"
