#include "net/keychain.h"
#include "writer/streaming.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QUrlQuery>

namespace sq {
namespace {

/// Thinking counts against it too.
constexpr int answerTokens = 32'000;

void readEvent(const QByteArray &data, Stream &stream)
{
    const QJsonDocument event = QJsonDocument::fromJson(data);
    const QString type = event["type"].toString();
    const QJsonValue delta = event["delta"];
    if (type == "content_block_delta" && delta["type"] == "text_delta")
        stream.text += delta["text"].toString();
    else if (type == "message_delta")
        stream.stopReason = delta["stop_reason"].toString(stream.stopReason);
    else if (type == "message_stop")
        stream.ended = true;
    else if (type == "error")
        stream.error = event["error"].toObject(event.object());
}

class Anthropic final : public Model
{
public:
    Anthropic(QString base, http::Headers headers)
        : m_base(std::move(base)), m_headers(std::move(headers))
    {
    }

    Result<ModelAnswer> ask(const Question &question) override;
    bool isLocal() const override { return http::isLoopback(QUrl(m_base)); }

private:
    QString resolve(const QString &model, const Cancel &cancel) const;

    QString m_base;
    http::Headers m_headers;
};

/// A line's newest active model; anything else is an id already.
QString Anthropic::resolve(const QString &model, const Cancel &cancel) const
{
    static const QHash<QString, QString> known{{"sonnet", "claude-sonnet-5-6"},
                                               {"opus", "claude-opus-5-6"},
                                               {"haiku", "claude-haiku-5-5"},
                                               {"fable", "claude-fable-5-2"}};
    constexpr int mostPages = 10;
    const QString line = model.toLower();
    if (!known.contains(line))
        return model;
    QUrl url = http::join(m_base, "/v1/models");
    for (int page = 0; page < mostPages; ++page) {
        const Result<http::Response> response =
            http::send({.url = url, .headers = m_headers, .idleSeconds = 5, .cancel = cancel});
        const QJsonDocument list =
            QJsonDocument::fromJson(response ? response->body : QByteArray());
        for (const QJsonValue entry : list["data"].toArray()) {
            if (entry["line"] == line && entry["lifecycle"] == "active" && entry["id"].isString())
                return entry["id"].toString();
        }
        if (!list["has_more"].toBool())
            break;
        url.setQuery(QUrlQuery{{"after_id", list["last_id"].toString()}});
    }
    return known[line];
}

Result<ModelAnswer> Anthropic::ask(const Question &question)
{
    const QString model = resolve(question.route.model, question.cancel);
    QJsonObject body{
        {"model", model},
        {"max_tokens", answerTokens},
        {"stream", true},
        {"system", question.instructions},
        {"messages", QJsonArray{QJsonObject{{"role", "user"}, {"content", question.material}}}}};
    if (!question.route.effort.isEmpty() && !model.startsWith("claude-haiku-4"))
        body["output_config"] = QJsonObject{{"effort", question.route.effort}};
    const Stream stream =
        TRY(streamAnswer({.url = http::join(m_base, "/v1/messages"), .headers = m_headers}, body,
                         question, readEvent));
    TRY(checkComplete(stream, {"end_turn", "stop_sequence"}));
    return ModelAnswer{stream.text, model};
}

} // namespace

Result<std::unique_ptr<Model>> anthropicModel(const Installation &installation,
                                              const Cancel &cancel)
{
    const Settings &settings = installation.settings;
    const QString version = TRY(settings.text("anthropic.version"));
    http::Headers headers{{"anthropic-version", version.toUtf8()}};
    if (const QString workspace = TRY(settings.text("anthropic.workspace")); !workspace.isEmpty())
        headers["anthropic-workspace-id"] = workspace.toUtf8();

    QByteArray key = installation.environment.value("ANTHROPIC_API_KEY").toUtf8().trimmed();
    const QByteArray token =
        installation.environment.value("ANTHROPIC_AUTH_TOKEN").toUtf8().trimmed();
    if (key.isEmpty() && token.isEmpty()) {
        const Result<QString> saved = keychain::read(keychain::anthropic, cancel);
        key = saved.value_or(QString()).toUtf8();
        if (key.isEmpty()) {
            return fail(
                (Tr::tr(
                     "There is no Anthropic API key. Save one in Settings › Writers, or set ANTHROPIC_API_KEY.")
                 + ' ' + (saved ? QString() : saved.error().message))
                    .trimmed(),
                Error::Kind::NotFound);
        }
    }
    if (key.isEmpty())
        headers["authorization"] = "Bearer " + token;
    else
        headers["x-api-key"] = key;

    const QString base = installation.environment.value("ANTHROPIC_BASE_URL").trimmed();
    return std::make_unique<Anthropic>(
        base.isEmpty() ? TRY(settings.text("anthropic.base-url")) : base, headers);
}

} // namespace sq
