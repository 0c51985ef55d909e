#include "support/realagents.h"

using namespace sq;
using namespace sq::test;

/// A real agent's session, after the agent has renamed it or put it away.
class TestRealMoves : public QObject
{
    Q_OBJECT

private slots:
    void aRenamedAndArchivedThreadResumes();
};

void TestRealMoves::aRenamedAndArchivedThreadResumes()
{
    RealAgents box;
    const QString quest = box.started("codex", "Remember BEFORE_THE_ARCHIVE.");
    const auto title = [&] {
        return box.ok({"quest", "show", quest}).json()["sessions"][0]["title"].toString();
    };
    box.type(quest, "/rename parser-port");
    QVERIFY2(eventually([&] {
                 box.press(quest, "Enter");
                 return title() == "parser-port";
             }),
             qPrintable(box.screen(quest)));
    box.ok({"quest", "stop", quest});

    const Session session = must(box.store().get<Session>(box.stored(quest).session));
    box.sh(box.path("app"), "codex --no-daemon archive " + session.resumeId);
    QVERIFY(!QFile::exists(session.transcript));
    box.ok({"quest", "start", quest});
    box.ok({"quest", "say", quest, "Are you RESUMED?"});
    QVERIFY2(eventually([&] { return !box.model.firstWith("RESUMED").isEmpty(); }),
             qPrintable(box.screen(quest)));
    CHECK_HAS(box.model.firstWith("RESUMED"), "BEFORE_THE_ARCHIVE");
    QCOMPARE(must(box.store().sessionsOf(quest.toLongLong())).size(), 1);
}

QTEST_GUILESS_MAIN(TestRealMoves)
#include "tst_realmoves.moc"
