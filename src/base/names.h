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

enum class Agent : quint8 { Claude, Codex, Gemini };
inline constexpr Agent allAgents[] = {Agent::Claude, Agent::Codex, Agent::Gemini};

/// Also the names of the programs.
template <>
inline QStringList namesOf<Agent>()
{
    return {"claude", "codex", "gemini"};
}

inline QString productName(Agent agent)
{
    return QStringList{"Claude Code", "Codex", "Gemini"}.value(static_cast<int>(agent));
}

} // namespace sq
