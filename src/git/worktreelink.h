#pragma once

#include "git/repository.h"

/// A linked worktree and its folder within the repository name each other by absolute paths.
namespace sq {

/// Whether the two still do. Runs no program.
bool isLinked(const QString &worktree);

/// The folder that the repository keeps for a worktree at this path, or an empty string.
Result<QString> gitFolderListedFor(const Repository &project, const QString &worktree);

/// Joins them again after either has moved. Returns false if the repository has no folder left for
/// it, or if that belongs to another worktree, as it does for a copy.
Result<bool> relink(const Repository &project, const QString &worktree);

/// Makes a folder of files a worktree on the branch, and changes none of them.
Result<> adoptAsWorktree(const Repository &project, const QString &worktree, const QString &branch);

} // namespace sq
