#pragma once

#include "git/repository.h"

/// What differs from a commit, with untracked files, edits that the index hides, and those in
/// submodules. Files are measured before any is read.
namespace sq {

struct CopiedChanges
{
    QByteArray patch;
    QStringList leftBehind; ///< What no patch can hold, such as a nested repository.
    QStringList submodules; ///< That the patch changes.
};

/// Refuses more than 100 MB.
Result<CopiedChanges> copyChanges(const Repository &repository, const QString &commit);
/// Puts such a patch into a worktree that was made a moment ago, at that commit, but for its
/// changes in the folders `without`.
Result<> applyChanges(const Repository &fresh, const QString &patch, const QStringList &without);

} // namespace sq
