#include "quest/placement.h"

#include "base/files.h"
#include "git/mainfolder.h"
#include "store/projects.h"

#include <QDir>

#include <ranges>

namespace sq {
namespace {

/// The folder, and then each one above it.
QStringList upwardsFrom(const QString &folder)
{
    QStringList folders{resolvedPath(folder)};
    while (!QDir(folders.last()).isRoot())
        folders << QFileInfo(folders.last()).path();
    return folders;
}

/// mainFolderOf(), with what the other folders at hand tell about one that has gone.
class MainFolders
{
public:
    /// `hadBranch` shows that the folder was in a repository.
    void add(const QString &folder, bool hadBranch)
    {
        if (!m_mains.contains(folder))
            m_mains.insert(folder, mainFolderOf(folder));
        const QString main = m_mains.value(folder);
        if (m_repositories.contains(main))
            return;
        if (hadBranch || main != resolvedPath(folder) || QFileInfo::exists(main)) {
            m_repositories << main;
            for (const QString &worktree : worktreesListedBy(main))
                m_listedBy.insert(worktree, main);
        }
    }

    /// For a folder that was added.
    QString of(const QString &folder) const
    {
        QString main = m_mains.value(folder);
        for (const QString &gone : upwardsFrom(folder)) {
            if (QFileInfo::exists(gone) || holdsUnrelatedWork(gone))
                break;
            if (m_listedBy.contains(gone))
                return m_listedBy.value(gone);
            if (m_repositories.contains(gone))
                main = gone;
        }
        return main;
    }

private:
    QHash<QString, QString> m_mains;
    QSet<QString> m_repositories;
    QHash<QString, QString> m_listedBy;
};

/// The same subfolder in the main checkout.
QString counterpartOf(const QString &folder, const QString &main)
{
    const QStringList folders = upwardsFrom(folder);
    for (const QString &checkout : folders) {
        if (QFileInfo::exists(checkout + "/.git"))
            return main + folders.first().mid(checkout.size());
    }
    return main;
}

/// The innermost project of the same repository that holds the folder, here or in the main
/// checkout.
Result<std::optional<Project>> projectAround(const Context &context, const MainFolders &mains,
                                             const QString &folder)
{
    const QString main = mains.of(folder);
    const QString worktrees = resolvedPath(context.home.path("worktrees"));
    for (const QString &place : {resolvedPath(folder), counterpartOf(folder, main), main}) {
        const std::optional<Project> holding = TRY(projectHolding(context, place));
        if (holding && (isInside(place, worktrees) || mains.of(holding->path) == main))
            return holding;
    }
    return std::nullopt;
}

Result<MainFolders> mainFoldersOf(const Context &context, const QList<Project> &projects,
                                  const QList<SessionFile> &sessions)
{
    QSet<qint64> withBranches;
    for (const Quest &quest : TRY(context.store.all<Quest>())) {
        if (!quest.branch.isEmpty())
            withBranches << quest.project;
    }
    MainFolders mains;
    for (const Project &project : projects)
        mains.add(project.path, withBranches.contains(project.id));
    for (const SessionFile &session : sessions)
        mains.add(folderOf(session), !branchOf(session).isEmpty());
    return mains;
}

void giveDistinctNames(QHash<QString, Project> &placed, const QList<Project> &existing)
{
    QStringList taken;
    for (const Project &project : existing + toldApart(existing))
        taken << project.name;
    QMap<QString, Project> byPath;
    for (const Project &project : std::as_const(placed)) {
        if (project.id == 0)
            byPath.insert(project.path, project);
    }
    for (const Project &project : toldApart(byPath.values(), taken))
        byPath.insert(project.path, project);
    for (const Project &project : toldApart(existing))
        byPath.insert(project.path, project);
    for (Project &project : placed)
        project = byPath.value(project.path);
}

} // namespace

QString branchOf(const SessionFile &session)
{
    return session.branch == "HEAD" ? QString() : session.branch;
}

Result<QHash<QString, Project>> placeSessions(const Context &context,
                                              const QList<SessionFile> &sessions)
{
    const QList<Project> projects = TRY(context.store.all<Project>());
    const MainFolders mains = TRY(mainFoldersOf(context, projects, sessions));
    // A project in a linked worktree stands for its repository while that has no other.
    QHash<QString, Project> standIns;
    for (const Project &project : projects | std::views::reverse) {
        if (QFileInfo(project.path + "/.git").isFile())
            standIns.insert(mains.of(project.path), project);
    }

    QHash<QString, Project> placed;
    for (const SessionFile &session : sessions) {
        const QString folder = folderOf(session);
        if (placed.contains(folder))
            continue;
        const QString main = mains.of(folder);
        const Project otherwise =
            standIns.value(main, {.name = projectNameFor(main), .path = main});
        placed.insert(folder, TRY(projectAround(context, mains, folder)).value_or(otherwise));
    }
    giveDistinctNames(placed, projects);
    return placed;
}

} // namespace sq
