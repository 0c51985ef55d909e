#include "common/backend.h"

#include "base/platform.h"

namespace sq {
namespace {

constexpr int pollMilliseconds = 300;
/// The window has the processor to itself for this long, before each host's ssh starts.
constexpr int firstPaintMilliseconds = 150;
/// Most work waits for a program or a server, and must not queue behind other such work.
constexpr int mostThreads = 16;

} // namespace

Backend::Backend(Installation installation) : m_installation(std::move(installation))
{
    platform::shareHeapBetweenThreads();
    m_pool.setMaxThreadCount(mostThreads);
    m_pool.start([this] {
        QString told;
        while (!m_closing.requested()) {
            if (const Result<> followed = follow();
                !followed
                && std::exchange(told, followed.error().message) != followed.error().message)
                post(this, [this, told] { emit failed(told); });
            std::ignore = m_closing.requested() || m_wake.tryAcquire(1, 2000);
        }
    });
}

Backend::~Backend()
{
    m_closing.request();
    m_wake.release();
    // The keychain answers through this thread.
    while (!m_pool.waitForDone(20))
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
}

Result<> Backend::follow()
{
    const Desk desk(m_installation, m_closing, m_fleet);
    for (qint64 seen = -1; !m_closing.requested();
         std::ignore = m_wake.tryAcquire(std::max(m_wake.available(), 1), pollMilliseconds)) {
        if (const qint64 version = TRY(desk.version()); version != seen) {
            const bool isFirst = std::exchange(seen, version) < 0;
            const Overview overview = TRY(desk.overview());
            post(this, [this, overview] {
                m_overview = overview;
                emit changed();
            });
            if (isFirst && !overview.hosts.isEmpty())
                std::ignore = m_closing.sleep(firstPaintMilliseconds);
            TRY(desk.connectHosts());
        }
    }
    return {};
}

Cancel Backend::start(QObject *owner, const std::function<std::function<void()>(const Desk &)> &job)
{
    const Cancel cancel = m_closing.child();
    const QMetaObject::Connection owned =
        connect(owner, &QObject::destroyed, this, [cancel] { cancel.request(); });
    m_pool.start([this, job, cancel, owned, guard = QPointer(owner)] {
        post(guard, job(Desk(m_installation, cancel, m_fleet)));
        disconnect(owned);
        m_wake.release();
    });
    return cancel;
}

void Backend::post(const QPointer<QObject> &owner, const std::function<void()> &call)
{
    const auto callIfAlive = [this, owner, call] {
        if (owner && !m_closing.requested())
            call();
    };
    QMetaObject::invokeMethod(this, callIfAlive, Qt::QueuedConnection);
}

} // namespace sq
