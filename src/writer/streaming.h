#pragma once

#include "net/http.h"
#include "writer/model.h"

#include <QJsonObject>

namespace sq {

/// An answer while it streams in.
struct Stream
{
    QString text;
    QString stopReason;
    QJsonObject error; ///< One that came after the status 200.
    bool ended = false;
    bool mayEnd = false; ///< It is whole, though a last event may follow.
    qint64 promptTokens = 0;
    qint64 answerTokens = 0;
};

using EventReader = std::function<void(const QByteArray &data, Stream &stream)>;

/// Posts the body and reads the event stream to its proper end, with two retries where waiting
/// can help. The caller judges the stop reason.
Result<Stream> streamAnswer(const Endpoint &endpoint, http::Request request,
                            const QJsonObject &body, const Question &question,
                            const EventReader &readEvent);

/// Fails unless the stop reason is among `complete` and there is text.
Result<> checkComplete(const Stream &stream, const QStringList &complete);

/// How long to wait before retry number `attempt`, from 0, in milliseconds.
qint64 retryDelay(const http::Headers &headers, int attempt);

} // namespace sq
