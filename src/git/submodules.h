#pragma once

#include "git/repository.h"

namespace sq {

/// Checks out a new worktree's submodules from the copies in `original`, which needs no network and
/// no login. Returns the paths of those that stay empty.
QStringList fillSubmodules(const Repository &worktree, const QString &original);

/// Joins the submodules to their repositories again, after the worktree or its project has moved.
Result<> relinkSubmodules(const Repository &worktree);

} // namespace sq
