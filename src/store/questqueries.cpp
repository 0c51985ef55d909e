#include "store/database.h"
#include "store/store.h"

namespace sq {

Result<QList<Quest>> Store::quests(const QuestFilter &filter) const
{
    return m_db->select<Quest>(
        "WHERE ? IN (0, project) AND ? IN ('', state) AND ? IN (0, supervisor) ORDER BY id",
        {filter.project, filter.state ? nameOf(*filter.state) : QString(), filter.supervisor});
}

Result<QList<Quest>> Store::runningQuests() const
{
    return m_db->select<Quest>("WHERE activity != 'stopped'");
}

Result<bool> Store::hasQuestTitled(qint64 project, const QString &title) const
{
    return m_db->exists("quests WHERE project = ? AND title = ?", {project, title});
}

Result<bool> Store::hasQuestBasedOn(qint64 project, const QString &branch) const
{
    return m_db->exists("quests WHERE project = ? AND base = ?", {project, branch});
}

Result<std::optional<Quest>> Store::openQuestUsing(const Account &account) const
{
    return m_db->first<Quest>("WHERE agent = ? AND account = ? AND state != 'archived'",
                              {account.agent, account.name});
}

Result<std::optional<Quest>> Store::openQuestWithin(const QString &folder, qint64 except) const
{
    return m_db->first<Quest>(
        "WHERE id != ? AND state != 'archived' AND instr(directory || '/', ?) = 1",
        {except, m_db->paths().relative(folder) + '/'});
}

Result<> Store::removeQuest(qint64 id) const
{
    return transaction([&]() -> Result<> {
        TRY(m_db->run("UPDATE handoffs SET completes_source = 0 WHERE source = ? OR target = ?",
                      {id, id}));
        return remove<Quest>(id);
    });
}

Result<QList<LogEntry>> Store::logOf(qint64 quest, int limit) const
{
    if (quest == 0)
        return m_db->select<LogEntry>("ORDER BY id DESC LIMIT ?", {limit});
    return m_db->select<LogEntry>("WHERE quest = ? ORDER BY id DESC LIMIT ?", {quest, limit});
}

Result<QList<LogEntry>> Store::logSince(qint64 quest, qint64 time) const
{
    return m_db->select<LogEntry>("WHERE quest = ? AND time > ?", {quest, time});
}

} // namespace sq
