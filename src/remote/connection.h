#pragma once

#include "remote/ssh.h"

#include <QJsonObject>
#include <QProcess>
#include <QTimer>

namespace sq {

/// One run of ssh to a host's desk, as messages in and out. It needs its thread's event loop.
class Connection : public QObject
{
public:
    struct Listener
    {
        /// With the program's version there, and a remark on a banner.
        std::function<void(const QString &, const QString &)> onGreeted;
        std::function<void(const QJsonObject &)> onMessage;
        /// Nothing is called after it.
        std::function<void(const Breakdown &)> onEnded;
    };

    Connection(Host host, const Command &command, Listener listener, QObject *parent);
    ~Connection() override;
    Q_DISABLE_COPY_MOVE(Connection)

    void send(const QByteArray &line);
    void end(const Breakdown &why);

private:
    void read();
    void readGreeting();
    void onExit();
    void onSilence();

    Host m_host;
    Listener m_listener;
    QProcess m_ssh;
    QTimer m_silence;
    QByteArray m_unread;
    QByteArray m_errors; ///< The latest.
    bool m_isGreeted = false;
    bool m_hasEnded = false;
};

} // namespace sq
