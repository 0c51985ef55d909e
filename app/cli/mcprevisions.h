#pragma once

#include <QJsonObject>

/// What differs between the revisions of MCP. The older ones agree on a version in `initialize`;
/// since 2026-07-28 each request names its own, and is stateless.
namespace sq::cli::mcp {

/// The version that an `initialize` with these parameters ends in.
QString negotiated(const QJsonValue &parameters);
bool hasBatches(const QString &version);
bool isStateless(const QJsonValue &request);

QJsonObject initializeResult(const QJsonValue &parameters);
QJsonObject discoverResult();

// Replies, without their id.

/// For what is no request of a version that is served. Empty for one that is.
QJsonObject refusalOf(const QJsonValue &request);
/// With the fields that the request's revision adds.
QJsonObject success(QJsonObject result, const QJsonValue &request);
QJsonObject failure(int code, const QString &message, const QJsonObject &data = {});

} // namespace sq::cli::mcp
