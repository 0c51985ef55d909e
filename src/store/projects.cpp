#include "store/projects.h"

#include "base/files.h"
#include "base/text.h"

#include <QDir>

namespace sq {
namespace {

/// The name after the last so many folders that lead to it.
QString qualifiedName(const Project &project, qsizetype depth)
{
    QStringList folders = project.path.split('/', Qt::SkipEmptyParts);
    if (!folders.isEmpty() && projectNameFor(project.path) == project.name)
        folders.removeLast();
    folders = folders.last(std::min(depth, folders.size()));
    return oneLine((folders << project.name).join('/'), 1000);
}

/// By the name that tells it apart in the window.
Result<Project> projectShownAs(const Context &context, const QString &name)
{
    for (const Project &project : toldApart(TRY(context.store.all<Project>()))) {
        if (project.name == name)
            return context.store.get<Project>(project.id);
    }
    return fail(Tr::tr("There is no project named “%1”.").arg(name), Error::Kind::NotFound);
}

} // namespace

Result<Workspace> ensureWorkspace(const Context &context, const QString &name)
{
    Workspace workspace{.name = oneLine(name)};
    TRY(context.store.transaction([&]() -> Result<> {
        const QList<Workspace> all = TRY(context.store.all<Workspace>());
        if (workspace.name.isEmpty())
            workspace.name = all.isEmpty() ? Tr::tr("Default") : all.first().name;
        if (const auto found = TRY(context.store.workspaceNamed(workspace.name))) {
            workspace = *found;
            return {};
        }
        return context.store.save(workspace);
    }));
    return workspace;
}

Result<> renameWorkspace(const Context &context, qint64 id, const QString &name)
{
    if (oneLine(name).isEmpty())
        return fail(Tr::tr("A workspace needs a name."));
    const std::optional<Workspace> other = TRY(context.store.workspaceNamed(oneLine(name)));
    if (other && other->id != id)
        return fail(Tr::tr("There is a workspace named “%1” already.").arg(name));
    return context.store.update(Workspace{id, oneLine(name)}, &Workspace::name);
}

Result<> removeWorkspace(const Context &context, qint64 id)
{
    const QList<Project> projects = TRY(context.store.all<Project>());
    if (std::ranges::count(projects, id, &Project::workspace) > 0)
        return fail(Tr::tr("The workspace still has projects. Move or remove them first."));
    return context.store.remove<Workspace>(id);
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
    Project project{.name = projectNameFor(path), .path = path};
    TRY(context.store.transaction([&]() -> Result<> {
        project = TRY(context.store.projectAt(path)).value_or(project);
        if (!oneLine(name).isEmpty())
            project.name = oneLine(name);
        if (project.id == 0 || !oneLine(workspace).isEmpty())
            project.workspace = TRY(ensureWorkspace(context, workspace)).id;
        return context.store.save(project);
    }));
    return project;
}

Result<Project> moveProject(const Context &context, qint64 id, const QString &folder)
{
    if (!QFileInfo(folder).isDir())
        return fail(Tr::tr("“%1” is not a folder.").arg(folder));
    const QString path = resolvedPath(folder);
    if (const auto other = TRY(context.store.projectAt(path)); other && other->id != id)
        return fail(
            Tr::tr("%1 is the folder of the project “%2” already. Remove that project first.")
                .arg(path, other->name));
    TRY(context.store.moveProject(TRY(context.store.get<Project>(id)), path));
    return context.store.get<Project>(id);
}

Result<> removeProject(const Context &context, qint64 id)
{
    if (!TRY(context.store.quests({.project = id})).isEmpty())
        return fail(Tr::tr("The project still has quests. Delete them first."));
    return context.store.remove<Project>(id);
}

QString projectNameFor(const QString &path)
{
    return oneLine(QDir(path).isRoot() ? path : QDir(path).dirName());
}

QList<Project> toldApart(QList<Project> projects, const QStringList &taken)
{
    const QList<Project> plain = projects;
    bool changed = true;
    for (qsizetype depth = 1; std::exchange(changed, false); ++depth) {
        QHash<QString, int> uses;
        for (const QString &name : taken)
            ++uses[name];
        for (const Project &project : std::as_const(projects))
            ++uses[project.name];
        for (qsizetype index = 0; index < projects.size(); ++index) {
            QString &name = projects[index].name;
            if (uses.value(name) == 1)
                continue;
            const QString longer = qualifiedName(plain[index], depth);
            changed = changed || longer != name;
            name = longer;
        }
    }
    return projects;
}

Result<std::optional<Project>> projectHolding(const Context &context, const QString &folder)
{
    const QString worktrees = resolvedPath(context.home.path("worktrees"));
    for (QString path = resolvedPath(folder);; path = QFileInfo(path).path()) {
        if (auto project = TRY(context.store.projectAt(path)))
            return project;
        if (const QFileInfo info(path); info.path() == worktrees) {
            const auto quest = TRY(context.store.find<Quest>(info.fileName().toLongLong()));
            return context.store.find<Project>(quest ? quest->project : 0);
        }
        if (QDir(path).isRoot())
            return std::nullopt;
    }
}

Result<Project> findProject(const Context &context, const QString &nameOrFolder)
{
    QList<Project> named = TRY(context.store.projectsNamed(nameOrFolder));
    if (std::ranges::count(named, nameOrFolder, &Project::name) > 0)
        named.removeIf([&](const Project &project) { return project.name != nameOrFolder; });
    if (named.size() > 1)
        return fail(
            Tr::tr("Several projects are named “%1”. Give the folder instead.").arg(nameOrFolder));
    if (named.size() == 1)
        return named.first();
    const QString folder = nameOrFolder.isEmpty() ? QDir::currentPath() : nameOrFolder;
    if (!QFileInfo(folder).isDir() && !QDir::isAbsolutePath(folder))
        return projectShownAs(context, folder);
    if (const auto project = TRY(projectHolding(context, folder)))
        return *project;
    return fail(Tr::tr("No project holds %1. Add one with “sidequest-cli project add”.")
                    .arg(resolvedPath(folder)),
                Error::Kind::NotFound);
}

Result<Supervisor> findSupervisor(const Context &context, const QString &name)
{
    if (const auto found = TRY(context.store.supervisorNamed(name.trimmed())))
        return *found;
    return fail(Tr::tr("There is no supervisor named “%1”.").arg(name), Error::Kind::NotFound);
}

} // namespace sq
