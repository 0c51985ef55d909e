#include "writer/ollama.h"

#include "base/text.h"
#include "net/http.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace sq::ollama {
namespace {

/// Empty for any answer but a JSON object with the status 200.
Result<QJsonObject> ask(const Endpoint &endpoint, const QString &route, const QJsonObject &body,
                        const Cancel &cancel, int seconds = 10)
{
    static const QRegularExpression version(R"((/v1)?/*\z)");
    QUrl url(endpoint.address);
    url.setPath(url.path().remove(version) + "/api/" + route);
    http::Request request{.url = url, .idleSeconds = seconds, .cancel = cancel};
    if (!body.isEmpty())
        request.json = QJsonDocument(body).toJson(QJsonDocument::Compact);
    if (!endpoint.key.isEmpty())
        request.headers["authorization"] = "Bearer " + endpoint.key.toUtf8();
    const http::Response response = TRY(http::send(request));
    return response.status == 200 ? QJsonDocument::fromJson(response.body).object() : QJsonObject();
}

QString fullName(const QString &model)
{
    static const QRegularExpression implied(R"(\A(registry\.ollama\.ai/)?library/|:local\z)");
    const QString name = model.toLower().remove(implied);
    return name.section('/', -1).contains(':') ? name : name + ":latest";
}

QJsonObject entryOf(const QString &model, const Result<QJsonObject> &list)
{
    for (const QJsonValue entry : list.value_or(QJsonObject()).value("models").toArray()) {
        if (fullName(entry["name"].toString(entry["model"].toString())) == fullName(model))
            return entry.toObject();
    }
    return {};
}

/// Empty for a model that runs on the server itself.
QString remoteOf(const QJsonObject &model)
{
    const QString host = model["remote_host"].toString();
    return host.isEmpty() ? model["remote_model"].toString() : originOf(host);
}

} // namespace

bool isCloudModel(const QString &model)
{
    static const QRegularExpression suffix(R"([-:]\s*cloud(:latest)?\s*\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    return model.contains(suffix);
}

Result<> checkRunsHere(const Endpoint &endpoint, const QString &model, const Cancel &cancel)
{
    const auto refuse = [&](const QString &remote) {
        return fail(Tr::tr("“Local only” is on, and the model %1 is a cloud model: it runs on %2.")
                        .arg(model, oneLine(remote)));
    };
    if (isCloudModel(model))
        return refuse("ollama.com");
    const Result<QJsonObject> listed = ask(endpoint, "tags", {}, cancel);
    const Result<QJsonObject> shown = ask(endpoint, "show", {{"model", model}}, cancel);
    if (!listed && !shown)
        return withoutValue(listed);
    for (const QJsonObject &entry : {entryOf(model, listed), shown.value_or(QJsonObject())}) {
        if (const QString remote = remoteOf(entry); !remote.isEmpty())
            return refuse(remote);
    }
    return {};
}

qint64 contextOf(const Endpoint &endpoint, const QString &model, const Cancel &cancel)
{
    constexpr qint64 usualContext = 4096;
    constexpr int secondsToLoad = 300;
    if (isCloudModel(model)
        || !ask(endpoint, "ps", {}, cancel).value_or(QJsonObject()).value("models").isArray())
        return 0;
    const QJsonObject shown =
        ask(endpoint, "show", {{"model", model}}, cancel).value_or(QJsonObject());
    if (!remoteOf(shown).isEmpty())
        return 0;
    // Without a prompt, this loads the model as our request will. Another client may have loaded it
    // with more context than the /v1 route can ask for.
    std::ignore =
        ask(endpoint, "generate", {{"model", model}, {"stream", false}}, cancel, secondsToLoad);
    if (const qint64 loaded =
            entryOf(model, ask(endpoint, "ps", {}, cancel)).value("context_length").toInteger();
        loaded > 0)
        return loaded;
    // Older versions do not tell.
    static const QRegularExpression parameter(R"((?m)^num_ctx\s+(\d+))");
    const qint64 own = parameter.match(shown["parameters"].toString()).captured(1).toLongLong();
    return own > 0 ? own : usualContext;
}

} // namespace sq::ollama
