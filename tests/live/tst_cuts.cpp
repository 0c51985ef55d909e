#include "support/faults.h"
#include "support/remote.h"

#include <QRandomGenerator>

using namespace sq;
using namespace sq::test;

/// A handoff to a new quest on a host, with its work, whatever breaks on the way. CUTS sets how
/// many random cuts there are, and has a program killed at each of its steps.
class TestCuts : public RemoteTest
{
    Q_OBJECT

private slots:
    void init();
    void cleanup() { removeMachines(); }

    void atEachPacket();
    void atRandom();
    void onTheWayBack();
    void theSenderIsKilled();
    void theHostsProgramIsKilled();

private:
    QStringList sending(bool starts) const;
    /// Says what is wrong once it has been mended, if anything.
    QString settle(bool mustArrive, bool starts);
    QString cutAt(int packet, int percent, bool starts);
    int packetsOfOne();

    QString m_source;
    QString m_tree;
    qsizetype m_arrived = 0;
};

namespace {

/// Over many runs, every step is met.
int stride()
{
    return qEnvironmentVariableIsSet("CUTS") ? 1 : 1 + QRandomGenerator::global()->bounded(24);
}

} // namespace

void TestCuts::init()
{
    makeMachines();
    m_remote->project();
    m_remote->add();
    m_source = sourceWithWork(*m_box);
    m_tree = treeOf(*m_box, m_box->project());
    m_arrived = 0;
}

QStringList TestCuts::sending(bool starts) const
{
    return QStringList{"handoff", "send", m_source,  "--new",
                       "--host",  "box",  "--carry", "--complete"}
           + (starts ? QStringList("--active") : QStringList());
}

QString TestCuts::settle(bool mustArrive, bool starts)
{
    const auto isCompleted = [this] {
        return m_box->stored(m_source).state == QuestState::Completed;
    };
    if (isCompleted()
        && (m_remote->handoffs().size() == m_arrived
            || !isDelivered(m_remote->handoffs().last().delivery)))
        return "The source was completed without it.";
    m_remote->relay.restore();
    if (!eventually([this] { return must(m_box->store().all<Dispatch>()).isEmpty(); }))
        return "It still waits: " + m_box->cli({"handoff", "list", "--json"}).out.right(700);
    const QList<Quest> quests = m_remote->quests();
    if (!mustArrive && quests.size() == m_arrived)
        return isCompleted() ? "The source was completed without it." : QString();
    const QList<Handoff> recorded = must(m_box->store().handoffsOf(0, false));
    if (++m_arrived != quests.size() || m_remote->handoffs().size() != m_arrived
        || recorded.size() != m_arrived)
        return QString("%1 quests and %2 records, not %3.")
            .arg(quests.size())
            .arg(recorded.size())
            .arg(m_arrived);
    const Quest &quest = quests.last();
    if (treeOf(*m_box, quest.directory) != m_tree)
        return "Its work is not whole: "
               + m_remote->cli({"quest", "show", QString::number(quest.id)}).out;
    if (!eventually(isCompleted))
        return "Its source is not completed: "
               + m_box->cli({"handoff", "list", "--json"}).out.right(700);
    // Its hook confirms a prompt before the agent notes it.
    eventually([&] { return !starts || !m_remote->prompts(quest.id).isEmpty(); });
    if (starts && m_remote->prompts(quest.id).filter(m_remote->handoffs().last().file).size() != 1)
        return "Its agent got: " + m_remote->prompts(quest.id).join('|');
    if (starts)
        m_remote->ok({"quest", "stop", QString::number(quest.id)});
    m_box->ok({"quest", "restore", m_source});
    return {};
}

QString TestCuts::cutAt(int packet, int percent, bool starts)
{
    m_remote->relay.restore();
    m_remote->relay.cutAt(packet, percent);
    const Ran sent = m_box->cli(sending(starts));
    const QString wrong = sent.exitCode != 0 ? sent.err : settle(true, starts);
    return wrong.isEmpty()
               ? wrong
               : QString("Cut at %1% of packet %2: %3").arg(percent).arg(packet).arg(wrong);
}

int TestCuts::packetsOfOne()
{
    m_remote->relay.restore();
    m_box->ok(sending(true));
    const int packets = m_remote->relay.packets();
    return settle(true, true).isEmpty() ? packets : 0;
}

void TestCuts::atEachPacket()
{
    const int packets = packetsOfOne();
    QVERIFY(packets > 20);
    for (int packet = 1; packet <= packets; ++packet)
        QCOMPARE(cutAt(packet, 100, packet > packets / 2), "");
}

void TestCuts::atRandom()
{
    const int packets = packetsOfOne();
    QVERIFY(packets > 20);
    QRandomGenerator &random = *QRandomGenerator::global();
    for (int left = qEnvironmentVariableIsSet("CUTS") ? qEnvironmentVariableIntValue("CUTS") : 10;
         left > 0; --left)
        QCOMPARE(cutAt(random.bounded(packets) + 1, random.bounded(101), left % 2 == 0), "");
}

/// One that is cut before its work is here fails, and leaves nothing.
void TestCuts::onTheWayBack()
{
    m_box->ok(sending(true));
    QVERIFY(m_box->becomes("box:1", "idle"));
    m_box->ok({"quest", "stop", "box:1"});
    qsizetype here = 1;
    for (int packet = 14;; ++packet) {
        m_remote->relay.restore();
        m_remote->relay.cutAt(packet, 100);
        const Ran sent = m_box->cli({"handoff", "send", "box:1", "--new", "--carry", "--complete"});
        const bool wasCut = m_remote->relay.isCut();
        m_remote->relay.restore();
        QVERIFY(eventually([this] { return must(m_box->store().all<Dispatch>()).isEmpty(); }));
        const QList<Quest> quests = must(m_box->store().all<Quest>());
        QCOMPARE(quests.size(), here += sent.exitCode == 0 ? 1 : 0);
        QCOMPARE(m_remote->quests().first().state == QuestState::Completed, sent.exitCode == 0);
        if (sent.exitCode != 0) {
            CHECK_HAS(sent.err, "box");
            continue;
        }
        QCOMPARE(treeOf(*m_box, quests.last().directory), m_tree);
        QCOMPARE(m_remote->handoffs().size(), here);
        if (!wasCut)
            break;
        m_remote->ok({"quest", "restore", "1"});
    }
    QVERIFY(here > 2);
}

void TestCuts::theSenderIsKilled()
{
    for (int step = 1;; step += stride()) {
        const Finished sent = runWithFault(
            {.program = builtProgram("sidequest-cli"), .arguments = sending(false)}, step);
        m_box->ok({"quest", "list"}); // Any command picks up what was left undone.
        QCOMPARE(QString::number(step) + settle(sent.exitCode == 0, false), QString::number(step));
        if (sent.exitCode == 0)
            break;
    }
    QVERIFY(m_arrived > 1);
}

void TestCuts::theHostsProgramIsKilled()
{
    for (int step = 1;; step += stride()) {
        m_remote->setProfile(
            QString(
                "if mkdir struck 2>/dev/null; then LD_PRELOAD=%1 ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0 FAULT_STEP=%2 sidequest-cli serve; exit; fi")
                .arg(builtProgram("libfaults.so"))
                .arg(step));
        QDir().rmdir(m_remote->path("home/struck"));
        const Ran sent = m_box->ok(sending(true));
        QCOMPARE(QString::number(step) + settle(true, true), QString::number(step));
        if (sent["delivery"] == "confirmed" && step > 250)
            break;
    }
}

QTEST_GUILESS_MAIN(TestCuts)
#include "tst_cuts.moc"
