#pragma once

#include "base/installation.h"
#include "remote/hoststatus.h"
#include "remote/mirror.h"
#include "remote/ssh.h"

#include <QJsonArray>
#include <QThread>
#include <QTimer>

#include <condition_variable>
#include <map>

namespace sq {

class Connection;

/// The way to one host. It connects by itself, again whenever the connection is lost, and follows
/// what the host pushes. It only ever asks: nothing that a host sends is a request. For any thread.
class Link
{
public:
    /// With `carriesTerminals`, those share its connection, and so end with it.
    Link(Installation installation, Host host, bool carriesTerminals);
    ~Link();
    Q_DISABLE_COPY_MOVE(Link)

    /// Where what was last known of the host is kept.
    static QString fileOf(const Home &home, qint64 host);

    HostStatus status() const;
    /// Once it is no longer Connecting.
    HostStatus awaitStatus(const Cancel &cancel) const;
    Mirror::Rows rows() const;
    /// Tries again now, if it is Unreachable.
    void reconnect();

    /// Waits for a first connection, but not for one that is known to be down. A failure of the
    /// link is of the kind Unseen.
    Result<QJsonValue> call(const QString &name, const QJsonArray &arguments, const Cancel &cancel,
                            const std::function<void(const QJsonObject &)> &onProgress);
    Result<Command> terminal(const QStringList &arguments) const;

private:
    // On its own thread.
    void open();
    void onMessage(const QJsonObject &message);
    void onEnded(const Breakdown &why);
    void save();

    void send(const QJsonObject &message, qint64 epoch);

    const Installation m_installation;
    const Host m_host;
    const QString m_socket;
    QThread m_thread;
    QObject *m_worker = new QObject;
    Connection *m_connection = nullptr;
    QTimer *m_retry = nullptr;
    QTimer *m_saving = nullptr;
    int m_failures = 0;
    bool m_awaitsRows = true;
    QString m_remark;

    mutable std::mutex m_mutex; ///< For all that follows.
    mutable std::condition_variable m_news;
    HostStatus m_status;
    bool m_needsUser = false; ///< Of the latest Breakdown.
    std::optional<Ssh> m_ssh;
    Mirror m_mirror;
    qint64 m_epoch = 0; ///< Counts the connections that have ended.
    qint64 m_lastCall = 0;
    std::map<qint64, QList<QJsonObject>> m_replies; ///< For the calls that wait.
};

} // namespace sq
