#include "writer/refusal.h"

#include "base/text.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace sq {
namespace {

QRegularExpression words(const char *pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
}

/// All that an error says of itself. Few servers have a code for what matters here.
QString wordsOf(const QJsonObject &error)
{
    return QStringList{error["type"].toString(), error["code"].toString(),
                       error["details"]["error_code"].toString(), error["message"].toString()}
        .join(' ');
}

bool isSpent(const QJsonObject &error)
{
    static const QRegularExpression spent = words("insufficient_quota|spend_limit_reached");
    return wordsOf(error).contains(spent);
}

bool isTooLong(int status, const QJsonObject &error)
{
    static const QRegularExpression overflow =
        words(R"(exceed.{0,30}context|context.{0,20}(length|size|window|overflow)|n_ctx|)"
              R"(max(imum)?.model.len|too many tokens)");
    static const QRegularExpression large = words("too (long|large)");
    const QString said = wordsOf(error);
    // One request that alone passes a limit on tokens a minute will never fit into it.
    if (status == 429)
        return said.contains("request too large", Qt::CaseInsensitive);
    if (status == 400 || status == 422)
        return said.contains(overflow) || said.contains(large);
    return status == 413 || (status >= 500 && said.contains(overflow));
}

/// The status that the error would have had before the stream began.
int statusOf(const QJsonObject &error)
{
    static const QList<std::pair<QRegularExpression, int>> statuses{
        {words("rate.?limit|too many requests"), 429},
        {words("timed?.?out|deadline"), 504},
        {words("overloaded|unavailable|api_error|server_?error|internal.?error"), 500}};
    if (const int code = error["code"].toVariant().toInt(); code >= 400 && code < 600)
        return code;
    for (const auto &[pattern, status] : statuses) {
        if (wordsOf(error).contains(pattern))
            return status;
    }
    return 400;
}

QString adviceFor(int status, const QJsonObject &error, const Endpoint &endpoint)
{
    if (isTooLong(status, error))
        return Tr::tr("The conversation is too long for the model.");
    if ((status == 401 || status == 403) && endpoint.keySource.isEmpty())
        return (Tr::tr(
                    "The server asks for a key, and none was sent. Save one for it in Settings › Writers.")
                + ' ' + endpoint.whyNoKey())
            .trimmed();
    if (status == 401 || status == 403)
        return (QStringList(
                    Tr::tr(
                        "The server refused the API key from %1. Check the key and its permissions.")
                        .arg(endpoint.keySource))
                + endpoint.withheld)
            .join(' ');
    if (status == 402)
        return Tr::tr("The server asks for payment. Check the account's billing.");
    if (status == 404)
        return Tr::tr(
            "The server knows no such model or address. Check the model and the base URL.");
    if (isSpent(error))
        return Tr::tr("The account has reached its quota or spending limit. Check its billing.");
    if (status == 429)
        return Tr::tr("The account has reached a rate or spending limit.");
    return status >= 500 ? Tr::tr("The model's server is down or overloaded.")
                         : Tr::tr("The server refused the request.");
}

/// A server may echo the key, and a key need have no shape that the redactor knows.
QString quoted(const QJsonObject &error, const Endpoint &endpoint)
{
    constexpr qsizetype shortestKey = 8;
    QString said = error["message"].toString(error["type"].toString());
    if (endpoint.key.size() >= shortestKey)
        said.replace(endpoint.key, "[REDACTED]");
    return oneLine(said, 300);
}

Refusal judged(QString message, int status, const QJsonObject &error, const http::Headers &headers)
{
    if (headers.contains("request-id"))
        message += ' ' + Tr::tr("(request %1)").arg(oneLine(headers["request-id"]));
    if (isTooLong(status, error))
        return {{message, Error::Kind::TooLong}};
    const bool isPassing = status == 408 || status == 409 || status == 429 || status >= 500;
    return {{message}, isPassing && !isSpent(error), headers};
}

} // namespace

QJsonObject errorIn(const QJsonObject &body)
{
    const QJsonValue error = body["error"];
    // LM Studio's is a string. vLLM's was the body itself, or else FastAPI's "detail".
    if (error.isString())
        return {{"message", error}};
    if (body["object"] == "error" || (body["type"] == "error" && !error.isObject()))
        return body;
    return body["detail"].isString() ? QJsonObject{{"message", body["detail"]}} : error.toObject();
}

Refusal refusalOf(const http::Response &response, const Endpoint &endpoint)
{
    QJsonObject error = errorIn(QJsonDocument::fromJson(response.body).object());
    if (!error["message"].isString())
        error["message"] = QString::fromUtf8(response.body.left(4000));
    const int status = response.status;
    Refusal refusal =
        judged(adviceFor(status, error, endpoint) + ' '
                   + Tr::tr("It said (HTTP %1): %2").arg(status).arg(quoted(error, endpoint)),
               status, error, response.headers);
    const QByteArray told = response.headers["x-should-retry"];
    refusal.mayRetry = told == "true" || (told != "false" && refusal.mayRetry);
    return refusal;
}

Refusal refusalOf(const QJsonObject &error, const http::Headers &headers, const Endpoint &endpoint)
{
    return judged(Tr::tr("The server broke off its answer: %1").arg(quoted(error, endpoint)),
                  statusOf(error), error, headers);
}

} // namespace sq
