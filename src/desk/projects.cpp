#include "desk/asking.h"

#include "git/snapshot.h"
#include "git/worktreeinclude.h"
#include "handoff/arrival.h"
#include "memory/primer.h"
#include "quest/github.h"
#include "quest/projectsettings.h"
#include "quest/worktree.h"
#include "session/accounts.h"
#include "store/projects.h"
#include "watch/supervisor.h"

#include <QDir>

namespace sq {

Result<QList<ProjectView>> Desk::projects() const
{
    ON_HOST(0, projects);
    const Store &store = TRY(open())->store;
    QList<ProjectView> views;
    for (const Project &project : TRY(store.all<Project>()))
        views << TRY(viewOf(project));
    return views;
}

Result<ProjectView> Desk::viewOf(const Project &project) const
{
    ON_HOST(project.id, viewOf, project);
    const Store &store = TRY(open())->store;
    const Workspace workspace = TRY(store.get<Workspace>(project.workspace));
    const ProjectSettings settings = TRY(settingsOf(project.id));
    return ProjectView{project, workspace.name, awarenessFile(m_installation.home, project),
                       settings};
}

Result<Project> Desk::findProject(const QString &nameOrFolder) const
{
    if (m_host != 0 && nameOrFolder.isEmpty()) {
        const Project here = on(0).findProject({}).value_or(Project{.path = QDir::currentPath()});
        const RepositoryMark mark = markOf(
            Repository(here.path), here.name.isEmpty() ? projectNameFor(here.path) : here.name);
        if (mark.isEmpty())
            return fail(Tr::tr("Give one of the host's projects with --project."),
                        Error::Kind::Usage);
        return projectLike(mark);
    }
    ON_HOST(0, findProject, nameOrFolder);
    return with(sq::findProject, withoutTilde(nameOrFolder));
}

Result<Project> Desk::projectLike(const RepositoryMark &mark) const
{
    ON_HOST(0, projectLike, mark);
    return with(matchProject, mark);
}

Result<Project> Desk::addProject(const QString &folder, const QString &name,
                                 const QString &workspace) const
{
    ON_HOST(0, addProject, folder, name, workspace);
    return with(sq::addProject, withoutTilde(folder), name, workspace);
}

Result<> Desk::placeProject(const QString &folder, const QString &name,
                            const QString &workspace) const
{
    ON_HOST(0, placeProject, folder, name, workspace);
    return withoutValue(with(ensureProject, withoutTilde(folder), name, workspace));
}

Result<Project> Desk::moveProject(qint64 id, const QString &folder) const
{
    ON_HOST(id, moveProject, id, folder);
    const Project project = TRY(with(sq::moveProject, id, withoutTilde(folder)));
    TRY(with(relinkWorktrees, id));
    return project;
}

Result<ProjectSettings> Desk::settingsOf(qint64 project) const
{
    ON_HOST(project, settingsOf, project);
    return TRY(open())->store.findOrNew<ProjectSettings>(project);
}

Result<> Desk::saveProjectSettings(const ProjectSettings &settings) const
{
    ON_HOST(settings.id, saveProjectSettings, settings);
    return with(sq::saveProjectSettings, settings);
}

Result<QString> Desk::includedFiles(const Project &project) const
{
    ON_HOST(project.id, includedFiles, project);
    return readIncludeList(project.path);
}

Result<> Desk::saveIncludedFiles(const Project &project, const QString &patterns) const
{
    ON_HOST(project.id, saveIncludedFiles, project, patterns);
    return writeIncludeList(project.path, patterns);
}

Result<> Desk::removeProject(qint64 id) const
{
    ON_HOST(id, removeProject, id);
    return with(sq::removeProject, id);
}

Result<> Desk::addWorkspace(const QString &name) const
{
    return withoutValue(with(ensureWorkspace, name));
}

Result<> Desk::renameWorkspace(qint64 id, const QString &name) const
{
    return with(sq::renameWorkspace, id, name);
}

Result<> Desk::removeWorkspace(qint64 id) const
{
    return with(sq::removeWorkspace, id);
}

Result<QStringList> Desk::branchesIn(const QString &folder) const
{
    ON_HOST(0, branchesIn, folder);
    return Repository(folder).branches();
}

Result<GitState> Desk::gitStateOf(const QString &folder) const
{
    ON_HOST(0, gitStateOf, folder);
    GitState state = TRY(Repository(folder).state());
    // The user's own folder, so its filters may run, which finding hidden edits takes.
    if (state.uncommitted.isEmpty())
        state.uncommitted = TRY(TRY(Snapshot::take(Repository(state.root))).uncommitted());
    return state;
}

Result<QJsonArray> Desk::openIssuesOf(const QString &folder) const
{
    ON_HOST(0, openIssuesOf, folder);
    return TRY(GitHub::ofProject(folder, m_installation, m_cancel)).openIssues();
}

Result<QList<Account>> Desk::accounts() const
{
    ON_HOST(0, accounts);
    return TRY(open())->store.all<Account>();
}

Result<Account> Desk::addAccount(const Account &account) const
{
    return with(sq::addAccount, account.agent, account.name, account.folder);
}

Result<Account> Desk::removeAccount(const QString &agent, const QString &name) const
{
    const Account account = TRY(with(findAccount, agent, name));
    TRY(with(sq::removeAccount, agent, name));
    return account;
}

Result<QList<Supervisor>> Desk::supervisors() const
{
    ON_HOST(0, supervisors);
    return TRY(open())->store.all<Supervisor>();
}

Result<Supervisor> Desk::findSupervisor(const QString &name) const
{
    return with(sq::findSupervisor, name);
}

Result<Supervisor> Desk::setSupervisor(Supervisor supervisor) const
{
    const Supervisor known = findSupervisor(supervisor.name).value_or(Supervisor());
    supervisor.id = known.id;
    supervisor.hasVacancy = known.hasVacancy;
    TRY(with(saveSupervisor, supervisor));
    return supervisor;
}

Result<> Desk::removeSupervisor(qint64 id) const
{
    return TRY(open())->store.removeSupervisor(id);
}

} // namespace sq
