#pragma once

#include "remote/hoststatus.h"
#include "store/context.h"

namespace sq {

/// Everything that the quest log shows, at one moment.
struct Overview
{
    QList<HostStatus> hosts;
    QList<Workspace> workspaces; ///< Then one for each host, whose number is 0.
    QList<Project> projects;     ///< Those of one name are told apart.
    QList<Quest> quests;         ///< Newest first.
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
    QList<LogEntry> log;    ///< The newest few entries, newest first, of each machine.

    /// Each is empty, with an id of 0, if there is no such thing.
    Quest quest(qint64 id) const;
    Project project(qint64 id) const;
    /// That of any record's machine.
    HostStatus hostWith(qint64 id) const;
    /// Whether the record is only the last that was known of it, as its host is not connected.
    bool isAway(qint64 id) const { return hostOf(id) != 0 && !hostWith(id).isReachable(); }
    /// Whether not even that has been read yet, as the window has only just begun.
    bool isYetToLoad(qint64 id) const
    {
        return hostWith(id).host.id != 0 && hostWith(id).changes == 0;
    }
    /// "7", or "box:7".
    QString referenceTo(qint64 id) const;
    Attention attentionOf(const Quest &quest) const;
    bool isSettingUp(qint64 quest) const
    {
        return setUps.value(quest).state == SetUpState::Running;
    }
};

/// Of this machine alone, and like a host's without `needy` and `searchable`.
Result<Overview> loadOverview(const Context &context);
/// Adds the quests of a host to it, and its projects under that host's name.
void addHost(Overview &overview, const HostStatus &status, const Overview &there);
/// Sets what follows from the rest.
void completeOverview(Overview &overview);

} // namespace sq
