#include "net/http.h"

#include "base/files.h"

#include <QEventLoop>
#include <QHostAddress>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QTimer>

namespace sq::http {
namespace {

constexpr qint64 largestBody = 32 * megabyte;

QNetworkRequest prepare(const Request &request)
{
    QNetworkRequest prepared(request.url);
    prepared.setAttribute(QNetworkRequest::RedirectPolicyAttribute,
                          QNetworkRequest::SameOriginRedirectPolicy);
    prepared.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    prepared.setTransferTimeout(request.idleSeconds * 1000);
    prepared.setRawHeader("user-agent", "sidequest/" SIDEQUEST_VERSION);
    if (!request.json.isEmpty())
        prepared.setRawHeader("content-type", "application/json");
    for (auto header = request.headers.begin(); header != request.headers.end(); ++header)
        prepared.setRawHeader(header.key(), header.value());
    return prepared;
}

} // namespace

Result<Response> send(const Request &request)
{
    QNetworkAccessManager network;
    if (isLoopback(request.url))
        network.setProxy(QNetworkProxy::NoProxy);
    const std::unique_ptr<QNetworkReply> reply(request.json.isEmpty()
                                                   ? network.get(prepare(request))
                                                   : network.post(prepare(request), request.json));
    Response response;
    bool hungUp = false;
    const auto receive = [&] {
        response.status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        if (hungUp || !reply->isOpen())
            return;
        if (request.onData && response.status / 100 == 2)
            hungUp = !request.onData(reply->readAll());
        else
            hungUp = (response.body += reply->readAll()).size() > largestBody;
    };

    QEventLoop loop;
    QTimer poll;
    QObject::connect(reply.get(), &QNetworkReply::readyRead, &loop, receive);
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    QObject::connect(&poll, &QTimer::timeout, &loop, [&] {
        if (hungUp || request.cancel.requested())
            loop.quit();
    });
    poll.start(20);
    if (!reply->isFinished())
        loop.exec();
    TRY(request.cancel.check());
    receive();
    for (const auto &[name, value] : reply->rawHeaderPairs())
        response.headers[name.toLower()] = value;

    const QString server = request.url.adjusted(QUrl::RemoveUserInfo).authority();
    if (hungUp || response.status >= 400 || reply->error() == QNetworkReply::NoError)
        return response;
    if (reply->error() == QNetworkReply::InsecureRedirectError)
        return fail(Tr::tr("%1 redirected the request to another server, which was not followed.")
                        .arg(server));
    if (reply->error() == QNetworkReply::OperationCanceledError
        || reply->error() == QNetworkReply::TimeoutError)
        return fail(
            Tr::tr("%1 sent nothing for %n second(s).", nullptr, request.idleSeconds).arg(server));
    if (response.status != 0)
        return fail(Tr::tr("The answer from %1 was cut off: %2.").arg(server, reply->errorString()),
                    Error::Kind::Unreachable);
    return fail(Tr::tr("Could not reach %1: %2.").arg(server, reply->errorString()),
                Error::Kind::Unreachable);
}

QUrl join(const QString &base, const QString &path)
{
    QUrl url = QUrl(base).adjusted(QUrl::StripTrailingSlash);
    url.setPath((url.path() == "/" ? QString() : url.path()) + path);
    return url;
}

bool isLoopback(const QUrl &url)
{
    return url.host() == "localhost" || QHostAddress(url.host()).isLoopback();
}

} // namespace sq::http
