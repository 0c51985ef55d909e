#pragma once

#include <QThread>

#include <atomic>

class QTcpServer;
class QTcpSocket;

namespace sq::test {

/// The network between an ssh and its server, on loopback: it can delay, hang and break.
class Relay
{
public:
    explicit Relay(quint16 serverPort);
    ~Relay();
    Q_DISABLE_COPY_MOVE(Relay)

    quint16 port() const { return m_port; }
    /// What it has passed on, either way, since it was last restored.
    int packets() const { return m_packets; }
    bool isCut() const { return m_isCut; }

    /// For there and back.
    void delay(int milliseconds) { m_delay = milliseconds; }
    /// Takes connections, and passes nothing on.
    void hang() { m_hangs = true; }
    /// Breaks every connection, and each new one.
    void cut();
    /// The same once that packet comes, of which only so much gets through.
    void cutAt(int packet, int percent);
    void restore();

private:
    void accept();
    void pass(QTcpSocket *from, QTcpSocket *to);
    void breakAll();

    const quint16 m_serverPort;
    quint16 m_port = 0;
    QThread m_thread;
    QTcpServer *m_server;
    std::atomic_int m_packets = 0;
    std::atomic_int m_cutPacket = 0;
    std::atomic_int m_cutPercent = 0;
    std::atomic_int m_delay = 0;
    std::atomic_bool m_hangs = false;
    std::atomic_bool m_isCut = false;
};

} // namespace sq::test
