#pragma once

#include "store/context.h"
#include "store/recallindex.h"

namespace sq {

/// Chooses among conversations.
using Admits = std::function<bool(const IndexedSession &)>;

/// Where a conversation belongs.
struct Belonging
{
    QString folder; ///< Its project's, or its repository's if that is no project.
    QString name;
    qint64 session = 0; ///< If it is a quest's.
    qint64 quest = 0;
};

/// Joins conversations to the projects and quests that there are at the moment of read(). For one
/// thread at a time.
class Belongings
{
public:
    static Result<Belongings> read(const Context &context);

    Belonging of(const IndexedSession &conversation) const;
    /// That of a conversation which would begin in the folder.
    Belonging ofFolder(const QString &directory) const;
    /// As mainFolderOf(), which it asks once for a folder.
    QString repositoryOf(const QString &folder) const;
    const QList<SessionOwner> &sessions() const { return m_sessions; }

private:
    QHash<qint64, Project> m_projects;
    QList<SessionOwner> m_sessions;
    QHash<QString, qsizetype> m_byTranscript;
    QMultiHash<QString, qsizetype> m_byResumeId;
    mutable QHash<QString, QString> m_repositories;
};

} // namespace sq
