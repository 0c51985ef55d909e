#pragma once

#include "git/repository.h"

namespace sq {

/// What would be lost with a linked worktree.
struct UnsavedWork
{
    QString reason;      ///< As the end of a sentence; empty if there is no work.
    QStringList ignored; ///< Files and folders that git ignores. Known only if there is no work.
};

/// Looks at the files themselves, in submodules and nested repositories too, and at what git keeps
/// for this worktree alone. An error means that it cannot tell.
Result<UnsavedWork> findUnsavedWork(const Repository &worktree);

/// The same for git's own folder of a worktree, which outlasts one that is deleted by hand.
Result<QString> findWorkInGitFolder(const Repository &project, const QString &gitFolder);

} // namespace sq
