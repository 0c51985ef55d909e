#pragma once

#include "store/context.h"

namespace sq {

/// Finds the workspace by name, or makes it. An empty name stands for the first there is.
Result<Workspace> ensureWorkspace(const Context &context, const QString &name);
Result<> renameWorkspace(const Context &context, qint64 id, const QString &name);
/// Refuses while it has projects.
Result<> removeWorkspace(const Context &context, qint64 id);

/// A folder that is a project already stays one, and takes the name and workspace if given.
Result<Project> addProject(const Context &context, const QString &folder, const QString &name = {},
                           const QString &workspace = {});
/// The same for a folder that may have gone.
Result<Project> ensureProject(const Context &context, const QString &folder,
                              const QString &name = {}, const QString &workspace = {});
/// For a folder that has moved. Its worktrees are yet to be told.
Result<Project> moveProject(const Context &context, qint64 id, const QString &folder);
/// Refuses while it has quests. The folder is never touched.
Result<> removeProject(const Context &context, qint64 id);

/// What a new project in the folder is called.
QString projectNameFor(const QString &path);
/// Puts as much of its path before each name that is shared, or `taken`, as makes it the only one:
/// "work/cli" and "forks/cli".
QList<Project> toldApart(QList<Project> projects, const QStringList &taken = {});

/// The innermost project, or project of a quest's worktree, that holds the folder.
Result<std::optional<Project>> projectHolding(const Context &context, const QString &folder);
/// By name or folder; an empty text stands for the current directory.
Result<Project> findProject(const Context &context, const QString &nameOrFolder);
Result<Supervisor> findSupervisor(const Context &context, const QString &name);

} // namespace sq
