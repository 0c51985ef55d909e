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
    /// Those that need the user: first the ones that cannot go on, and of each kind the oldest.
    QList<qint64> needy;
    // By quest, for those that have one.
    QHash<qint64, Glance> glances;
    QHash<qint64, SetUp> setUps;
    QHash<qint64, PullRequest> pulls;

    QHash<qint64, ProjectSettings> projectSettings;
    QStringList searchable; ///< For each quest, the words that find it, case-folded.
    QList<LogEntry> log;    ///< The newest few entries, newest first.

    /// Each is empty, with an id of 0, if there is no such thing.
    Quest quest(qint64 id) const;
    Project project(qint64 id) const;
    Attention attentionOf(const Quest &quest) const;
    bool isSettingUp(qint64 quest) const
    {
        return setUps.value(quest).state == SetUpState::Running;
    }
};

Result<Overview> loadOverview(const Context &context);

} // namespace sq
