#pragma once

#include "git/repository.h"
#include "store/context.h"

namespace sq {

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
    bool hasShell = false;

    bool isPossible() const { return !folder.isEmpty() && keptBecause.isEmpty(); }
    QString describe() const;
};

/// In doubt, the worktree stays.
Result<Removal> planRemoval(const Context &context, const Quest &quest);
/// Looks again, and refuses if more would go than the user was shown in `approved`.
Result<> removeWorktree(const Context &context, const Removal &approved);
/// The plans for the worktrees of completed quests.
Result<QList<Removal>> finishedWorktrees(const Context &context);

/// Takes a worktree whose folder has gone off git's list. Refuses if git holds work for it.
Result<> forgetWorktree(const Repository &project, const QString &folder);

} // namespace sq
