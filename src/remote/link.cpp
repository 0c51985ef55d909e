#include "remote/link.h"

#include "base/text.h"
#include "remote/connection.h"
#include "remote/protocol.h"

#include <QScopeGuard>
#include <QUuid>

namespace sq {
namespace {

using namespace std::chrono_literals;

constexpr qsizetype mostUnread = 8;

QString socketFor(const Home &home)
{
    return sidePath(home.root() + QUuid::createUuid().toString(), ".ssh");
}

Error errorIn(const QJsonObject &reply, const Host &host)
{
    const int kind = reply["kind"].toInt();
    const bool isKnown = kind >= 0 && kind <= int(Error::Kind::Usage);
    return {host.name + ": " + elide(reply["error"].toString(), 4000),
            isKnown ? Error::Kind(kind) : Error::Kind::Failed};
}

} // namespace

Link::Link(Installation installation, Host host, bool carriesTerminals)
    : m_installation(std::move(installation)), m_host(std::move(host)),
      m_socket(carriesTerminals ? socketFor(m_installation.home) : QString()),
      m_retry(new QTimer(m_worker)), m_saving(new QTimer(m_worker)), m_status{m_host}
{
    m_retry->setSingleShot(true);
    m_retry->callOnTimeout(m_worker, [this] { open(); });
    m_saving->setSingleShot(true);
    m_saving->callOnTimeout(m_worker, [this] { save(); });
    m_worker->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, m_worker, &QObject::deleteLater);
    m_thread.start();
    QMetaObject::invokeMethod(m_worker, [this] {
        Mirror known;
        const QJsonObject about = known.load(fileOf(m_installation.home, m_host.id));
        {
            const std::scoped_lock lock(m_mutex);
            m_mirror = known;
            m_status.version = about["version"].toString();
            m_status.seen = about["seen"].toInteger();
            ++m_status.changes;
        }
        open();
    });
}

Link::~Link()
{
    QMetaObject::invokeMethod(m_worker, [this] {
        if (status().isReachable())
            save();
        delete m_connection;
        m_thread.quit();
    });
    m_thread.wait();
    if (!m_socket.isEmpty())
        QFile::remove(m_socket);
}

QString Link::fileOf(const Home &home, qint64 host)
{
    return home.path(QString("hosts/%1.txt").arg(host));
}

HostStatus Link::status() const
{
    const std::scoped_lock lock(m_mutex);
    return m_status;
}

HostStatus Link::awaitStatus(const Cancel &cancel) const
{
    std::unique_lock lock(m_mutex);
    while (m_status.reach == Reach::Connecting && !cancel.requested())
        m_news.wait_for(lock, 100ms);
    return m_status;
}

Mirror::Rows Link::rows() const
{
    const std::scoped_lock lock(m_mutex);
    return m_mirror.rows();
}

void Link::reconnect()
{
    const std::scoped_lock lock(m_mutex);
    if (m_status.reach != Reach::Unreachable)
        return;
    m_status.reach = Reach::Connecting;
    ++m_status.changes;
    QMetaObject::invokeMethod(m_worker, [this] { open(); }, Qt::QueuedConnection);
}

void Link::open()
{
    m_retry->stop();
    if (m_connection)
        return;
    const bool shares = !m_socket.isEmpty() && prepareFor(m_socket);
    if (shares)
        QFile::remove(m_socket);
    const Result<Ssh> ssh =
        Ssh::to(m_host, m_installation.usersEnvironment(), shares ? m_socket : QString());
    if (!ssh)
        return onEnded({ssh.error().message, true});
    const auto onGreeted = [this, ssh](const QString &version, const QString &remark) {
        const std::scoped_lock lock(m_mutex);
        m_ssh = *ssh;
        m_status.version = version;
        m_remark = remark;
        m_awaitsRows = true;
    };
    m_connection = new Connection(
        m_host, ssh->desk(),
        {onGreeted, std::bind_front(&Link::onMessage, this), std::bind_front(&Link::onEnded, this)},
        m_worker);
}

void Link::onMessage(const QJsonObject &message)
{
    std::unique_lock lock(m_mutex);
    m_status.seen = m_installation.clock().toMSecsSinceEpoch();
    if (message.contains("rows")) {
        // A connection's first are all of them.
        if (std::exchange(m_awaitsRows, false))
            m_mirror = {};
        if (const Result<> applied = m_mirror.apply(message["rows"].toObject()); !applied) {
            lock.unlock();
            return m_connection->end({m_host.name + ": " + applied.error().message, true});
        }
        m_status.reach = Reach::Reachable;
        m_status.problem = m_remark;
        m_failures = 0;
        ++m_status.changes;
        if (!m_saving->isActive())
            m_saving->start(5s);
    } else if (const auto waiting = m_replies.find(message["id"].toInteger());
               waiting != m_replies.end()) {
        QList<QJsonObject> &unread = waiting->second;
        if (unread.size() >= mostUnread)
            unread.removeFirst();
        unread << message;
    }
    m_news.notify_all();
}

void Link::onEnded(const Breakdown &why)
{
    if (status().isReachable())
        save();
    if (m_connection)
        std::exchange(m_connection, nullptr)->deleteLater();
    const std::chrono::milliseconds pause = 500ms * (1 << std::min(m_failures++, 5));
    m_retry->start(why.isLogin ? 5min : why.needsUser ? 1min : pause);

    const std::scoped_lock lock(m_mutex);
    if (m_status.reach != Reach::Unreachable || m_status.problem != why.problem)
        ++m_status.changes;
    m_status.reach = Reach::Unreachable;
    m_status.problem = why.problem;
    m_needsUser = why.needsUser;
    ++m_epoch;
    m_news.notify_all();
}

void Link::save()
{
    m_saving->stop();
    // A home that has been removed is not made anew. Only this thread changes the mirror.
    if (const HostStatus now = status(); QFile::exists(m_installation.home.database()))
        std::ignore = m_mirror.save(fileOf(m_installation.home, m_host.id),
                                    {{"version", now.version}, {"seen", now.seen}});
}

/// Only on the connection that it was meant for: on a later one, it would act after it had failed.
void Link::send(const QJsonObject &message, qint64 epoch)
{
    QMetaObject::invokeMethod(
        m_worker,
        [this, epoch, line = protocol::compact(message)] {
            const std::scoped_lock lock(m_mutex);
            if (m_connection && epoch == m_epoch)
                m_connection->send(line);
        },
        Qt::QueuedConnection);
}

Result<QJsonValue> Link::call(const QString &name, const QJsonArray &arguments,
                              const Cancel &cancel,
                              const std::function<void(const QJsonObject &)> &onProgress)
{
    awaitStatus(cancel);
    TRY(cancel.check());
    std::unique_lock lock(m_mutex);
    if (!m_status.isReachable())
        return fail(m_status.problem, Error::Kind::Unseen);
    const qint64 id = ++m_lastCall;
    const qint64 epoch = m_epoch;
    QList<QJsonObject> &replies = m_replies[id];
    const auto forget = qScopeGuard([&] { m_replies.erase(id); });
    send({{"id", id}, {"call", name}, {"arguments", arguments}}, epoch);
    for (;;) {
        while (!replies.isEmpty()) {
            const QJsonObject reply = replies.takeFirst();
            if (reply.contains("error"))
                return std::unexpected(errorIn(reply, m_host));
            if (!reply.contains("progress"))
                return reply["result"];
            lock.unlock();
            if (onProgress)
                onProgress(reply["progress"].toObject());
            lock.lock();
        }
        if (m_epoch != epoch)
            return fail(Tr::tr("The connection to %1 was lost before it answered.").arg(m_host.name)
                            + (m_needsUser ? ' ' + m_status.problem : QString()),
                        Error::Kind::Unseen);
        if (cancel.requested()) {
            send({{"cancel", id}}, epoch);
            return std::unexpected(cancel.check().error());
        }
        m_news.wait_for(lock, 100ms);
    }
}

Result<Command> Link::terminal(const QStringList &arguments) const
{
    const std::scoped_lock lock(m_mutex);
    if (!m_status.isReachable() || !m_ssh)
        return fail(Tr::tr("%1 cannot be reached.").arg(m_host.name), Error::Kind::Unseen);
    return m_ssh->terminal(arguments);
}

} // namespace sq
