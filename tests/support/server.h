#pragma once

#include <QJsonObject>
#include <QMutex>
#include <QThread>

class QTcpSocket;

namespace sq::test {

struct Request
{
    QString path;
    QHash<QString, QString> headers; ///< Names in lower case.
    QByteArray body;
};

struct Response
{
    int status = 200;
    QByteArray body;
    QByteArray headers = "content-type: text/event-stream\r\n";
    int bytesAtOnce = 0;             ///< If set, the body comes in pieces of this size.
    std::function<bool()> heldUntil; ///< If set, the second half of the body waits for it.
};

Response jsonResponse(const QJsonValue &value, int status = 200, const QByteArray &headers = {});

/// An HTTP server on loopback, on a thread of its own.
class Server
{
public:
    using Handler = std::function<Response(const Request &)>;

    explicit Server(Handler handler);
    ~Server();
    Q_DISABLE_COPY_MOVE(Server)

    QString url() const { return "http://127.0.0.1:" + QString::number(m_port); }
    /// Those whose path holds the text.
    QList<Request> requests(const QString &path = {}) const;

private:
    void serve(QTcpSocket *socket);

    Handler m_handler;
    QThread m_thread;
    quint16 m_port = 0;
    mutable QMutex m_mutex;
    QList<Request> m_requests;
};

} // namespace sq::test
