#pragma once

#include "support/models.h"
#include "support/sandbox.h"

namespace sq::test {

/// How a test sets a real agent up and drives it: tests/agents/setups/<id>.json. In its
/// `environment` and `files` (JSON, or an array of lines), %URL%, %KEY%, %KEY_END%, %PROJECT% and
/// %HOME% are filled in.
struct AgentSetup
{
    static AgentSetup of(const QString &agent);

    int node = 0;           ///< The oldest Node that it runs on.
    QStringList flags;      ///< For `quest create`.
    QStringList trustKeys;  ///< Trust a new folder. Empty if it does not ask.
    QStringList refuseKeys; ///< Refuse at a permission prompt. Empty if it has none.
    QString picker;         ///< A command that opens a list of choices.
    QString newSession;
    QStringList newSessionKeys; ///< Answer what that asks.
};

/// Those that this machine's Node can run.
QStringList runnableAgents();
/// A row for each agent, in the column "agent".
void addAgentRows();

/// Declares `agent`, and skips the row if that cannot run here.
#define FETCH_AGENT()                                                                              \
    QFETCH(const QString, agent);                                                                  \
    if (!sq::test::runnableAgents().contains(agent))                                               \
    QSKIP("This agent needs a newer Node.")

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
    /// Waits until the second session has the terminal, and is idle. It answers before that.
    bool isTakenOver(const QString &quest) const;
    static QString installed(const QString &relative);

    AgentModel model;
};

} // namespace sq::test
