#include "desk/fleet.h"

#include "desk/wired.h"

#include <QJsonDocument>

namespace sq {
namespace {

using ProjectRow = std::pair<Project, ProjectSettings>;

template <typename Record>
std::optional<Record> optionalIn(const QHash<qint64, Record> &records, qint64 id)
{
    return records.contains(id) ? std::optional(records[id]) : std::nullopt;
}

void addRow(Overview &overview, const QuestRow &row)
{
    const qint64 id = row.quest.id;
    overview.quests << row.quest;
    if (row.glance)
        overview.glances.insert(id, *row.glance);
    if (row.setUp)
        overview.setUps.insert(id, *row.setUp);
    if (row.pull)
        overview.pulls.insert(id, *row.pull);
    if (row.waiting)
        overview.waiting.insert(id, *row.waiting);
    if (row.isCycling)
        overview.cycling << id;
}

void addRow(Overview &overview, const ProjectRow &row)
{
    overview.projects << row.first;
    overview.projectSettings.insert(row.first.id, row.second);
}

void addRow(Overview &overview, const LogEntry &entry)
{
    overview.log << entry;
}

/// A row that makes no sense is left out.
Overview overviewFrom(const Mirror::Rows &rows, const Wire &fresh)
{
    Overview overview;
    for (const auto &[name, text] : rows.asKeyValueRange()) {
        const auto add = [&, json = QJsonDocument::fromJson(text).object()]<typename Row>(Row) {
            if (const Result<Row> row = Wire(fresh).take<Row>(json))
                addRow(overview, *row);
        };
        if (name.startsWith("quest "))
            add(QuestRow());
        else if (name.startsWith("project "))
            add(ProjectRow());
        else if (name.startsWith("log "))
            add(LogEntry());
    }
    std::ranges::sort(overview.quests, std::greater(), &Quest::id);
    std::ranges::sort(overview.projects, {}, &Project::id);
    std::ranges::sort(overview.log, std::greater(), &LogEntry::id);
    return overview;
}

} // namespace

QHash<QString, QJsonObject> rowsOf(const Overview &overview, const Home &home)
{
    Wire wire(home);
    QHash<QString, QJsonObject> rows;
    const auto add = [&](const char *kind, qint64 id, const auto &row) {
        rows.insert(kind + QString::number(id), wire.write(row).toObject());
    };
    for (const Quest &quest : overview.quests)
        add("quest ", quest.id,
            QuestRow{quest, optionalIn(overview.glances, quest.id),
                     optionalIn(overview.setUps, quest.id), optionalIn(overview.pulls, quest.id),
                     optionalIn(overview.waiting, quest.id), overview.cycling.contains(quest.id)});
    for (const Project &project : overview.projects)
        add("project ", project.id,
            ProjectRow(project, overview.projectSettings.value(project.id, {.id = project.id})));
    for (const LogEntry &entry : overview.log)
        add("log ", entry.id, entry);
    return rows;
}

std::shared_ptr<Link> Fleet::find(qint64 host) const
{
    const std::scoped_lock lock(m_mutex);
    return m_members.value(host).link;
}

std::shared_ptr<Link> Fleet::connect(const Installation &installation, const Host &host)
{
    const std::scoped_lock lock(m_mutex);
    std::shared_ptr<Link> &link = m_members[host.id].link;
    if (!link)
        link = std::make_shared<Link>(installation, host, m_carriesTerminals);
    return link;
}

void Fleet::keepOnly(const QList<Host> &hosts)
{
    QList<Member> leaving; // They wait for their ssh, which must not be under the lock.
    const std::scoped_lock lock(m_mutex);
    for (const qint64 id : m_members.keys()) {
        if (const HostStatus status = m_members[id].link->status(); !hosts.contains(status.host)) {
            m_version += status.changes + 1;
            leaving << m_members.take(id);
        }
    }
}

qint64 Fleet::version() const
{
    const std::scoped_lock lock(m_mutex);
    qint64 version = m_version;
    for (const Member &member : m_members)
        version += member.link->status().changes;
    return version;
}

std::pair<HostStatus, Overview> Fleet::overviewOf(const Home &home, const Host &host)
{
    std::unique_lock lock(m_mutex);
    Member member = m_members.value(host.id);
    lock.unlock();
    if (!member.link)
        return {{host}, {}};
    const HostStatus status = member.link->status();
    if (std::exchange(member.readAt, status.changes) != status.changes) {
        member.overview = overviewFrom(member.link->rows(), Wire(home, host.id, host.name));
        const std::scoped_lock again(m_mutex);
        if (m_members.value(host.id).link == member.link)
            m_members[host.id] = member;
    }
    return {status, member.overview};
}

} // namespace sq
