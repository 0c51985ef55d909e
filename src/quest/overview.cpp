#include "quest/overview.h"

namespace sq {
namespace {

template <typename Record>
Record withId(const QList<Record> &records, qint64 id)
{
    const auto found = std::ranges::find(records, id, &Record::id);
    return found == records.end() ? Record() : *found;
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

Result<Overview> Overview::load(const Context &context)
{
    Database &db = context.db();
    Overview overview;
    overview.workspaces = TRY(db.select<Workspace>("ORDER BY name"));
    overview.projects = TRY(db.select<Project>("ORDER BY name COLLATE NOCASE"));
    overview.quests = TRY(db.select<Quest>("ORDER BY id DESC"));
    overview.log = TRY(db.select<LogEntry>("ORDER BY id DESC LIMIT 10"));
    for (
        const Handoff &handoff : TRY(db.select<Handoff>(
            "WHERE delivery IN ('stored', 'held', 'typed') AND NOT pruned GROUP BY target, delivery")))
        overview.waiting[handoff.target] =
            std::max(overview.waiting.value(handoff.target), handoff.delivery);
    for (const Cycle &cycle : TRY(db.select<Cycle>("WHERE NOT note_only")))
        overview.cycling << cycle.id;
    QHash<qint64, QString> places;
    for (const Project &project : std::as_const(overview.projects))
        places[project.id] =
            project.name + '\n' + withId(overview.workspaces, project.workspace).name;
    for (const Quest &quest : std::as_const(overview.quests))
        overview.searchable << QStringList{quest.title, places[quest.project], quest.branch,
                                           quest.agent}
                                   .join('\n')
                                   .toCaseFolded();
    return overview;
}

} // namespace sq
