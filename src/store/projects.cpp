#include "store/projects.h"

#include "base/files.h"
#include "base/text.h"

#include <QDir>

namespace sq {

Result<Workspace> ensureWorkspace(const Context &context, const QString &name)
{
    Workspace workspace{.name = oneLine(name)};
    TRY(context.db().transaction([&]() -> Result<> {
        if (const auto found =
                TRY(context.db().first<Workspace>("WHERE ? IN ('', name) OR name = ? ORDER BY id",
                                                  {workspace.name, workspace.name}))) {
            workspace = *found;
            return {};
        }
        if (workspace.name.isEmpty())
            workspace.name = Tr::tr("Default");
        return context.db().save(workspace);
    }));
    return workspace;
}

Result<> renameWorkspace(const Context &context, qint64 id, const QString &name)
{
    if (oneLine(name).isEmpty())
        return fail(Tr::tr("A workspace needs a name."));
    if (TRY(context.db().first<Workspace>("WHERE name = ? AND id != ?", {oneLine(name), id})))
        return fail(Tr::tr("There is a workspace named “%1” already.").arg(name));
    return context.db().update<Workspace>(id, {{"name", oneLine(name)}});
}

Result<> removeWorkspace(const Context &context, qint64 id)
{
    if (TRY(context.db().first<Project>("WHERE workspace = ?", {id})))
        return fail(Tr::tr("The workspace still has projects. Move or remove them first."));
    return context.db().remove<Workspace>(id);
}

Result<Project> addProject(const Context &context, const QString &folder, const QString &name,
                           const QString &workspace)
{
    if (folder.isEmpty() || !QFileInfo(folder).isDir())
        return fail(Tr::tr("“%1” is not a folder.").arg(folder));
    return ensureProject(context, folder, name, workspace);
}

Result<Project> ensureProject(const Context &context, const QString &folder, const QString &name,
                              const QString &workspace)
{
    const QString path = resolvedPath(folder);
    Project project{.name = oneLine(QDir(path).isRoot() ? path : QDir(path).dirName()),
                    .path = path};
    TRY(context.db().transaction([&]() -> Result<> {
        project = TRY(context.db().first<Project>("WHERE path = ?", {path})).value_or(project);
        if (!oneLine(name).isEmpty())
            project.name = oneLine(name);
        if (project.id == 0 || !oneLine(workspace).isEmpty())
            project.workspace = TRY(ensureWorkspace(context, workspace)).id;
        return context.db().save(project);
    }));
    return project;
}

Result<> removeProject(const Context &context, qint64 id)
{
    if (TRY(context.db().first<Quest>("WHERE project = ?", {id})))
        return fail(Tr::tr("The project still has quests. Delete them first."));
    return context.db().remove<Project>(id);
}

Result<std::optional<Project>> projectHolding(const Context &context, const QString &folder)
{
    const QString worktrees = resolvedPath(context.home.path("worktrees"));
    for (QString path = resolvedPath(folder);; path = QFileInfo(path).path()) {
        if (auto project = TRY(context.db().first<Project>("WHERE path = ?", {path})))
            return project;
        if (const QFileInfo info(path); info.path() == worktrees)
            return context.db().first<Project>(
                "WHERE id = (SELECT project FROM quests WHERE id = ?)",
                {info.fileName().toLongLong()});
        if (QDir(path).isRoot())
            return std::nullopt;
    }
}

Result<Project> findProject(const Context &context, const QString &nameOrFolder)
{
    for (const char *clause : {"WHERE name = ?", "WHERE name = ? COLLATE NOCASE"}) {
        const QList<Project> named = TRY(context.db().select<Project>(clause, {nameOrFolder}));
        if (named.size() > 1)
            return fail(Tr::tr("Several projects are named “%1”. Give the folder instead.")
                            .arg(nameOrFolder));
        if (named.size() == 1)
            return named.first();
    }
    const QString folder = nameOrFolder.isEmpty() ? QDir::currentPath() : nameOrFolder;
    if (!QFileInfo(folder).isDir() && !QDir::isAbsolutePath(folder))
        return fail(Tr::tr("There is no project named “%1”.").arg(folder), Error::Kind::NotFound);
    if (const auto project = TRY(projectHolding(context, folder)))
        return *project;
    return fail(Tr::tr("No project holds %1. Add one with “sidequest-cli project add”.")
                    .arg(resolvedPath(folder)),
                Error::Kind::NotFound);
}

} // namespace sq
