#include "delivery/outbox.h"
#include "quest/draft.h"
#include "store/projects.h"
#include "support/sandbox.h"

using namespace sq;
using namespace sq::test;

/// The states of a delivery.
class TestMachine : public QObject
{
    Q_OBJECT

private slots:
    void followsItsTable();
    void everyStateIsStoredAsItself();
    void anOldReadingChangesNothing();
    void savingAHandoffLeavesItsState();
    void aTextIsConfirmedOnlyByItself();
};

namespace {

using enum Delivery;

constexpr Delivery states[] = {None,   Held,  Stored,    Offered, Launched,
                               Pasted, Typed, Confirmed, Entered};
constexpr std::optional<Delivery> no;
using Row = std::array<std::optional<Delivery>, std::size(states)>;

// clang-format off
const std::pair<DeliveryEvent, Row> table[] = {
    //                         None      Held      Stored   Offered    Launched   Pasted     Typed      Confirmed Entered
    {DeliveryEvent::Post,     {Held,     no,       no,      no,        no,        no,        no,        no,       no}},
    {DeliveryEvent::Hold,     {no,       Held,     no,      no,        no,        no,        no,        no,       no}},
    {DeliveryEvent::Paste,    {no,       Pasted,   no,      no,        no,        no,        no,        no,       no}},
    {DeliveryEvent::Enter,    {no,       no,       no,      no,        no,        Typed,     no,        no,       no}},
    {DeliveryEvent::Confirm,  {no,       no,       no,      Confirmed, Confirmed, Confirmed, Confirmed, no,       no}},
    {DeliveryEvent::Assume,   {no,       no,       no,      no,        no,        Entered,   no,        no,       no}},
    {DeliveryEvent::Stop,     {no,       Stored,   no,      Stored,    Stored,    Stored,    no,        no,       no}},
    {DeliveryEvent::Launch,   {Launched, Launched, Offered, no,        no,        no,        no,        no,       no}},
    {DeliveryEvent::Defer,    {Held,     Held,     Held,    no,        no,        no,        no,        no,       no}},
    {DeliveryEvent::TakeBack, {no,       no,       no,      Stored,    Held,      no,        no,        Held,     no}},
    {DeliveryEvent::Resend,   {no,       no,       no,      no,        Held,      Held,      Held,      no,       no}},
    {DeliveryEvent::Withdraw, {no,       None,     None,    None,      None,      None,      None,      no,       no}},
};
// clang-format on

qint64 someQuest(const Sandbox &box)
{
    const Project project = must(addProject(box.context(), box.path("home")));
    return must(storeDraft(box.context(),
                           {{.project = project.id, .title = "T", .agent = agentIds().first()}}))
        .id;
}

} // namespace

void TestMachine::followsItsTable()
{
    QCOMPARE(std::size(states), std::size(deliveryNames));
    QCOMPARE(std::size(table), size_t(DeliveryEvent::Withdraw) + 1);
    for (const auto &[event, row] : table) {
        for (size_t column = 0; column < row.size(); ++column)
            QVERIFY2(next(states[column], event) == row[column],
                     qPrintable(QString("event %1, column %2").arg(int(event)).arg(column)));
    }
}

void TestMachine::everyStateIsStoredAsItself()
{
    for (const DeliveryName &one : deliveryNames) {
        QCOMPARE(deliveryOf(one.name, one.step ? one.step : "busy"), one.state);
        QVERIFY(QStringList({"none", "stored", "held", "typed", "confirmed"}).contains(one.name));
    }
}

void TestMachine::anOldReadingChangesNothing()
{
    const Sandbox box;
    const Context &context = box.context();
    const Message held = must(postText(context, someQuest(box), "Hello"));
    QVERIFY(must(advance(context, held, DeliveryEvent::Paste)));
    QVERIFY(!must(advance(context, held, DeliveryEvent::Paste)));
    QVERIFY(!must(advance(context, held, DeliveryEvent::Hold, Hold::Busy)));
    QCOMPARE(must(context.store.current(held)).delivery, Pasted);
}

void TestMachine::savingAHandoffLeavesItsState()
{
    const Sandbox box;
    Handoff handoff{.target = someQuest(box), .file = "/a.md", .delivery = Confirmed};
    must(box.store().save(handoff));
    QVERIFY(must(advance(box.context(), handoff.message(), DeliveryEvent::Post)));
    must(box.store().save(handoff));
    QCOMPARE(must(box.store().get<Handoff>(handoff.id)).delivery, Held);
}

void TestMachine::aTextIsConfirmedOnlyByItself()
{
    const auto confirmed = [](const QString &text, const QString &prompt) {
        return confirms(prompt, {.isText = true, .text = text, .delivery = Typed});
    };
    QVERIFY(confirmed("go on", "go on"));
    QVERIFY(!confirmed("go on", "do not go on"));
    QVERIFY(confirmed("see @READ ", "see @README.md"));
    const QString longer = "Rename the parser,\n\tand keep its old name as an alias.";
    QVERIFY(confirmed(
        longer, "<pasted>Rename the parser,\n    and keep its old name as an alias.</pasted>"));
    QVERIFY(!confirmed(longer, "Rename the parser"));
}

QTEST_GUILESS_MAIN(TestMachine)
#include "tst_machine.moc"
