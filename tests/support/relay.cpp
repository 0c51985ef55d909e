#include "support/relay.h"

#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace sq::test {

Relay::Relay(quint16 serverPort) : m_serverPort(serverPort), m_server(new QTcpServer)
{
    m_server->moveToThread(&m_thread);
    QObject::connect(m_server, &QTcpServer::newConnection, m_server, [this] { accept(); });
    QObject::connect(&m_thread, &QThread::finished, m_server, &QObject::deleteLater);
    m_thread.start();
    QMetaObject::invokeMethod(
        m_server,
        [this] {
            m_server->listen(QHostAddress::LocalHost);
            m_port = m_server->serverPort();
        },
        Qt::BlockingQueuedConnection);
}

Relay::~Relay()
{
    cut();
    m_thread.quit();
    m_thread.wait();
}

void Relay::cut()
{
    QMetaObject::invokeMethod(m_server, [this] { breakAll(); }, Qt::BlockingQueuedConnection);
}

void Relay::cutAt(int packet, int percent)
{
    m_cutPercent = percent;
    m_cutPacket = packet;
}

void Relay::restore()
{
    m_cutPacket = m_packets = 0;
    m_hangs = m_isCut = false;
}

void Relay::breakAll()
{
    m_isCut = true;
    for (QTcpSocket *socket : m_server->findChildren<QTcpSocket *>()) {
        if (socket->state() == QAbstractSocket::ConnectedState)
            socket->flush();
        socket->abort();
        socket->deleteLater();
    }
}

void Relay::accept()
{
    QTcpSocket *client = m_server->nextPendingConnection();
    if (m_isCut)
        return breakAll();
    auto *server = new QTcpSocket(m_server);
    server->connectToHost(QHostAddress::LocalHost, m_serverPort);
    for (const auto &[from, to] : {std::pair(client, server), std::pair(server, client)}) {
        from->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        QObject::connect(from, &QTcpSocket::readyRead, to, [this, from, to] { pass(from, to); });
        QObject::connect(from, &QTcpSocket::disconnected, to, [this, to] {
            QTimer::singleShot(m_delay.load(), to, [to] { to->disconnectFromHost(); });
        });
    }
}

void Relay::pass(QTcpSocket *from, QTcpSocket *to)
{
    const QByteArray packet = from->readAll();
    if (m_hangs || m_isCut)
        return;
    if (++m_packets == m_cutPacket) {
        to->write(packet.left(packet.size() * m_cutPercent / 100));
        return breakAll();
    }
    const auto write = [to, packet] {
        to->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        to->write(packet);
    };
    m_delay == 0 ? write() : QTimer::singleShot(m_delay / 2, Qt::PreciseTimer, to, write);
}

} // namespace sq::test
