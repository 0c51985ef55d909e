#include "store/database.h"
#include "store/store.h"

namespace sq {

Result<std::optional<Workspace>> Store::workspaceNamed(const QString &name) const
{
    return m_db->first<Workspace>("WHERE name = ?", {name});
}

Result<std::optional<Project>> Store::projectAt(const QString &path) const
{
    return m_db->first<Project>("WHERE path = ?", {m_db->paths().relative(path)});
}

Result<> Store::moveProject(const Project &project, const QString &folder) const
{
    const QString from = m_db->paths().relative(project.path);
    const QString to = m_db->paths().relative(folder);
    return transaction([&]() -> Result<> {
        TRY(update(Project{.id = project.id, .path = folder}, &Project::path));
        for (const auto &[table, column] :
             {std::pair("quests", "directory"), std::pair("handoffs", "file")})
            TRY(m_db->run(
                QString(
                    "UPDATE %1 SET %2 = ? || substr(%2, length(?) + 1) WHERE project = ? AND instr(%2 || '/', ?) = 1")
                    .arg(table, column),
                {to, from, project.id, from + '/'}));
        return withoutValue(m_db->run(
            "UPDATE briefs SET context_projects = replace(context_projects, json_quote(?), json_quote(?)) WHERE context_projects != '[]'",
            {from, to}));
    });
}

Result<QList<Project>> Store::projectsNamed(const QString &name) const
{
    return m_db->select<Project>("WHERE name = ? COLLATE NOCASE", {name});
}

Result<std::optional<Account>> Store::accountNamed(const QString &agent, const QString &name) const
{
    return m_db->first<Account>("WHERE agent = ? AND name = ?", {agent, name});
}

Result<std::optional<Supervisor>> Store::supervisorNamed(const QString &name) const
{
    return m_db->first<Supervisor>("WHERE name = ?", {name});
}

Result<> Store::removeSupervisor(qint64 id) const
{
    return transaction([&]() -> Result<> {
        TRY(m_db->run("UPDATE quests SET supervisor = 0 WHERE supervisor = ?", {id}));
        return remove<Supervisor>(id);
    });
}

Result<bool> Store::openVacancy(qint64 supervisor) const
{
    return TRY(m_db->run("UPDATE supervisors SET has_vacancy = 1 WHERE id = ? AND most_active > 0",
                         {supervisor}))
           > 0;
}

Result<bool> Store::takeSeatTurn(const QString &day, int cap) const
{
    if (cap <= 0)
        return false;
    return TRY(m_db->run(
               "INSERT INTO seat_turns VALUES (?, 1) ON CONFLICT DO UPDATE SET taken = taken + 1 WHERE taken < ?",
               {day, cap}))
           > 0;
}

} // namespace sq
