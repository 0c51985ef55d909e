#pragma once

#include <QString>

namespace sq {

/// The folder that stands for the repository which holds this one, whichever of its worktrees or
/// subfolders that is. Outside a repository it is the folder itself. Runs no program.
QString mainFolderOf(const QString &folder);

} // namespace sq
