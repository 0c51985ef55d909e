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

/// What removing a quest's worktree would do.
struct Removal
{
    qint64 quest = 0;
    QString title;
    QString folder;      ///< Empty if Sidequest has no worktree of the quest to remove.
    QStringList ignored; ///< Files that git ignores, which would go with it.
    QString keptBecause; ///< If set, the worktree stays whatever the user says.
    QString branch;
    int unmergedCommits = 0; ///< With any, the branch stays.

    bool isPossible() const { return !folder.isEmpty() && keptBecause.isEmpty(); }
    QString describe() const;
};

Result<Removal> planRemoval(const Context &context, const Quest &quest);
/// Asks git again, and refuses if more would go than the user was shown in `approved`.
Result<> removeWorktree(const Context &context, const Removal &approved);
/// The plans for the worktrees of completed quests.
Result<QList<Removal>> finishedWorktrees(const Context &context);

/// The quest's diff against its base, with untracked files.
Result<QString> changesOf(const Quest &quest);

} // namespace sq
