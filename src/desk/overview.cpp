#include "desk/overview.h"

#include "store/projects.h"

namespace sq {
namespace {

template <typename Record>
Record withId(const QList<Record> &records, qint64 id)
{
    const auto found = std::ranges::find(records, id, &Record::id);
    return found == records.end() ? Record() : *found;
}

template <typename Record>
void sortByName(QList<Record> &records)
{
    std::ranges::stable_sort(records, {},
                             [](const Record &record) { return record.name.toCaseFolded(); });
}

template <typename Record>
Result<QHash<qint64, Record>> byId(const Store &store)
{
    QHash<qint64, Record> records;
    for (const Record &record : TRY(store.all<Record>()))
        records.insert(record.id, record);
    return records;
}

int needForALook(Delivery state)
{
    if (isUnconfirmed(state))
        return 3;
    return state == Delivery::Held ? 2 : int(isDelivered(state));
}

} // namespace

Quest Overview::quest(qint64 id) const
{
    return withId(quests, id);
}

Project Overview::project(qint64 id) const
{
    return withId(projects, id);
}

HostStatus Overview::hostWith(qint64 id) const
{
    const auto found =
        std::ranges::find(hosts, hostOf(id), [](const HostStatus &one) { return one.host.id; });
    return found == hosts.end() ? HostStatus() : *found;
}

QString Overview::referenceTo(qint64 id) const
{
    return sq::referenceTo(hostWith(id).host.name, id);
}

Attention Overview::attentionOf(const Quest &quest) const
{
    const auto glance = glances.constFind(quest.id);
    const bool counts =
        glance != glances.cend() && quest.state == QuestState::Active && !isAway(quest.id);
    return counts ? glance->need() : Attention::None;
}

Result<Overview> loadOverview(const Context &context)
{
    const Store &store = context.store;
    Overview overview;
    overview.workspaces = TRY(store.all<Workspace>());
    sortByName(overview.workspaces);
    overview.projects = toldApart(TRY(store.all<Project>()));
    sortByName(overview.projects);
    overview.quests = TRY(store.all<Quest>());
    std::ranges::reverse(overview.quests);
    overview.log = TRY(store.logOf(0, 10));
    overview.glances = TRY(byId<Glance>(store));
    overview.setUps = TRY(byId<SetUp>(store));
    overview.pulls = TRY(byId<PullRequest>(store));
    overview.projectSettings = TRY(byId<ProjectSettings>(store));
    for (const Message &message : TRY(store.outboxStates(true))) {
        Message &shown = overview.waiting[message.target];
        if (needForALook(message.delivery) > needForALook(shown.delivery))
            shown = message;
    }
    for (const Cycle &cycle : TRY(store.all<Cycle>())) {
        if (!cycle.noteOnly)
            overview.cycling << cycle.id;
    }
    return overview;
}

void addHost(Overview &overview, const HostStatus &status, const Overview &there)
{
    const Workspace heading{idOn(status.host.id, 0), status.host.name};
    overview.hosts << status;
    overview.workspaces << heading;
    QList<Project> projects = there.projects;
    sortByName(projects);
    for (Project &project : projects) {
        project.workspace = heading.id;
        project.name.prepend(heading.name + ':');
    }
    overview.projects += projects;
    // By hand, since a clock that was set back leaves neither list quite in order.
    QList<Quest> merged;
    merged.reserve(overview.quests.size() + there.quests.size());
    auto next = there.quests.begin();
    for (Quest &quest : overview.quests) {
        while (next != there.quests.end() && next->created > quest.created)
            merged << *next++;
        merged << std::move(quest);
    }
    std::copy(next, there.quests.end(), std::back_inserter(merged));
    overview.quests = merged;
    overview.log += there.log;
    overview.waiting.insert(there.waiting);
    overview.cycling += there.cycling;
    overview.glances.insert(there.glances);
    overview.setUps.insert(there.setUps);
    overview.pulls.insert(there.pulls);
    overview.projectSettings.insert(there.projectSettings);
}

void completeOverview(Overview &overview)
{
    for (const Quest &quest : std::as_const(overview.quests)) {
        if (overview.attentionOf(quest) != Attention::None)
            overview.needy << quest.id;
    }
    std::ranges::sort(overview.needy, {}, [&](qint64 quest) {
        const Glance &glance = overview.glances[quest];
        return std::tuple(glance.attention == Attention::Finished, glance.since, quest);
    });

    QHash<qint64, QString> places;
    for (const Project &project : std::as_const(overview.projects))
        places[project.id] =
            project.name + '\n' + withId(overview.workspaces, project.workspace).name;
    for (const Quest &quest : std::as_const(overview.quests))
        overview.searchable << QStringList{quest.title, places[quest.project], quest.branch,
                                           quest.agent}
                                   .join('\n')
                                   .toCaseFolded();
}

} // namespace sq
