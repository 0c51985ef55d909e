#include "support/realagents.h"

using namespace sq;
using namespace sq::test;

/// The real agents, wherever the home is.
class TestRealHome : public QObject
{
    Q_OBJECT

private slots:
    void aMentionIsReadFromAnyPath_data();
    void aMentionIsReadFromAnyPath();
    void aSessionResumesAfterAMove_data();
    void aSessionResumesAfterAMove();
};

void TestRealHome::aMentionIsReadFromAnyPath_data()
{
    QTest::addColumn<QString>("name");
    QTest::newRow("hash") << "c# notes";
    QTest::newRow("quotes") << "it's \"mine\"";
    QTest::newRow("other signs") << "o'neil (1) [a]*";
}

void TestRealHome::aMentionIsReadFromAnyPath()
{
    QFETCH(const QString, name);
    RealAgents box(name);
    const QString source = box.source();
    const Ran first = box.ok({"handoff", "send", source, "--new", "--active", "--focus",
                              "AT_THE_LAUNCH", "--wait", "40"});
    QVERIFY(eventually([&] { return !box.model.firstWith("AT_THE_LAUNCH").isEmpty(); }));
    box.ok({"handoff", "send", source, "--to", first["target"], "--focus", "WHEN_TYPED"});
    QVERIFY(eventually([&] { return !box.model.firstWith("WHEN_TYPED").isEmpty(); }));
}

void TestRealHome::aSessionResumesAfterAMove_data()
{
    addAgentRows();
}

void TestRealHome::aSessionResumesAfterAMove()
{
    FETCH_AGENT();
    RealAgents box;
    must(writeFile(box.path("home/.gemini/trustedFolders.json"),
                   QJsonDocument(QJsonObject{{box.path({}).chopped(1), "TRUST_FOLDER"}}).toJson()));
    const QString quest =
        box.quest("Work", RealAgents::flags(agent) << "--type" << "worktree" << "--description"
                                                   << "Remember BEFORE_THE_MOVE.");
    QVERIFY2(eventually([&] { return box.ok({"quest", "show", quest})["tokens"].toInt() > 0; }),
             qPrintable(box.screen(quest)));
    QVERIFY(box.becomes(quest, "idle"));
    const auto remembersAt = [&](const QString &words) {
        box.ok({"quest", "say", quest, words});
        return eventually([&] { return box.model.turns().last().contains(words); })
               && box.model.turns().last().contains("BEFORE_THE_MOVE")
               && box.becomes(quest, "idle");
    };

    box.moveHome("moved");
    QVERIFY2(remembersAt("Are you STILL_RUNNING?"), qPrintable(box.screen(quest)));
    box.ok({"quest", "stop", quest});
    QVERIFY2(eventually([&] { return box.cli({"quest", "start", quest}).exitCode == 0; }, 10),
             qPrintable(box.cli({"quest", "start", quest}).err));
    QVERIFY2(remembersAt("Are you RESUMED?"), qPrintable(box.screen(quest) + box.log(quest)));
}

QTEST_GUILESS_MAIN(TestRealHome)
#include "tst_realhome.moc"
