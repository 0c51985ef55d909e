#include "memory/chain.h"
#include "memory/notes.h"
#include "memory/primer.h"
#include "support/handoffs.h"
#include "support/models.h"

using namespace sq;
using namespace sq::test;

/// What passes from one session to the next, with and without a model.
class TestChains : public QObject
{
    Q_OBJECT

private slots:
    void aContinuedQuestIsBoundByItsLineage();
    void aQuestThatOnlyHearsKeepsItsGoal();
    void onlyAFactResolvesABlocker();
    void aLongChainStillTellsWhereWorkStopped();
    void theClockDoesNotOrderAChain();
    void aModelsAccountLeads();
    void carriedListsFollowTheModel();
    void anAnswerThatSaysNothingIsRefused_data();
    void anAnswerThatSaysNothingIsRefused();
    void sessionsThatBeginAlikeAreToldApart();
};

namespace {

QString imported(const Sandbox &box, const SessionWriter &session)
{
    return box.ok({"import", session.path()}).json()[0]["id"].toVariant().toString();
}

Server answering(const QString &text)
{
    return Server([text](const Request &request) {
        return request.body.isEmpty() ? Response{404} : Response{.body = anthropicStream(text)};
    });
}

Carry chainOf(const Sandbox &box, const QString &quest)
{
    return must(rollUp(box.context(), box.stored(quest),
                       must(lineageOf(box.context(), quest.toLongLong()))));
}

} // namespace

void TestChains::aContinuedQuestIsBoundByItsLineage()
{
    const Sandbox box;
    const QString heir = box.ok({"handoff", "send", box.source(), "--new"})["target"];
    const QString primer = box.ok({"primer", heir})["text"];
    for (const char *part : {"Never edit the nginx config.", "tells the same",
                             "Where the work stopped", "began this work"})
        CHECK_HAS(primer, part);
    CHECK_LACKS(primer, "not your task");
    CHECK_LACKS(primer, "What the user told me");
}

void TestChains::aQuestThatOnlyHearsKeepsItsGoal()
{
    const Sandbox box;
    SessionWriter own(box.path("own.jsonl"), box.project());
    const QString quest = imported(box, own.user("Translate the menu.").agent("Begun."));
    const QString planned = box.quest("Planned", {"--description", "Draw a logo."});
    for (const QString &target : {quest, planned}) {
        box.ok({"handoff", "send", box.source(), "--to", target});
        CHECK_LACKS(box.ok({"primer", target})["text"], "began this work");
    }
    const QString onward = textOf(box.ok({"handoff", "send", quest, "--new"})["file"]);
    CHECK_HAS(sectionOf(onward, Part::Goals), "Translate the menu.");
    CHECK_LACKS(onward, "Raise the upload limit");
    CHECK_HAS(onward, "(an earlier session) “Never edit the nginx config.”");
}

void TestChains::onlyAFactResolvesABlocker()
{
    const Sandbox box;
    SessionWriter session(box.path("own.jsonl"), box.project());
    const QString quest = imported(
        box,
        session.user("Prepare the launch.").agent("We can go when the package mirror is fixed."));
    box.ok({"handover", "write", "T", "--summary", "Built.", "--next", "Launch.", "--blocker",
            "The package mirror is down"},
           box.project());
    const auto blockers = [&] {
        box.ok({"note", quest});
        return box.ok({"resume", "--chain", "9"}, box.project())
            .json()["blockers"]
            .toArray()
            .size();
    };
    QCOMPARE(blockers(), 1);
    session.user("The package mirror is back up.").agent("Good.");
    QCOMPARE(blockers(), 0);
}

void TestChains::aLongChainStillTellsWhereWorkStopped()
{
    const Sandbox box;
    const Quest quest = box.stored(box.quest("Long"));
    for (int link = 1; link <= 200; ++link) {
        const Carry carry{
            .abstract = QString("STOPPED_AT_%1.").arg(link),
            .instructions =
                {QString("Never touch module %1, which another team looks after.").arg(link)},
            .blockers = {
                {QString("Service %1 answers every request with an error of its own.").arg(link)}}};
        Handoff handoff{.kind = HandoffKind::Cycle,
                        .project = quest.project,
                        .source = quest.id,
                        .session = 1000 + link,
                        .carry = carry.toStored()};
        must(box.store().save(handoff));
    }
    const QString primer =
        must(primerFor(box.context(), {.quest = quest.id, .project = quest.project}));
    QVERIFY(primer.size() <= primerCharacters);
    for (const char *part :
         {"STOPPED_AT_200.", "module 1,", "module 200,", "Service 200 ", "More is carried"})
        CHECK_HAS(primer, part);
    QVERIFY2(primer.count("URGENT") < primer.count("Never touch"), qPrintable(primer));
}

void TestChains::theClockDoesNotOrderAChain()
{
    const Sandbox box;
    const qint64 first = box.source().toLongLong();
    const qint64 second = box.quest("Second").toLongLong();
    const QString third = box.quest("Third");
    const auto link = [&](qint64 source, qint64 target, qint64 created, const QString &rule) {
        Handoff handoff{.source = source,
                        .session = source,
                        .target = target,
                        .created = created,
                        .carry = Carry{.abstract = rule, .instructions = {rule}}.toStored()};
        must(box.store().save(handoff));
    };
    link(first, second, 9000, "OLDER");
    link(second, third.toLongLong(), 1000, "NEWER");
    const Carry carry = chainOf(box, third);
    QCOMPARE(carry.instructions, QStringList({"OLDER", "NEWER"}));
    QCOMPARE(carry.abstract, "NEWER");
}

void TestChains::aModelsAccountLeads()
{
    const Sandbox box;
    const Server server = answering(
        "# Limits\n## Abstract\nIt is done.\n## Findings & Insights\n- The proxy decides.\n### Decisions\nNone.\n"
        "## Where things stand right now\nThe test is obsolete.\n### Blockers\nNone; the test was dropped.\n### Next steps\n- Ship.\n### Open threads\nNone.\n");
    useApi(server);
    SessionWriter session(box.path("s.jsonl"));
    session.user("Raise the limit.")
        .edit("a.py")
        .todos({}, {"UNTICKED"})
        .agent("I tried a flag, but it failed. I chose a header because it is simple.")
        .shell("pytest",
               QString("noise\n").repeated(300) + "MIDDLE\n" + QString("noise\n").repeated(300)
                   + "1 failed",
               true)
        .agent("Shall I go on?");
    const Ran ran = box.ok({"summarize", session.path()});
    const QString document = ran["markdown"];
    QCOMPARE(sectionOf(document, Part::Findings), "- The proxy decides.");
    QCOMPARE(sectionOf(document, Part::Blockers), "None; the test was dropped.");
    QCOMPARE(sectionOf(document, Part::NextSteps), "- Ship.");
    QCOMPARE(sectionOf(document, Part::Decisions) + sectionOf(document, Part::Threads),
             "None.None.");
    CHECK_HAS(sectionOf(document, Part::Words), "Raise the limit.");
    CHECK_HAS(sectionOf(document, Part::Files), "a.py");
    CHECK_HAS(sectionOf(document, Part::Checks), "`pytest`");
    for (const char *list : {"blockers", "decisions", "open_threads"})
        QVERIFY2(ran.json()[list].toArray().isEmpty(), list);
    const QString request = server.requests("/messages").last().body;
    CHECK_HAS(request.section("<record>\\n", -1).section("</record>", 0, 0), "UNTICKED");
    CHECK_HAS(request, "MIDDLE");
}

void TestChains::carriedListsFollowTheModel()
{
    const Sandbox box;
    SessionWriter session(box.path("own.jsonl"), box.project());
    const QString quest = imported(box, session.user("Go on. Always use tabs.")
                                            .agent("Yes.")
                                            .user("You may edit nginx after all.")
                                            .agent("Yes."));
    box.ok({"handoff", "send", box.source(), "--to", quest});
    QCOMPARE(chainOf(box, quest).blockers.size(), 1);

    const Server server = answering(modelSummary() + "\nSettled: R1, B1\n");
    useApi(server);
    const QString document = textOf(box.ok({"handoff", "send", quest, "--new"})["file"]);
    CHECK_HAS(server.requests("/messages").last().body, "R1: Never edit the nginx config.");
    for (const char *gone : {"Settled", "Never edit the nginx config", "URGENT"})
        CHECK_LACKS(document, gone);
    const Carry carry = chainOf(box, quest);
    QCOMPARE(carry.instructions, QStringList("Always use tabs."));
    QVERIFY(carry.blockers.isEmpty());
}

void TestChains::anAnswerThatSaysNothingIsRefused_data()
{
    QTest::addColumn<QString>("body");
    for (const char *body : {"No information available.", "Keine Angaben vorhanden.",
                             "I'm sorry, I can't help with that."})
        QTest::newRow(body) << body;
}

void TestChains::anAnswerThatSaysNothingIsRefused()
{
    QFETCH(const QString, body);
    QString answer = "# Handoff\n";
    for (const Part part :
         {Part::Abstract, Part::Goals, Part::Steps, Part::Findings, Part::Standing, Part::Context})
        answer += headingOf(part) + '\n' + body + '\n';
    const Sandbox box;
    const Server server = answering(answer);
    useApi(server);
    CHECK_HAS(box.cli({"summarize", recorded("claude/plain.jsonl")}).err, "say nothing");
}

void TestChains::sessionsThatBeginAlikeAreToldApart()
{
    const Sandbox box;
    QVERIFY(box.stored(box.source("one")).title != box.stored(box.source("two")).title);
}

QTEST_GUILESS_MAIN(TestChains)
#include "tst_chains.moc"
