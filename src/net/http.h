#pragma once

#include "base/cancel.h"

#include <QHash>
#include <QUrl>

#include <functional>

namespace sq::http {

using Headers = QHash<QByteArray, QByteArray>;

struct Request
{
    QUrl url;
    Headers headers;
    QByteArray json; ///< The body of a POST; empty for a GET.
    int idleSeconds = 300;
    Cancel cancel;
    /// If set, gets a successful body as it arrives, and returns false to hang up.
    std::function<bool(const QByteArray &)> onData;
};

struct Response
{
    int status = 0;
    Headers headers; ///< Names in lower case.
    QByteArray body; ///< Empty if it went to `onData`.
};

/// Blocks until the exchange ends. Any status is a Response; an error means that none came, or
/// that the body broke off. Redirects are followed within the origin only, as they carry the key.
Result<Response> send(const Request &request);

/// `base` with `path` after its own path.
QUrl join(const QString &base, const QString &path);

bool isLoopback(const QUrl &url);

} // namespace sq::http
