#pragma once

#include "support/models.h"
#include "support/sandbox.h"

namespace sq::test {

/// A sandbox with the real agents on its PATH, signed in to an AgentModel with a dummy key. Only
/// for programs that tests/agents/isolated.sh runs.
class RealAgents : public Sandbox
{
public:
    /// The agents trust the project "app", and no other folder.
    explicit RealAgents(const QString &homeName = "sq");

    /// Flags for an active quest of the agent.
    static QStringList flags(const QString &agent);
    /// An active quest that has answered the prompt, and is idle.
    QString started(const QString &agent, const QString &prompt);
    static QString installed(const QString &relative);

    AgentModel model;
};

} // namespace sq::test
