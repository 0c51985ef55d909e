#pragma once

#include "store/context.h"

namespace sq {

/// Everything that the quest log shows, at one moment.
struct Overview
{
    QList<Workspace> workspaces;
    QList<Project> projects; ///< Those of one name are told apart.
    QList<Quest> quests;     ///< Newest first.
    /// By quest, the message that has yet to reach its agent and most needs a look.
    QHash<qint64, Message> waiting;
    QSet<qint64> cycling;
    QStringList searchable; ///< For each quest, the words that find it, case-folded.
    QList<LogEntry> log;    ///< The newest few entries, newest first.

    /// Each is empty, with an id of 0, if there is no such thing.
    Quest quest(qint64 id) const;
    Project project(qint64 id) const;
};

Result<Overview> loadOverview(const Context &context);

} // namespace sq
