#pragma once

#include "git/repository.h"

namespace sq {

/// Checks out a new worktree's submodules from the copies in `original`, which needs no network and
/// no login. A commit that was made in one of the `others` comes from there. Returns the paths of
/// those that stay empty.
QStringList fillSubmodules(const Repository &worktree, const QString &original,
                           const QStringList &others);

/// Those, at any depth, that are not checked out at the commit that HEAD pins.
QStringList unfilledSubmodules(const Repository &worktree);

/// Moves the submodules that stand where the commit `earlier` pinned them to where HEAD does, or
/// the next commit would take that change back. Returns the paths of those that stay behind.
QStringList followPins(const Repository &worktree, const QString &earlier,
                       const QStringList &others);

/// Joins the submodules to their repositories again, after the worktree or its project has moved.
Result<> relinkSubmodules(const Repository &worktree);

} // namespace sq
