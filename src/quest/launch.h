#pragma once

#include "delivery/reconcile.h"

namespace sq {

/// What a session that follows another starts from.
struct Succession
{
    Handoff handoff;
    QString guidance;
    QString message;
};

/// Says what a launch would lack: the agent, tmux or the folder.
Result<> checkLaunchable(const Context &context, const Quest &quest);
/// Only the last of those.
Result<> checkHasStartingFolder(const Context &context, const Quest &quest);

/// Starts the agent that `quest` names in the quest's terminal, in the context's environment, and
/// makes the quest active. It resumes the last conversation if there is one, unless it is a
/// succession. If its worktree has yet to be set up, only that is started: see advanceSetUp().
/// A failure changes nothing, and leaves a running agent as it is; but after one of the
/// kind Unsettled the new agent may run, and nothing is undone.
Result<> launchAgent(const Context &context, const QuestLock &lock, Quest quest,
                     const std::optional<Succession> &succession = {});

/// Finishes or takes back a succession whose launch may have been killed half-way. Returns whether
/// the successor has taken over.
Result<bool> settleSuccession(const Context &context, const QuestLock &lock, const Quest &successor,
                              const Handoff &handoff);

} // namespace sq
