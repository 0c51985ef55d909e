#pragma once

#include "base/installation.h"
#include "base/process.h"

namespace sq {

/// How the user wants one agent started. Under a name that no built-in agent has, it is a custom
/// agent.
struct AgentSettings
{
    QString name;
    QString command; ///< A command line. Empty for a built-in agent's own program.
    QString arguments;
    QStringList environment; ///< Each NAME=value.

    /// With its variables set.
    QProcessEnvironment appliedTo(QProcessEnvironment base) const;
    /// The command and the arguments, with the program's absolute path first.
    Result<QStringList> resolve(const QProcessEnvironment &base) const;
};

/// Those in agents.json, by name.
Result<QList<AgentSettings>> readAgentSettings(const Home &home);
/// Empty ones if the user has set nothing.
Result<AgentSettings> settingsOfAgent(const Home &home, const QString &name);
/// With the variables that the user has set for the agent.
Result<Installation> asSetUpFor(Installation installation, const QString &name);
/// The agent's command with no extra arguments, which are meant for its terminal interface.
Result<Command> bareCommand(const Installation &installation, const QString &name);
/// Only checks that the lines can be split, as the program may be installed later.
Result<> saveAgentSettings(const Home &home, const AgentSettings &settings);
Result<> removeAgentSettings(const Home &home, const QString &name);

} // namespace sq
