#pragma once

#include <QStringList>

#include <optional>

namespace sq {

/// An enum's names in the database and on the command line, in the order of its values.
template <typename Enum>
QStringList namesOf();

template <typename Enum>
QString nameOf(Enum value)
{
    return namesOf<Enum>().value(static_cast<int>(value));
}

template <typename Enum>
std::optional<Enum> fromName(const QString &name)
{
    const qsizetype index = namesOf<Enum>().indexOf(name.trimmed().toLower());
    return index < 0 ? std::nullopt : std::optional(static_cast<Enum>(index));
}

/// What an agent is doing.
enum class Activity { Stopped, Working, Idle, Waiting };
template <>
inline QStringList namesOf<Activity>()
{
    return {"stopped", "working", "idle", "waiting"};
}

} // namespace sq
