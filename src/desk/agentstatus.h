#pragma once

#include "agents/agentsettings.h"
#include "agents/profile.h"
#include "base/cancel.h"

namespace sq {

/// An agent as it is set up on this machine.
struct AgentStatus
{
    AgentProfile profile;
    AgentSettings chosen;
    QString program; ///< Its absolute path. Empty if it is not found.
    QString problem; ///< Why not.
    QString version; ///< Empty if it was not asked or did not say.

    bool isNewerThanTested() const;
    /// A sentence on its version, if that needs one.
    QString caution() const;
};

/// The built-in agents, then the custom ones. It runs nothing.
Result<QList<AgentStatus>> findAgents(const Installation &installation);
/// Asks the built-in agents that were found, all at once. A custom one could do anything with
/// `--version`.
void askVersions(QList<AgentStatus> &agents, const Installation &installation,
                 const Cancel &cancel);

} // namespace sq
