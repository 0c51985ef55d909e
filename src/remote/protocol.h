#pragma once

#include "base/files.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <chrono>

/// What the two ends of a link share. Each line is one JSON object; docs/architecture.md has them.
namespace sq::protocol {

/// Raised when a change would make one side misread the other. A field that one side lacks needs
/// none.
constexpr int version = 1;
/// How a host's first line begins. What comes before it is its shell's.
constexpr QByteArrayView greeting(R"({"@sidequest":)");

constexpr qsizetype longestLine = 32 * megabyte;
/// A host says something this often, so that one which hangs is told from one which is quiet.
constexpr std::chrono::seconds beat(4);
constexpr std::chrono::seconds longestSilence(15);

inline QByteArray compact(const QJsonObject &object)
{
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

} // namespace sq::protocol
