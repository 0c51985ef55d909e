#pragma once

#include <QStringList>

namespace sq {

/// The folder that stands for the repository which holds this one, whichever of its worktrees or
/// subfolders that is: its main checkout, or the repository itself if it is bare. A submodule and a
/// nested repository stand for themselves. Outside a repository it is the folder itself, and a
/// repository in the home folder holds nothing below it. Runs no program.
///
/// A folder that has gone belongs to the repository around it, to one beside it that still lists
/// it, or to the one that its place is named after, as in `shop.worktrees/fix`.
QString mainFolderOf(const QString &folder);

/// The linked worktrees that the repository of a main folder lists, also those that have gone.
QStringList worktreesListedBy(const QString &mainFolder);

/// Whether it is a home folder, here or on another machine, or lies above one. What is below such
/// a folder has nothing in common.
bool holdsUnrelatedWork(const QString &folder);

} // namespace sq
