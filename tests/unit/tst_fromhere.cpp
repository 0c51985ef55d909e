#include "desk/desk.h"
#include "digest/facts.h"
#include "memory/chain.h"
#include "session/sessions.h"
#include "support/dumps.h"
#include "support/handoffs.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QStandardPaths>

using namespace sq;
using namespace sq::test;

/// Handoffs that end at a line, and the rows that a reader picks that line from.
class TestFromHere : public QObject
{
    Q_OBJECT

private slots:
    void aCutReadsAsTheFileDidThen_data();
    void aCutReadsAsTheFileDidThen();
    void theDocumentTellsNothingOfLater();
    void aLaterRewindIsNotKnownYet();
    void aCallIsLeftWithoutItsOutput();
    void aSubAgentCountsUpToTheCut();
    void aLaterSecretIsStillRemoved();
    void otherStoresAreCutToo();
    void anEarlierPartCanBeCut();
    void aBadLineIsRefused_data();
    void aBadLineIsRefused();
    void theSourceKeepsItsState();
    void theTargetInheritsOnlyThePast();
    void anEarlierSessionCanBeCut();
    void aRewoundLineIsShownWhenCited();
    void rowsThatMovedAreNotMisread();
};

namespace {

QString imported(const Sandbox &box, const QString &path)
{
    return box.ok({"import", path}).json()[0]["id"].toVariant().toString();
}

QString cutDocument(const Sandbox &box, const QString &path, qint64 line)
{
    return box.ok(
        {"summarize", path, "--offline", "--until-line", QString::number(line)})["markdown"];
}

QStringList stepsOf(const Result<Conversation> &conversation)
{
    QStringList steps;
    for (const Entry &entry : conversation ? conversation->entries() : std::deque<Entry>())
        steps << QString("%1: %2 %3")
                     .arg(entry.line)
                     .arg(int(entry.kind))
                     .arg(entry.flags & ~Closing);
    return steps;
}

/// The first two lines are early, and all the others say LATE.
QString twoTurns(const Sandbox &box)
{
    SessionWriter session(box.path("s.jsonl"), box.project());
    session.user("Add a cache to the parser. Never edit the grammar.").agent("The cache is in.");
    session.endTurn();
    QTest::qSleep(5);
    session.user("Now do the LATE thing. Never touch LATE.txt.")
        .edit("LATE.py")
        .shell("pytest", "FAILED test_LATE.py::test_one", true)
        .agent("The LATE thing is done.")
        .raw(R"({"type":"custom-title","customTitle":"A LATE name"})"
             "\n");
    return session.path();
}

QList<Passage> passagesOf(const Desk &desk, const ConversationMap &map)
{
    return must(desk.passages({map.rows}));
}

} // namespace

void TestFromHere::aCutReadsAsTheFileDidThen_data()
{
    QTest::addColumn<QString>("name");
    for (const char *name :
         {"claude/rewound", "claude/parallel-tools", "claude/queued-note", "claude/compacted",
          "codex/interrupted-compacted", "gemini/rewound", "gemini/compressed", "pi/by-hand",
          "qwen/tools", "copilot/tools", "opencode/tools"})
        QTest::newRow(name) << name;
}

void TestFromHere::aCutReadsAsTheFileDidThen()
{
    QFETCH(const QString, name);
    const Sandbox box;
    const SessionFile whole = must(findConversation(recorded(name + ".jsonl")));
    SessionFile then = whole;
    then.size = 0;
    int compared = 0;
    for (qint64 line = 0;
         const QByteArray &text : must(readFile(whole.path)).trimmed().split('\n')) {
        then.size = std::min(then.size + text.size() + 1, whole.size);
        const Result<Conversation> cut = Conversation::readUntil(whole, {0, ++line});
        QCOMPARE(stepsOf(cut), stepsOf(Conversation::read(then)));
        if (cut) {
            Redactor redactor = plainRedactor();
            QCOMPARE(gatherFacts(*cut, {}, {}, redactor).cutAt, QString("L%1").arg(line));
            ++compared;
        }
    }
    QVERIFY(compared > 5);
}

void TestFromHere::theDocumentTellsNothingOfLater()
{
    const Sandbox box;
    const QString path = twoTurns(box);
    must(writeFile(
        path,
        must(readFile(path))
            + QString(R"({"type":"system","gitBranch":"LATE","timestamp":"2099-01-01T00:00:00Z"})"
                      "\n")
                  .toUtf8()));
    box.sh(
        box.path("app"),
        "git checkout -qb LATE-work; touch LATE.c; git add .; git commit -qm LATE; touch LATE.h");
    const QString commit = box.git(box.path("app"), {"rev-parse", "--short", "HEAD"}).trimmed();
    const QString whole = box.ok({"summarize", path, "--offline"})["markdown"];
    const QString document = cutDocument(box, path, 2);
    for (const QString &late : QStringList{"LATE", "2099", commit}) {
        CHECK_HAS(whole, late);
        CHECK_LACKS(document, late);
    }
    for (const char *part : {"**Cut at L2**", "# Add a cache to the parser", "ended with a reply",
                             "Its branch at L2: `main`"})
        CHECK_HAS(document, part);
}

void TestFromHere::aLaterRewindIsNotKnownYet()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    const QString fork = session.user("Store the orders.").agent("Where?").tip();
    session.user("Use Redis for it.").agent("Redis it is.");
    session.rewindTo(fork).user("Use Postgres for it.").agent("Postgres it is.");
    const QString document = cutDocument(box, session.path(), 4);
    CHECK_HAS(document, "Redis it is.");
    CHECK_LACKS(document, "Postgres");
    CHECK_LACKS(document, "rewound");
    CHECK_LACKS(cutDocument(box, session.path(), 6), "Redis");
}

void TestFromHere::aCallIsLeftWithoutItsOutput()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.user("Run the tests.").shell("pytest", "FAILED test_LATE.py::test_one", true);
    const QString document = cutDocument(box, session.path(), 2);
    CHECK_HAS(document, "pytest");
    CHECK_LACKS(document, "LATE");
    CHECK_LACKS(document, "passed");
    // From its row, a handoff takes the outcome that the row shows.
    const Desk desk(box.installation());
    const Passage call =
        passagesOf(desk, must(desk.conversation({.transcript = session.path()}, {}))).last();
    QCOMPARE(QStringList({call.where, call.lastLine, call.outcome}),
             QStringList({"L2", "L3", "failed"}));
}

void TestFromHere::aSubAgentCountsUpToTheCut()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    SessionWriter helper(box.path("s/subagents/agent-1.jsonl"));
    session.user("Have the files edited.");
    helper.user("Edit them.").edit("early.py");
    session.agent("One is edited.");
    QTest::qSleep(5);
    helper.edit("LATE.py");
    session.agent("Both are edited.");
    must(writeFile(
        helper.path(),
        must(readFile(helper.path())).replace(R"("isSidechain":false)", R"("isSidechain":true)")));
    CHECK_HAS(cutDocument(box, session.path(), 3), "LATE.py");
    CHECK_HAS(cutDocument(box, session.path(), 2), "early.py");
    CHECK_LACKS(cutDocument(box, session.path(), 2), "LATE.py");
}

void TestFromHere::aLaterSecretIsStillRemoved()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.user("Try Vx7qLm29zRt on staging.").agent("I tried Vx7qLm29zRt there.");
    session.shell("cat .env", "DB_PASSWORD=Vx7qLm29zRt");
    CHECK_HAS(cutDocument(box, session.path(), 2), "I tried [REDACTED] there.");
    CHECK_LACKS(cutDocument(box, session.path(), 2), "Vx7qLm29zRt");
}

void TestFromHere::otherStoresAreCutToo()
{
    const QString zstd = QStandardPaths::findExecutable("zstd");
    const Sandbox box;
    box.link("zstd", zstd);
    must(writeFile(box.path("rollout.jsonl"),
                   must(readFile(recorded("codex/interrupted-compacted.jsonl")))));
    box.sh(box.path(""), "zstd -q --rm rollout.jsonl");
    loadDump(recorded("opencode/dumps/full.sql"), box.path("opencode.db"));
    QJsonArray messages;
    for (const char *words :
         {"Write the first part.", "Done.", "Write another part now.", "Done too."})
        messages << QJsonObject{{"id", words},
                                {"type", messages.size() % 2 == 0 ? "user" : "gemini"},
                                {"content", words}};
    const QJsonObject indented{{"messages", messages}, {"projectHash", "h"}, {"sessionId", "mine"}};
    must(writeFile(box.path("s.json"), QJsonDocument(indented).toJson()));

    const Desk desk(box.installation());
    for (const char *name :
         {"rollout.jsonl.zst", "opencode.db#ses_d4e21976fffe66s0B9mbWns6kA", "s.json"}) {
        const ConversationMap map = must(desk.conversation({.transcript = box.path(name)}, {}));
        const QList<Passage> passages = passagesOf(desk, map);
        const QString last = passages[map.prompts[1] - 1].lastLine;
        const QString next = passages[map.prompts[1]].text.left(20);
        const QString document = must(desk.summarize(box.path(name), {}, true, last)).markdown;
        CHECK_HAS(must(desk.summarize(box.path(name), {}, true)).markdown, next);
        CHECK_HAS(document, passages[map.prompts[0]].text.left(20));
        CHECK_LACKS(document, next);
    }
}

void TestFromHere::anEarlierPartCanBeCut()
{
    const Sandbox box;
    const QString path = recorded(
        "codex/rewound/rollout-2026-12-25T17-14-13-01a2ae32-0ec7-78a2-a8d2-4a5fcc233bb4_01a2ae32-2bf7-7290-bc09-28bd438552ac.jsonl");
    const Desk desk(box.installation());
    const ConversationMap map = must(desk.conversation({.transcript = path}, {}));
    const QList<Passage> passages = passagesOf(desk, map);
    const Passage &first = passages[map.prompts.first()];
    CHECK_HAS(first.where, " of part 2");
    QCOMPARE(must(desk.conversation({.transcript = path}, first.where)).focus, map.prompts.first());
    const QString document = must(desk.summarize(path, {}, true, first.lastLine)).markdown;
    CHECK_HAS(document, "**Cut at " + first.where);
    CHECK_HAS(document, first.text);
    CHECK_LACKS(document, passages[map.prompts.last()].text);
    CHECK_HAS(errorOf(desk.summarize(path, {}, true, "L1 of part 3")), "no part 3");
}

void TestFromHere::aBadLineIsRefused_data()
{
    QTest::addColumn<QStringList>("flags");
    QTest::addColumn<QString>("error");
    QTest::newRow("past the end") << QStringList{"--until-line", "4"} << "ends with line 3";
    QTest::newRow("far past it") << QStringList{"--until-line", "4294967298"} << "ends with line 3";
    QTest::newRow("zero") << QStringList{"--until-line", "0"} << "count from 1";
    QTest::newRow("before any message")
        << QStringList{"--until-line", "1"} << "Nothing had been said by line 1";
    QTest::newRow("no such session")
        << QStringList{"--until-line", "2", "--session", "7"} << "has no session 7";
    QTest::newRow("a session alone") << QStringList{"--session", "1"} << "needs --until-line";
}

void TestFromHere::aBadLineIsRefused()
{
    QFETCH(const QStringList, flags);
    QFETCH(const QString, error);
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"), box.project());
    session.endTurn().user("Add a cache.").agent("Done.");
    const Ran ran =
        box.cli(QStringList{"handoff", "send", imported(box, session.path()), "--new"} + flags);
    QVERIFY(ran.exitCode != 0);
    CHECK_HAS(ran.err, error);
    QCOMPARE(box.handoffFiles(), QStringList());
    QCOMPARE(must(box.store().all<Quest>()).size(), 1);
}

void TestFromHere::theSourceKeepsItsState()
{
    const Sandbox box;
    const QString source = imported(box, twoTurns(box));
    const QStringList send{"handoff", "send", source, "--new", "--until-line", "2"};
    box.ok(send);
    QVERIFY(!must(box.store().noteOf(1)));
    QVERIFY(must(lineageOf(box.context(), source.toLongLong())).isEmpty());

    const QString note = box.ok({"note", source})["file"];
    const QString before = textOf(note);
    box.ok(send);
    QCOMPARE(textOf(note), before);
    CHECK_HAS(box.ok({"primer", source})["text"], "The LATE thing is done.");
    CHECK_HAS(box.cli({"resume", "--quest", source}).out, "The LATE thing is done.");
    CHECK_HAS(box.cli({"resume", "--project", "app"}).out, "The LATE thing is done.");
}

void TestFromHere::theTargetInheritsOnlyThePast()
{
    const Sandbox box;
    const auto sender = [&](const QString &name) {
        SessionWriter session(box.path(name + ".jsonl"), box.project());
        session.user("Look at the " + name + " module. Never rename the " + name + " module.")
            .agent("Seen.");
        return imported(box, session.path());
    };
    const QString early = sender("early");
    SessionWriter session(box.path("s.jsonl"), box.project());
    const QString source = imported(box, session.user("Add a cache.").agent("Where?").path());
    box.ok({"handoff", "send", early, "--to", source});
    session.user("In the parser. Never edit the grammar.").agent("The cache is in.");
    box.ok({"handoff", "send", sender("LATE"), "--to", source});
    session.user("Now do the LATE thing. Never touch LATE.txt.").agent("The LATE thing is done.");
    box.ok({"handoff", "send", source, "--new"});

    const Ran sent = box.ok({"handoff", "send", source, "--new", "--until-line", "4"});
    const QString primer = box.ok({"primer", sent["target"]})["text"];
    const QString chain = box.cli({"resume", "--quest", sent["target"], "--chain", "20"}).out;
    for (const QString &text : {textOf(sent["file"]), primer, chain}) {
        CHECK_HAS(text, "Never edit the grammar.");
        CHECK_HAS(text, "Never rename the early module.");
        CHECK_LACKS(text, "LATE");
    }
}

void TestFromHere::anEarlierSessionCanBeCut()
{
    const Sandbox box;
    const QString source = imported(box, twoTurns(box));
    SessionWriter next(box.path("next.jsonl"), box.project());
    next.user("Start the LATE session. Never skip LATE steps.").agent("Started.");
    must(followSession(box.context(), source.toLongLong(), "next", next.path()));
    box.ok({"note", source});
    const QStringList send{"handoff",      "send", source,      "--new",
                           "--until-line", "2",    "--session", "1"};
    CHECK_HAS(box.cli(send + QStringList{"--complete"}).err, "has gone on in a later session");
    const Ran sent = box.ok(send);
    CHECK_HAS(textOf(sent["file"]), "The cache is in.");
    CHECK_LACKS(textOf(sent["file"]) + box.ok({"primer", sent["target"]})["text"], "LATE");
    QFile::remove(box.path("s.jsonl"));
    CHECK_HAS(box.cli(send).err, "cannot be cut");
}

void TestFromHere::aRewoundLineIsShownWhenCited()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    const QString fork = session.user("Store the orders.").agent("Where?").tip();
    session.user("Use Redis.").agent("Redis it is.");
    session.rewindTo(fork).user("Use Postgres.").endTurn();
    const Desk desk(box.installation());
    const auto at = [&](const QString &where) {
        return must(desk.conversation({.transcript = session.path()}, where));
    };
    QCOMPARE(at({}).rows.list.size(), 3);
    const Passage cited = passagesOf(desk, at("L4")).value(at("L4").focus);
    QCOMPARE(cited.text + ' ' + cited.remark, "Redis it is. rewound");
    QCOMPARE(at("L6").focus, 2);
    CHECK_HAS(at("L6").remark, "no message at L6");
}

void TestFromHere::rowsThatMovedAreNotMisread()
{
    const Sandbox box;
    const QString path = twoTurns(box);
    const Desk desk(box.installation());
    const ConversationRows rows = must(desk.conversation({.transcript = path}, {})).rows;
    SessionWriter(path).user("One more.");
    QCOMPARE(must(desk.rowsHolding(rows, "the late THING")), QList<qsizetype>({2, 5}));
    QVERIFY(QFile::resize(path, rows.size / 2));
    QVERIFY(failedAs(desk.passages({rows}), Error::Kind::Busy));
    QFile::remove(path);
    QVERIFY(failedAs(desk.passages({rows}), Error::Kind::Busy));
    CHECK_HAS(errorOf(desk.conversation({.transcript = path}, {})), "has been deleted");
}

QTEST_GUILESS_MAIN(TestFromHere)
#include "tst_fromhere.moc"
