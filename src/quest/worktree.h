#pragma once

#include "store/context.h"

namespace sq {

/// A copy of another quest's uncommitted changes, which goes into the worktree when it is made.
QString carriedPatch(const Home &home, qint64 quest);

/// Makes the quest's worktree if it needs one and has none, and updates `quest` and its record.
/// Returns whether it made one. A failure leaves no worktree or branch.
Result<bool> ensureWorktree(const Context &context, Quest &quest);
/// Takes back a worktree that was made a moment ago and never used.
void discardFreshWorktree(const Context &context, const Quest &before, const Quest &after);

/// The quest's diff against its base, with untracked files.
Result<QString> changesOf(const Context &context, const Quest &quest);

} // namespace sq
