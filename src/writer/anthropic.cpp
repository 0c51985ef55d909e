#include "net/services.h"
#include "writer/ollama.h"
#include "writer/refusal.h"
#include "writer/streaming.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QUrlQuery>

namespace sq {
namespace {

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
    else if (stream.error.isEmpty())
        stream.error = errorIn(event.object());
}

/// The highest level up to `wanted` that the model takes, by its entry in the list of models.
QString effortFor(const QJsonObject &model, const QString &wanted)
{
    const QJsonValue takes = model["capabilities"]["effort"];
    if (!takes.isObject())
        return model["id"].toString().startsWith("claude-haiku-4") ? QString() : wanted;
    if (!takes["supported"].toBool())
        return {};
    const QStringList levels = effortLevels();
    for (qsizetype index = levels.indexOf(wanted); index >= 0; --index) {
        const QJsonValue level = takes[levels[index]];
        if (level.isUndefined() || level["supported"].toBool())
            return levels[index];
    }
    return {};
}

/// Thinking counts against it too, and the two highest efforts think at length.
int answerTokensFor(const QJsonObject &model, const QString &effort)
{
    const int wanted = effort == "xhigh" || effort == "max" ? 64'000 : 32'000;
    const int most = model["max_tokens"].toInt();
    return most > 0 ? std::min(wanted, most) : wanted;
}

/// ANTHROPIC_CUSTOM_HEADERS has a "Name: value" on each line. The SDK skips any other line.
Result<http::Headers> customHeaders(const Installation &installation)
{
    static const QRegularExpression token(R"(\A[\w!#$%&'*+.^`|~-]+\z)");
    http::Headers headers;
    const QStringList lines =
        installation.environment.value("ANTHROPIC_CUSTOM_HEADERS").split('\n');
    for (const QString &line : lines.filter(":")) {
        const QString name = line.section(':', 0, 0).trimmed();
        const QString value = line.section(':', 1).trimmed();
        if (!name.contains(token) || value.contains('\r'))
            return fail(Tr::tr("Line %1 of ANTHROPIC_CUSTOM_HEADERS is not a header.")
                            .arg(lines.indexOf(line) + 1));
        headers[name.toLower().toUtf8()] = value.toUtf8();
    }
    return headers;
}

class Anthropic final : public Model
{
public:
    Anthropic(Endpoint endpoint, http::Headers headers, bool localOnly)
        : m_endpoint(std::move(endpoint)), m_headers(std::move(headers)), m_localOnly(localOnly)
    {
    }

    Result<ModelAnswer> ask(const Question &question) override;
    bool isLocal() const override { return http::isLoopback(QUrl(m_endpoint.address)); }

private:
    QJsonObject get(const QUrl &url, const Cancel &cancel) const;
    QJsonObject firstListed(const std::function<bool(const QJsonValue &)> &isWanted,
                            const Cancel &cancel) const;
    QJsonObject resolve(const Route &route, const Cancel &cancel) const;

    Endpoint m_endpoint;
    http::Headers m_headers;
    bool m_localOnly;
};

/// Empty on any failure, as a gateway need have no list of models.
QJsonObject Anthropic::get(const QUrl &url, const Cancel &cancel) const
{
    const Result<http::Response> response =
        http::send({.url = url, .headers = m_headers, .idleSeconds = 5, .cancel = cancel});
    return response && response->status == 200 ? QJsonDocument::fromJson(response->body).object()
                                               : QJsonObject();
}

QJsonObject Anthropic::firstListed(const std::function<bool(const QJsonValue &)> &isWanted,
                                   const Cancel &cancel) const
{
    constexpr int mostPages = 10;
    QUrl url = http::join(m_endpoint.address, "/v1/models");
    for (int page = 0; page < mostPages; ++page) {
        const QJsonObject list = get(url, cancel);
        for (const QJsonValue entry : list["data"].toArray()) {
            if (entry["id"].isString() && isWanted(entry))
                return entry.toObject();
        }
        if (!list["has_more"].toBool())
            break;
        url.setQuery(QUrlQuery{{"after_id", list["last_id"].toString()}});
    }
    return {};
}

/// The entry of a line's newest active model, or of an id. It has at least the `id` to send.
QJsonObject Anthropic::resolve(const Route &route, const Cancel &cancel) const
{
    static const QHash<QString, QString> known{{"sonnet", "claude-sonnet-5-6"},
                                               {"opus", "claude-opus-5-6"},
                                               {"haiku", "claude-haiku-5-5"},
                                               {"fable", "claude-fable-5-2"}};
    if (const QString line = route.model.toLower(); known.contains(line)) {
        const auto isCurrent = [&](const QJsonValue &entry) {
            return entry["line"] == line && entry["lifecycle"] == "active";
        };
        const QJsonObject current = firstListed(isCurrent, cancel);
        return current.isEmpty() ? QJsonObject{{"id", known[line]}} : current;
    }
    QJsonObject model;
    if (!route.effort.isEmpty()) {
        model = firstListed([&](const QJsonValue &entry) { return entry["id"] == route.model; },
                            cancel);
        // The list has no aliases.
        if (model.isEmpty())
            model = get(http::join(m_endpoint.address, "/v1/models/" + route.model), cancel);
    }
    model["id"] = route.model;
    return model;
}

Result<ModelAnswer> Anthropic::ask(const Question &question)
{
    const QJsonObject model = resolve(question.route, question.cancel);
    const QString id = model["id"].toString();
    // Ollama speaks this API too.
    if (m_localOnly)
        TRY(ollama::checkRunsHere(m_endpoint, id, question.cancel));
    const QString effort = effortFor(model, question.route.effort);
    QJsonObject body{{"model", id},
                     {"max_tokens", answerTokensFor(model, effort)},
                     {"stream", true},
                     {"system", question.instructions},
                     {"messages", QJsonArray{QJsonObject{{"role", "user"},
                                                         {"content", question.material.text()}}}}};
    if (!effort.isEmpty())
        body["output_config"] = QJsonObject{{"effort", effort}};
    const http::Request request{.url = http::join(m_endpoint.address, "/v1/messages"),
                                .headers = m_headers};
    const Stream stream = TRY(streamAnswer(m_endpoint, request, body, question, readEvent));
    TRY(checkComplete(stream, {"end_turn", "stop_sequence"}));
    return ModelAnswer{stream.text, id};
}

} // namespace

Result<Endpoint> anthropicEndpoint(const Installation &installation, const Cancel &cancel)
{
    Endpoint endpoint = TRY(services::anthropic(installation, cancel));
    const http::Headers custom = TRY(customHeaders(installation));
    if (custom.contains("x-api-key")
        || (custom.contains("authorization") && endpoint.key.isEmpty()))
        endpoint.keySource = "ANTHROPIC_CUSTOM_HEADERS";
    return endpoint;
}

Result<std::unique_ptr<Model>> anthropicModel(const Installation &installation,
                                              const Cancel &cancel)
{
    const Settings &settings = installation.settings;
    const QString version = TRY(settings.text("anthropic.version"));
    http::Headers headers{{"anthropic-version", version.toUtf8()}};
    if (const QString workspace = TRY(settings.text("anthropic.workspace")); !workspace.isEmpty())
        headers["anthropic-workspace-id"] = workspace.toUtf8();

    const Endpoint endpoint = TRY(anthropicEndpoint(installation, cancel));
    if (endpoint.keySource.isEmpty()) {
        const QString missing = Tr::tr(
            "There is no Anthropic API key. Save one in Settings › Writers, or set ANTHROPIC_API_KEY.");
        return fail((missing + ' ' + endpoint.whyNoKey()).trimmed(), Error::Kind::NotFound);
    }
    if (endpoint.keySource == "ANTHROPIC_AUTH_TOKEN")
        headers["authorization"] = "Bearer " + endpoint.key.toUtf8();
    else if (!endpoint.key.isEmpty())
        headers["x-api-key"] = endpoint.key.toUtf8();
    headers.insert(TRY(customHeaders(installation)));
    const bool localOnly = TRY(settings.flag("privacy.local-only"));
    return std::make_unique<Anthropic>(endpoint, headers, localOnly);
}

} // namespace sq
