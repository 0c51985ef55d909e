#pragma once

#include "git/repository.h"

namespace sq {

/// The text of the folder's `.worktreeinclude`, which is empty if it has none.
Result<QString> readIncludeList(const QString &folder);
Result<> writeIncludeList(const QString &folder, const QString &patterns);

/// Copies the files that the project's `.worktreeinclude` names and git ignores, from its folder to
/// the same one in a worktree. It follows no link, and replaces nothing. Returns a sentence for
/// each file that was left out.
Result<QStringList> copyIncluded(const Repository &project, const Repository &worktree,
                                 const Cancel &cancel);

} // namespace sq
