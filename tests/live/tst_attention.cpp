#include "desk/desk.h"
#include "support/bus.h"
#include "watch/notifier.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusVirtualObject>
#include <QMutex>
#include <QTest>

using namespace sq;
using namespace sq::test;

/// A quest says when it needs the user, and why.
class TestAttention : public QObject
{
    Q_OBJECT

private slots:
    void eachStateComesAndGoes();
    void theRowHasItsLinesAndNoSecret();
    void theDesktopIsToldWhatHappened();
    void aClickOpensTheQuest();
};

namespace {

const QLatin1String service("org.freedesktop.Notifications");
const QLatin1String path("/org/freedesktop/Notifications");

/// The desktop's side. A notification's id is its place among them, from 1.
class Desktop final : public QDBusVirtualObject
{
public:
    explicit Desktop(const Bus &bus)
        : m_connection(QDBusConnection::connectToBus(bus.address(), "desktop"))
    {
        m_connection.registerVirtualObject(path, this);
        m_connection.registerService(service);
    }
    ~Desktop() override { QDBusConnection::disconnectFromBus("desktop"); }
    Q_DISABLE_COPY_MOVE(Desktop)

    QStringList calls() const
    {
        const QMutexLocker lock(&m_mutex);
        return m_calls;
    }
    void click(uint id) const
    {
        m_connection.send(QDBusMessage::createSignal(path, service, "ActionInvoked")
                          << id << "default");
    }

private:
    QString introspect(const QString &) const override { return {}; }
    bool handleMessage(const QDBusMessage &call, const QDBusConnection &connection) override
    {
        const QMutexLocker lock(&m_mutex);
        const QVariantList given = call.arguments();
        m_calls << (call.member() == "Notify" ? given[3].toString() + ": " + given[4].toString()
                                              : call.member());
        return connection.send(call.createReply(uint(m_calls.size())));
    }

    QDBusConnection m_connection;
    mutable QMutex m_mutex;
    QStringList m_calls;
};

/// On the command line, and in what the window reads.
bool comesToNeed(const Sandbox &box, const QString &quest, const QString &attention)
{
    return eventually([&] {
        return box.attention(quest) == attention && nameOf(box.glance(quest).need()) == attention;
    });
}

} // namespace

void TestAttention::eachStateComesAndGoes()
{
    const Sandbox box;
    const QString quest = box.running("Work");
    const Desk desk(box.installation());
    QCOMPARE(box.attention(quest), "none");

    box.say(quest, "SAY **All** tests pass.");
    QVERIFY(comesToNeed(box, quest, "finished"));
    QCOMPARE(box.glance(quest).said, "All tests pass.");
    must(desk.markRead(quest.toLongLong()));
    QVERIFY(comesToNeed(box, quest, "none"));

    box.say(quest, "ASK");
    QVERIFY(comesToNeed(box, quest, "asking"));
    QCOMPARE(box.glance(quest).reason, "Do you want to proceed?");
    must(desk.markRead(quest.toLongLong()));
    QCOMPARE(box.attention(quest), "asking");
    box.press(quest, "n");
    QVERIFY(comesToNeed(box, quest, "finished"));

    box.say(quest, "LIMIT");
    QVERIFY(comesToNeed(box, quest, "limited"));
    QCOMPARE(box.ok({"quest", "dismiss", quest})["attention"], "none");
    box.say(quest, "LIMIT again");
    QVERIFY(comesToNeed(box, quest, "limited"));

    box.say(quest, "CRASH");
    QVERIFY(comesToNeed(box, quest, "failed"));
    // Resuming an old conversation is no news.
    box.ok({"quest", "start", quest});
    QVERIFY(box.becomes(quest, "idle"));
    box.say(quest, "Hello");
    QVERIFY(comesToNeed(box, quest, "finished"));
    QCOMPARE(box.ok({"quest", "stop", quest})["attention"], "none");
    box.ok({"quest", "start", quest});
    QVERIFY(box.becomes(quest, "idle"));
    QCOMPARE(box.attention(quest), "none");
}

void TestAttention::theRowHasItsLinesAndNoSecret()
{
    const Sandbox box;
    const QString quest = box.running("Work", {"--type", "worktree"});
    box.sh(box.stored(quest).directory, "printf 'a\\nb\\n' > README.md; echo c > new");
    box.say(quest, "Use DB_PASSWORD=Tr0ub4dor-x9 here.");
    QVERIFY(comesToNeed(box, quest, "finished"));
    box.say(quest, "SAY I logged in with Tr0ub4dor-x9 just now.");
    QVERIFY(eventually([&] { return box.glance(quest).said.startsWith("I logged in"); }));
    CHECK_LACKS(box.glance(quest).said, "Tr0ub4dor");
    QVERIFY(
        eventually([&] { return box.glance(quest).added == 3 && box.glance(quest).removed == 1; }));
}

void TestAttention::theDesktopIsToldWhatHappened()
{
    const Sandbox box;
    const Bus bus(box);
    const Desktop desktop(bus);
    const QString quest = box.running("Cart <b>");
    box.say(quest, "SAY It is 1 < 2.");
    QVERIFY(eventually([&] { return !desktop.calls().isEmpty(); }));
    must(Desk(box.installation()).markRead(quest.toLongLong()));
    QVERIFY(eventually([&] { return desktop.calls().size() == 2; }));
    box.say(quest, "CRASH");
    QVERIFY(eventually([&] { return desktop.calls().size() == 3; }));
    QCOMPARE(desktop.calls(),
             QStringList({"Cart <b>: Claude Code has finished. It is 1 &lt; 2.",
                          "CloseNotification", "Cart <b>: Claude Code exited with status 3."}));
}

/// Last, as this process keeps the first bus that it connects to.
void TestAttention::aClickOpensTheQuest()
{
    const Sandbox box;
    const Bus bus(box);
    const Desktop desktop(bus);
    const QString quest = box.quest("Work");
    box.wrap("sidequest", "echo \"$@\" > ~/opened");
    Context context = box.context();
    context.cli = box.path("bin/sidequest-cli");
    Notifier notifier(context);
    must(box.store().changeGlance(quest.toLongLong(), [](Glance &glance) {
        glance.notice = "Look.";
        glance.noticed = 1;
    }));
    must(notifier.update());
    QVERIFY(eventually([&] {
        desktop.click(1);
        return textOf(box.path("home/opened")) == "--quest " + quest + '\n';
    }));
}

QTEST_GUILESS_MAIN(TestAttention)
#include "tst_attention.moc"
