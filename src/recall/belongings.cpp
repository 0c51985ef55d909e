#include "recall/belongings.h"

#include "base/files.h"
#include "git/mainfolder.h"

#include <QDir>

namespace sq {

Result<Belongings> Belongings::read(const Context &context)
{
    Belongings all;
    for (const Project &project : TRY(context.store.all<Project>()))
        all.m_projects.insert(project.id, project);
    all.m_sessions = TRY(context.store.sessionOwners());
    for (qsizetype index = 0; index < all.m_sessions.size(); ++index) {
        const SessionOwner &session = all.m_sessions.at(index);
        if (!session.transcript.isEmpty())
            all.m_byTranscript.insert(session.transcript, index);
        if (!session.resumeId.isEmpty())
            all.m_byResumeId.insert(session.resumeId, index);
    }
    return all;
}

QString Belongings::repositoryOf(const QString &folder) const
{
    QString &repository = m_repositories[folder];
    if (repository.isEmpty())
        repository = mainFolderOf(folder);
    return repository;
}

Belonging Belongings::of(const IndexedSession &conversation) const
{
    qsizetype known = m_byTranscript.value(conversation.transcript, -1);
    for (const qsizetype index : m_byResumeId.values(conversation.resumeId)) {
        if (known < 0 && m_sessions[index].agent == conversation.agent)
            known = index;
    }
    if (known >= 0) {
        const SessionOwner &session = m_sessions[known];
        const Project project = m_projects.value(session.project);
        return {project.path, project.name, session.id, session.quest};
    }

    // A project can be a subfolder or a worktree of the repository, and then the innermost wins.
    const Project *best = nullptr;
    for (const Project &project : m_projects) {
        if (project.path == conversation.repository && !best)
            best = &project;
        const bool holds = isInside(conversation.directory, project.path);
        if (!holds || project.path == conversation.repository)
            continue;
        const QString repository = repositoryOf(project.path);
        const bool isInner = !best || best->path == repository || project.path > best->path;
        if (repository == conversation.repository && isInner)
            best = &project;
    }
    return best ? Belonging{best->path, best->name}
                : Belonging{conversation.repository, QDir(conversation.repository).dirName()};
}

Belonging Belongings::ofFolder(const QString &directory) const
{
    return of({.directory = resolvedPath(directory), .repository = repositoryOf(directory)});
}

} // namespace sq
