#include "support/server.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace sq::test {
namespace {

std::optional<Request> parse(const QByteArray &received)
{
    const qsizetype end = received.indexOf("\r\n\r\n");
    if (end < 0)
        return std::nullopt;
    const QStringList lines = QString::fromUtf8(received.first(end)).split("\r\n");
    Request request{.path = lines.first().section(' ', 1, 1), .body = received.mid(end + 4)};
    for (const QString &line : lines.mid(1))
        request.headers[line.section(':', 0, 0).toLower()] = line.section(':', 1).trimmed();
    return request.body.size() < request.headers.value("content-length").toLongLong()
               ? std::nullopt
               : std::optional(request);
}

void sendRest(QTcpSocket *socket, const Response &response, qsizetype sent)
{
    const qsizetype half = response.body.size() / 2;
    const bool held = response.heldUntil && !response.heldUntil();
    const qsizetype end = held ? std::max(half, sent)
                          : response.bytesAtOnce > 0
                              ? std::min(sent + response.bytesAtOnce, response.body.size())
                              : response.body.size();
    socket->write(response.body.sliced(sent, end - sent));
    socket->flush();
    if (end == response.body.size() && !held)
        socket->disconnectFromHost();
    else
        QTimer::singleShot(held ? 20 : 0, socket, [=] { sendRest(socket, response, end); });
}

} // namespace

Response jsonResponse(const QJsonValue &value, int status, const QByteArray &headers)
{
    return {status,
            QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1),
            "content-type: application/json\r\n" + headers};
}

Server::Server(Handler handler) : m_handler(std::move(handler))
{
    auto *listener = new QTcpServer;
    listener->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, listener, &QObject::deleteLater);
    QObject::connect(listener, &QTcpServer::newConnection, listener, [this, listener] {
        while (QTcpSocket *socket = listener->nextPendingConnection())
            serve(socket);
    });
    m_thread.start();
    QMetaObject::invokeMethod(
        listener,
        [this, listener] {
            m_port = listener->listen(QHostAddress::LocalHost) ? listener->serverPort() : 0;
        },
        Qt::BlockingQueuedConnection);
}

Server::~Server()
{
    m_thread.quit();
    m_thread.wait();
}

void Server::serve(QTcpSocket *socket)
{
    QObject::connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
    QObject::connect(
        socket, &QTcpSocket::readyRead, socket, [this, socket, received = QByteArray()]() mutable {
            received += socket->readAll();
            const std::optional<Request> request = parse(received);
            if (!request)
                return;
            received.clear();
            {
                const QMutexLocker lock(&m_mutex);
                m_requests << *request;
            }
            const Response response = m_handler(*request);
            socket->write("HTTP/1.1 " + QByteArray::number(response.status)
                          + " Status\r\nconnection: close\r\n" + response.headers + "\r\n");
            sendRest(socket, response, 0);
        });
}

QList<Request> Server::requests(const QString &path) const
{
    const QMutexLocker lock(&m_mutex);
    QList<Request> matching = m_requests;
    matching.removeIf([&](const Request &request) { return !request.path.contains(path); });
    return matching;
}

} // namespace sq::test
