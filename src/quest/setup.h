#pragma once

#include "session/locks.h"
#include "store/context.h"

namespace sq {

/// Gives the quest's worktree the files of `.worktreeinclude`. What goes wrong is only logged.
Result<> includeFiles(const Context &context, const Quest &quest);

/// Readies a worktree that was made a moment ago, as far as that takes no command. One with a
/// pull request, or with other `foreign` work, is left as it is.
Result<> readyWorktree(const Context &context, const Quest &quest, bool isForeign = false);

/// Starts the set-up command, if it has yet to succeed, and makes the quest active. Returns whether
/// the agent must wait for it.
Result<bool> beginSetUp(const Context &context, const QuestLock &lock);

/// Records a set-up command that has failed or run out of time. Returns whether it has succeeded.
Result<bool> observeSetUp(const Context &context, const QuestLock &lock);

Result<> failSetUp(const Context &context, const QuestLock &lock, const QString &problem);
/// Ends it. The next start runs it again.
Result<> stopSetUp(const Context &context, const QuestLock &lock);
/// Ends it, and lets the next start do without it.
Result<> dropSetUp(const Context &context, const QuestLock &lock);

} // namespace sq
