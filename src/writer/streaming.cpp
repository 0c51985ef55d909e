#include "writer/streaming.h"

#include "base/text.h"
#include "net/eventstream.h"

#include <QJsonDocument>
#include <QRandomGenerator>

namespace sq {
namespace {

constexpr int retries = 2;

struct Refusal
{
    Error error;
    bool mayRetry = false;
    http::Headers headers;
};

QString adviceFor(int status)
{
    if (status == 401 || status == 403)
        return Tr::tr("The server refused the API key. Check the key and its permissions.");
    if (status == 402)
        return Tr::tr("The server asks for payment. Check the account's billing.");
    if (status == 404)
        return Tr::tr(
            "The server knows no such model or address. Check the model and the base URL.");
    if (status == 429)
        return Tr::tr("The account has reached a rate or spending limit.");
    return status >= 500 ? Tr::tr("The model's server is down or overloaded.")
                         : Tr::tr("The server refused the request.");
}

Refusal refusalOf(const http::Response &response)
{
    static const QRegularExpression tooLong(
        "too long|too large|exceed.{0,20}context|context.{0,20}(length|size|window)",
        QRegularExpression::CaseInsensitiveOption);
    const QJsonValue error = QJsonDocument::fromJson(response.body)["error"];
    const QString said =
        error["message"].toString(error.toString(QString::fromUtf8(response.body)));
    const int status = response.status;
    QString message = adviceFor(status) + ' '
                      + Tr::tr("It said (HTTP %1): %2").arg(status).arg(oneLine(said, 300));
    if (response.headers.contains("request-id"))
        message += ' ' + Tr::tr("(request %1)").arg(oneLine(response.headers["request-id"]));

    const bool isTooLong =
        status == 413 || (status == 400 && (said + error["type"].toString()).contains(tooLong));
    const bool isSpent = error["details"]["error_code"].toString().endsWith("spend_limit_reached");
    const QByteArray told = response.headers["x-should-retry"];
    const bool isPassing =
        status == 408 || status == 409 || (status == 429 && !isSpent) || status >= 500;
    return {{message, isTooLong ? Error::Kind::TooLong : Error::Kind::Failed},
            told == "true" || (told != "false" && isPassing),
            response.headers};
}

std::expected<Stream, Refusal> streamOnce(http::Request &request, const Question &question,
                                          const EventReader &readEvent)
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
    request.onData = [&](const QByteArray &bytes) { return read(events.feed(bytes)); };
    const Result<http::Response> response = http::send(request);
    if (!response)
        return std::unexpected(
            Refusal{response.error(), response.error().kind == Error::Kind::Unreachable});
    if (response->status / 100 != 2)
        return std::unexpected(refusalOf(*response));
    if (isTooLarge())
        return std::unexpected(
            Refusal{{Tr::tr("The model's answer is larger than the limit of 1 MB.")}});
    read(events.finish());
    if (!stream.error.isEmpty()) {
        const QString type = stream.error["type"].toString();
        return std::unexpected(
            Refusal{{Tr::tr("The server broke off its answer: %1")
                         .arg(oneLine(stream.error["message"].toString(type), 300))},
                    type == "overloaded_error" || type == "api_error",
                    response->headers});
    }
    if (!stream.ended)
        return std::unexpected(
            Refusal{{Tr::tr("The model's answer was cut off: the stream ended early.")},
                    true,
                    response->headers});
    return stream;
}

} // namespace

qint64 retryDelay(const http::Headers &headers, int attempt)
{
    constexpr double longest = 30'000;
    const QByteArray after = headers["retry-after"];
    const QDateTime date =
        QDateTime::fromString(QString(after).replace("GMT", "+0000"), Qt::RFC2822Date);
    for (const double told : {headers["retry-after-ms"].toDouble(), after.toDouble() * 1000,
                              double(QDateTime::currentDateTimeUtc().msecsTo(date))}) {
        if (told > 0)
            return qint64(std::min(told, longest));
    }
    return qint64(std::min(500 << attempt, 8000) * (1 - QRandomGenerator::global()->bounded(0.25)));
}

Result<Stream> streamAnswer(http::Request request, const QJsonObject &body,
                            const Question &question, const EventReader &readEvent)
{
    request.json = QJsonDocument(body).toJson(QJsonDocument::Compact);
    request.cancel = question.cancel;
    for (int attempt = 0;; ++attempt) {
        std::expected<Stream, Refusal> stream = streamOnce(request, question, readEvent);
        if (stream)
            return *stream;
        if (!stream.error().mayRetry || attempt == retries)
            return std::unexpected(stream.error().error);
        TRY(question.cancel.sleep(retryDelay(stream.error().headers, attempt)));
    }
}

Result<> checkComplete(const Stream &stream, const QStringList &complete)
{
    const QString &reason = stream.stopReason;
    if (reason == "refusal" || reason == "content_filter")
        return fail(Tr::tr("The model refused to summarize this conversation."));
    if (reason == "max_tokens" || reason == "length" || reason == "model_context_window_exceeded")
        return fail(Tr::tr("The model's answer was cut off at its token limit (%1).").arg(reason));
    if (!complete.contains(reason))
        return fail(
            Tr::tr("The model's answer is incomplete: it stopped with “%1”.").arg(oneLine(reason)));
    if (stream.text.trimmed().isEmpty())
        return fail(Tr::tr("The model's answer was empty."));
    return {};
}

} // namespace sq
