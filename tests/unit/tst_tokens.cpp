#include "delivery/reconcile.h"
#include "support/rolloutwriter.h"

using namespace sq;
using namespace sq::test;

class TestTokens : public QObject
{
    Q_OBJECT

private slots:
    void aCopiedHistoryCostsNothing();
    void aRequestCountsOnceHoweverFarApartItsLines();
    void aCutLogIsReadAgainAndStaysSpent();
    void aLateRecordingLosesNothing();
    void whatAnEarlierVersionReadCountsOnce();
    void aQuestImportedAgainHasItsTokens();
    void claudesSubAgentsCountWhereverTheyAre();
    void codexRewindsAndForksCountTheirOwn();
    void codexSubAgentsCount();
    void geminisRepeatsAndSubAgents();
    void theModelTellsTheWindow_data();
    void theModelTellsTheWindow();
    void usageLimitsShowUntilTheyReset();
};

namespace {

qint64 imported(const Sandbox &box, const QString &path)
{
    return box.ok({"import", path}).json()[0]["id"].toInteger();
}

Session sessionOf(const Sandbox &box, qint64 quest)
{
    return must(box.store().get<Session>(must(box.store().get<Quest>(quest)).session));
}

/// As recorded after a look.
qint64 spentBy(const Sandbox &box, qint64 quest)
{
    must(catchUp(box.context(), sessionOf(box, quest)));
    return must(box.store().get<Quest>(quest)).spent;
}

QByteArray claudeReply(const QString &id, int tokens, const QString &model = "m")
{
    return QString(
               R"({"type":"assistant","uuid":"u-%1","message":{"id":"%1","model":"%3","content":"Yes.","usage":{"input_tokens":%2}}})"
               "\n")
        .arg(id, QString::number(tokens), model)
        .toUtf8();
}

QByteArray geminiReply(const QString &id, int tokens)
{
    return QString(R"({"id":"%1","type":"gemini","content":"Yes.","tokens":{"input":%2}})")
        .arg(id)
        .arg(tokens)
        .toUtf8();
}

} // namespace

void TestTokens::aCopiedHistoryCostsNothing()
{
    const Sandbox box;
    SessionWriter first(box.path("first.jsonl"));
    const qint64 quest = imported(box, first.user("Read it").agent("Read.", 5000).path());
    QCOMPARE(spentBy(box, quest), 5000);
    QVERIFY(QFile::copy(first.path(), box.path("fork.jsonl")));
    must(followSession(box.context(), quest, "fork", box.path("fork.jsonl")));
    QCOMPARE(spentBy(box, quest), 5000);
    SessionWriter(box.path("fork.jsonl")).user("Go on").agent("Gone on.", 70);
    QCOMPARE(box.ok({"quest", "show", QString::number(quest)})["tokens"], "5070");
    QCOMPARE(spentBy(box, quest), 5070);
    QCOMPARE(sessionOf(box, quest).spent, 70);
}

void TestTokens::aRequestCountsOnceHoweverFarApartItsLines()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.user("Go").raw(claudeReply("a", 100) + claudeReply("b", 20) + claudeReply("a", 103));
    QCOMPARE(advanceMeter({}, session.path(), formatOf("claude")).spent, 123);
    const qint64 quest = imported(box, session.path());
    QCOMPARE(spentBy(box, quest), 123);
    session.raw(claudeReply("b", 25) + claudeReply("a", 100));
    QCOMPARE(spentBy(box, quest), 128);
}

void TestTokens::aCutLogIsReadAgainAndStaysSpent()
{
    const Sandbox box;
    const QString path = box.path("s.jsonl");
    const qint64 kept = SessionWriter(path).user("one").agent("1", 100).size();
    SessionWriter(path).user("two").agent("2", 20).user("three").agent("3", 3);
    const qint64 quest = imported(box, path);
    QCOMPARE(spentBy(box, quest), 123);

    const qint64 cut = QDateTime::currentMSecsSinceEpoch();
    QVERIFY(QFile::resize(path, kept)
            && eventually([&] { return QDateTime::currentMSecsSinceEpoch() > cut; }));
    SessionWriter(path).user("instead").agent(QString(5000, 'x'), 4000);
    QStringList prompts;
    must(
        measure(box.context(), sessionOf(box, quest), [&](const QString &one) { prompts << one; }));
    QCOMPARE(prompts, {"instead"});
    QCOMPARE(spentBy(box, quest), 4123);
    QCOMPARE(sessionOf(box, quest).turns, 2);
}

void TestTokens::aLateRecordingLosesNothing()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    const qint64 quest = imported(box, session.user("one").agent("1", 100).path());
    const Measurement early = must(measure(box.context(), sessionOf(box, quest)));
    session.user("two").agent("2", 20);
    QCOMPARE(spentBy(box, quest), 120);
    must(record(box.context(), early));
    QCOMPARE(sessionOf(box, quest).spent, 120);
    QCOMPARE(spentBy(box, quest), 120);
    QVERIFY(!must(measure(box.context(), sessionOf(box, quest))).isNew);
}

void TestTokens::whatAnEarlierVersionReadCountsOnce()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    const qint64 quest = imported(box, session.user("one").agent("1", 100).path());
    QCOMPARE(spentBy(box, quest), 100);
    must(box.db().run("DELETE FROM requests"));
    must(box.db().run("UPDATE meters SET session = 0, mark = 0"));
    QVERIFY(!must(measure(box.context(), sessionOf(box, quest))).isNew);
    session.user("two").agent("2", 20);
    QCOMPARE(spentBy(box, quest), 120);
}

void TestTokens::aQuestImportedAgainHasItsTokens()
{
    const Sandbox box;
    const QString path = SessionWriter(box.path("s.jsonl")).user("one").agent("1", 100).path();
    const qint64 quest = imported(box, path);
    QCOMPARE(spentBy(box, quest), 100);
    must(box.store().removeQuest(quest));
    QCOMPARE(must(box.db().number("SELECT count(*) FROM requests")), 0);
    QCOMPARE(spentBy(box, imported(box, path)), 100);
}

void TestTokens::claudesSubAgentsCountWhereverTheyAre()
{
    const Sandbox box;
    SessionWriter session(box.path("p/s.jsonl"), "/work/app", "mine");
    SessionWriter(box.path("p/s/subagents/agent-a.jsonl")).agent("a", 10);
    SessionWriter(box.path("p/s/subagents/workflows/w/agent-b.jsonl")).agent("b", 200);
    SessionWriter beside(box.path("p/agent-c.jsonl"), "/work/app", "mine");
    beside.agent("c", 3000);
    SessionWriter(box.path("p/agent-d.jsonl"), "/work/app", "another's").agent("d", 40'000);
    const qint64 quest = imported(box, session.user("Delegate").agent("Yes.", 1).path());
    QCOMPARE(spentBy(box, quest), 3211);
    beside.agent("more", 3000);
    QCOMPARE(spentBy(box, quest), 6211);
}

void TestTokens::codexRewindsAndForksCountTheirOwn()
{
    const Sandbox box;
    const QString thread = RolloutWriter::id(1);
    RolloutWriter first(box, thread);
    const QJsonObject base = first.turn("one").tokens(100, 100).tokens(100, 100).asBase();
    const qint64 quest = imported(box, first.turn("two").tokens(20, 120).path());
    QCOMPARE(spentBy(box, quest), 120);
    RolloutWriter rewound(box, thread, base, RolloutWriter::id(2));
    must(followSession(box.context(), quest, thread, rewound.turn("other").tokens(20, 120).path()));
    QCOMPARE(spentBy(box, quest), 140);
    RolloutWriter fork(box, RolloutWriter::id(3), rewound.asBase());
    must(followSession(box.context(), quest, RolloutWriter::id(3),
                       fork.turn("on").tokens(3, 123).path()));
    QCOMPARE(spentBy(box, quest), 143);

    must(box.store().removeQuest(quest));
    QCOMPARE(spentBy(box, imported(box, rewound.path())), 140);
}

void TestTokens::codexSubAgentsCount()
{
    const Sandbox box;
    const auto childOf = [](int parent) {
        const QJsonObject spawn{{"parent_thread_id", RolloutWriter::id(parent)}};
        return QJsonObject{
            {"source", QJsonObject{{"subagent", QJsonObject{{"thread_spawn", spawn}}}}}};
    };
    RolloutWriter parent(box, RolloutWriter::id(1));
    RolloutWriter child(box, RolloutWriter::id(2), childOf(1));
    child.turn("The child's task").tokens(20, 20);
    RolloutWriter(box, RolloutWriter::id(4), childOf(9)).tokens(4000, 4000);
    const qint64 quest = imported(box, parent.turn("Delegate").tokens(1, 1).path());
    QCOMPARE(spentBy(box, quest), 21);
    child.tokens(25, 50); // A request of 5 has left no record.
    RolloutWriter(box, RolloutWriter::id(3), childOf(2)).tokens(300, 300);
    QCOMPARE(spentBy(box, quest), 351);
    CHECK_LACKS(box.cli({"transcript", parent.path()}).out, "The child's task");
}

void TestTokens::geminisRepeatsAndSubAgents()
{
    const Sandbox box;
    const QString chats = box.path("home/.gemini/tmp/app/chats/");
    const QByteArray a = geminiReply("a", 1);
    const QByteArray b = geminiReply("b", 20);
    const QByteArrayList lines{R"({"sessionId":"main","projectHash":"h"})",
                               R"({"id":"u","type":"user","content":"Delegate"})",
                               a,
                               b,
                               a,
                               R"({"$set":{"messages":[)" + a + ',' + b + "]}}",
                               R"({"$patch":{"removeIds":["a"]}})"};
    must(writeFile(chats + "session-main.jsonl", lines.join('\n') + '\n'));
    must(writeFile(chats + "main/child.jsonl", geminiReply("c", 300) + '\n'));
    must(writeFile(chats + "child/grandchild.jsonl", geminiReply("d", 4000) + '\n'));
    must(writeFile(chats + "other/stranger.jsonl", geminiReply("e", 50'000) + '\n'));
    QCOMPARE(spentBy(box, imported(box, chats + "session-main.jsonl")), 4321);
}

void TestTokens::theModelTellsTheWindow_data()
{
    QTest::addColumn<int>("percent");
    for (const char *model :
         {"claude-opus-5-6", "claude-haiku-5-5", "claude-sonnet-5", "claude-opus-4-7",
          "claude-sonnet-4-5[1m]", "us.anthropic.claude-opus-5-6-v1:0"})
        QTest::newRow(model) << 10;
    for (const char *model : {"claude-opus-4-6", "claude-sonnet-4-6", "claude-opus-4-20250514",
                              "claude-3-7-sonnet-20250219", "glm-5"})
        QTest::newRow(model) << 50;
}

void TestTokens::theModelTellsTheWindow()
{
    const Sandbox box;
    SessionWriter session(box.path("s.jsonl"));
    session.user("Go").raw(claudeReply("a", 100'000, QTest::currentDataTag()));
    Session recorded = sessionOf(box, imported(box, session.path()));
    QTEST(must(measure(box.context(), recorded)).contextPercent, "percent");
    recorded.contextWindow = 400'000;
    QCOMPARE(must(measure(box.context(), recorded)).contextPercent, 25);
}

void TestTokens::usageLimitsShowUntilTheyReset()
{
    const Sandbox box;
    const auto period = [](double used, int minutes, int secondsLeft) {
        return QJsonObject{{"used_percent", used},
                           {"window_minutes", minutes},
                           {"resets_at", QDateTime::currentSecsSinceEpoch() + secondsLeft}};
    };
    RolloutWriter rollout(box, RolloutWriter::id(1));
    const QJsonObject week = period(27.5, 10'080, 90'000);
    rollout.turn("Go").tokens(1, 1, {{"primary", period(99, 300, -5)}, {"secondary", week}});
    rollout.tokens(1, 2, {{"limit_id", "images"}, {"primary", period(1, 60, 3000)}}).tokens(1, 3);
    const qint64 id = imported(box, rollout.path());
    const QString quest = QString::number(id);
    const QJsonArray limits = box.ok({"quest", "show", quest}).json()["usage_limits"].toArray();
    QCOMPARE(limits.size(), 1);
    QCOMPARE(limits[0]["left_percent"].toInt(), 72);
    QCOMPARE(QDateTime::fromString(limits[0]["resets"].toString(), Qt::ISODate).toSecsSinceEpoch(),
             week["resets_at"].toInteger());
    CHECK_HAS(box.log(quest), "7-day limit: 72% left");

    rollout.tokens(1, 4, {{"primary", period(140, 300, 3000)}});
    QCOMPARE(spentBy(box, id), 4);
    CHECK_HAS(box.cli({"quest", "edit", quest, "--title", "From the records"}).out,
              "5-hour limit: 0% left");
}

QTEST_GUILESS_MAIN(TestTokens)
#include "tst_tokens.moc"
