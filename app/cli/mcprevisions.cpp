#include "cli/mcprevisions.h"

#include <QJsonArray>

namespace sq::cli::mcp {
namespace {

const QLatin1String statelessVersion("2026-07-28");
const QLatin1String versionKey("io.modelcontextprotocol/protocolVersion");
const QLatin1String capabilitiesKey("io.modelcontextprotocol/clientCapabilities");

QStringList handshakeVersions()
{
    return {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};
}

QJsonArray allVersions()
{
    return QJsonArray::fromStringList(QStringList(statelessVersion) + handshakeVersions());
}

QJsonObject capabilities()
{
    return {{"tools", QJsonObject()}};
}

QJsonObject serverInfo()
{
    return {{"name", "sidequest"}, {"version", SIDEQUEST_VERSION}};
}

} // namespace

QString negotiated(const QJsonValue &parameters)
{
    const QString asked = parameters["protocolVersion"].toString();
    return handshakeVersions().contains(asked) ? asked : handshakeVersions().first();
}

bool hasBatches(const QString &version)
{
    return version < "2025-06-18";
}

bool isStateless(const QJsonValue &request)
{
    const QJsonObject meta = request["params"]["_meta"].toObject();
    if (request["method"] == "server/discover")
        return true;
    return request["method"] != "initialize"
           && (meta.contains(versionKey) || meta.contains(capabilitiesKey))
           && !handshakeVersions().contains(meta[versionKey].toString());
}

QJsonObject initializeResult(const QJsonValue &parameters)
{
    return {{"protocolVersion", negotiated(parameters)},
            {"capabilities", capabilities()},
            {"serverInfo", serverInfo()}};
}

QJsonObject discoverResult()
{
    return {{"supportedVersions", allVersions()}, {"capabilities", capabilities()}};
}

QJsonObject refusalOf(const QJsonValue &request)
{
    if (request.isUndefined())
        return failure(-32700, "Not a JSON object");
    if (!request.isObject())
        return failure(-32600, "Not a request. A batch needs requests, and version 2025-03-26.");
    if (!isStateless(request))
        return {};
    const QJsonValue meta = request["params"]["_meta"];
    const QJsonValue version = meta[versionKey];
    if (version.isString() && !allVersions().contains(version))
        return failure(-32022, "Unsupported protocol version",
                       {{"supported", allVersions()}, {"requested", version}});
    if (!version.isString() || !meta[capabilitiesKey].isObject())
        return failure(-32602, QString("_meta needs %1 and %2").arg(versionKey, capabilitiesKey));
    return {};
}

QJsonObject success(QJsonObject result, const QJsonValue &request)
{
    constexpr int hour = 3'600'000;
    if (isStateless(request)) {
        result["resultType"] = "complete";
        result["_meta"] = QJsonObject{{"io.modelcontextprotocol/serverInfo", serverInfo()}};
        // The tools are described in the user's language.
        if (request["method"] != "tools/call") {
            result["ttlMs"] = hour;
            result["cacheScope"] = "private";
        }
    }
    return {{"result", result}};
}

QJsonObject failure(int code, const QString &message, const QJsonObject &data)
{
    QJsonObject error{{"code", code}, {"message", message}};
    if (!data.isEmpty())
        error["data"] = data;
    return {{"error", error}};
}

} // namespace sq::cli::mcp
