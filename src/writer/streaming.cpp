#include "writer/streaming.h"

#include "base/text.h"
#include "net/eventstream.h"
#include "net/services.h"
#include "writer/refusal.h"

#include <QJsonDocument>
#include <QRandomGenerator>

namespace sq {
namespace {

constexpr int retries = 2;
/// Limits by the minute have passed by then. A longer wait is the user's to decide on.
constexpr qint64 longestWait = 120'000;

std::expected<Stream, Refusal> streamOnce(const Endpoint &endpoint, http::Request &request,
                                          const Question &question, const EventReader &readEvent)
{
    Stream stream;
    EventStream events;
    const auto isTooLarge = [&] {
        return stream.text.size() > longestAnswer || events.pending() > 4 * longestAnswer;
    };
    const auto read = [&](const QByteArrayList &arrived) {
        const qsizetype before = stream.text.size();
        for (const QByteArray &data : arrived)
            readEvent(data, stream);
        if (question.onText && stream.text.size() > before)
            question.onText(stream.text);
        return !isTooLarge() && !stream.ended && stream.error.isEmpty();
    };
    QByteArray start;
    request.onData = [&](const QByteArray &bytes) {
        if (start.size() < longestAnswer)
            start += bytes;
        return read(events.feed(bytes));
    };
    const Result<http::Response> response = http::send(request);
    if (!response)
        return std::unexpected(
            Refusal{response.error(), response.error().kind == Error::Kind::Unreachable});
    if (response->status / 100 != 2)
        return std::unexpected(refusalOf(*response, endpoint));
    if (isTooLarge())
        return std::unexpected(
            Refusal{{Tr::tr("The model's answer is larger than the limit of 1 MB.")}});
    read(events.finish());
    // Some servers answer 200 with plain JSON: LM Studio does, with an error, at a wrong path.
    if (start.trimmed().startsWith('{'))
        read({start});
    if (!stream.error.isEmpty())
        return std::unexpected(refusalOf(stream.error, response->headers, endpoint));
    if (!stream.ended && !stream.mayEnd)
        return std::unexpected(
            Refusal{{Tr::tr("The model's answer was cut off: the stream ended early.")},
                    true,
                    response->headers});
    return stream;
}

} // namespace

qint64 retryDelay(const http::Headers &headers, int attempt)
{
    constexpr double year = 365 * 86'400'000.0;
    const QByteArray after = headers["retry-after"];
    const QDateTime date =
        QDateTime::fromString(QString(after).replace("GMT", "+0000"), Qt::RFC2822Date);
    for (const double told : {headers["retry-after-ms"].toDouble(), after.toDouble() * 1000,
                              double(QDateTime::currentDateTimeUtc().msecsTo(date))}) {
        if (told > 0)
            return qint64(std::min(told, year));
    }
    return qint64(std::min(500 << attempt, 8000) * (1 - QRandomGenerator::global()->bounded(0.25)));
}

Result<Stream> streamAnswer(const Endpoint &endpoint, http::Request request,
                            const QJsonObject &body, const Question &question,
                            const EventReader &readEvent)
{
    request.json = QJsonDocument(body).toJson(QJsonDocument::Compact);
    request.cancel = question.cancel;
    for (int attempt = 0;; ++attempt) {
        std::expected<Stream, Refusal> stream = streamOnce(endpoint, request, question, readEvent);
        if (stream) {
            services::noteAccepted(endpoint, question.cancel);
            return *stream;
        }
        const Refusal &refusal = stream.error();
        if (!refusal.mayRetry || attempt == retries)
            return std::unexpected(refusal.error);
        const qint64 wait = retryDelay(refusal.headers, attempt);
        if (wait > longestWait)
            return fail(refusal.error.message + ' '
                        + Tr::tr("It asks for a wait of %1.").arg(shortDuration(wait / 1000)));
        TRY(question.cancel.sleep(wait));
    }
}

Result<> checkComplete(const Stream &stream, const QStringList &complete)
{
    const QString &reason = stream.stopReason;
    if (reason == "refusal" || reason == "content_filter")
        return fail(Tr::tr("The model refused to summarize this conversation."));
    if (reason == "max_tokens" || reason == "length" || reason == "model_context_window_exceeded")
        return fail(Tr::tr("The model's answer was cut off at its token limit (%1).").arg(reason),
                    reason == "model_context_window_exceeded" ? Error::Kind::TooLong
                                                              : Error::Kind::Failed);
    if (!complete.contains(reason))
        return fail(
            Tr::tr("The model's answer is incomplete: it stopped with “%1”.").arg(oneLine(reason)));
    if (stream.text.trimmed().isEmpty())
        return fail(Tr::tr("The model's answer was empty."));
    return {};
}

} // namespace sq
