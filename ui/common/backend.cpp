#include "common/backend.h"

#include "base/platform.h"

namespace sq {
namespace {

constexpr int pollMilliseconds = 300;
/// Most work waits for a program or a server, and must not queue behind other such work.
constexpr int mostThreads = 16;

} // namespace

Backend::Backend(Installation installation) : m_installation(std::move(installation))
{
    platform::shareHeapBetweenThreads();
    m_pool.setMaxThreadCount(mostThreads);
    m_pool.start([this] {
        QString told;
        while (!m_closing) {
            if (const Result<> followed = follow();
                !followed
                && std::exchange(told, followed.error().message) != followed.error().message)
                post(this, [this, told] { emit failed(told); });
            std::ignore = m_closing || m_wake.tryAcquire(1, 2000);
        }
    });
}

Backend::~Backend()
{
    m_closing = true;
    m_wake.release();
    // The keychain answers through this thread.
    while (!m_pool.waitForDone(20))
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
}

Result<> Backend::follow()
{
    const Context context = TRY(Context::open(m_installation));
    for (qint64 seen = -1; !m_closing;
         std::ignore = m_wake.tryAcquire(std::max(m_wake.available(), 1), pollMilliseconds)) {
        if (const qint64 version = TRY(context.db().dataVersion()); version != seen) {
            seen = version;
            const Overview overview = TRY(Overview::load(context));
            post(this, [this, overview] {
                m_overview = overview;
                emit changed();
            });
        }
    }
    return {};
}

void Backend::start(QObject *owner,
                    const std::function<std::function<void()>(const Result<Context> &)> &job)
{
    m_pool.start([this, job, guard = QPointer(owner)] {
        post(guard, job(Context::open(m_installation)));
        m_wake.release();
    });
}

void Backend::post(const QPointer<QObject> &owner, const std::function<void()> &call)
{
    const auto callIfAlive = [this, owner, call] {
        if (owner && !m_closing)
            call();
    };
    QMetaObject::invokeMethod(this, callIfAlive, Qt::QueuedConnection);
}

} // namespace sq
