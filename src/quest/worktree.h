#pragma once

#include "store/context.h"

namespace sq {

/// A copy of another quest's uncommitted changes, which goes into the worktree when it is made.
QString carriedPatch(const Home &home, qint64 quest);

/// Makes the quest's worktree if it needs one and has none, or mends it, and updates `quest` and
/// its record. Returns whether it made one. A failure leaves no worktree or branch.
/// Changes from elsewhere may be in submodules that cannot be had here, and those are passed over.
Result<bool> ensureWorktree(const Context &context, Quest &quest, bool isFromElsewhere = false);
/// Joins the worktrees of a project, or of all, to their repositories again where either has moved.
/// Returns how many. One that cannot be is left to its quest's next start.
Result<int> relinkWorktrees(const Context &context, qint64 project = 0);
/// Whether the quest's worktree is there, and git does not know it as that.
bool isAdrift(const Home &home, const Quest &quest);
/// Takes back a worktree that was made a moment ago and never used.
void discardFreshWorktree(const Context &context, const Quest &before, const Quest &after);

} // namespace sq
