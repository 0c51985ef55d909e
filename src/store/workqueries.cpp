#include "store/database.h"
#include "store/store.h"

namespace sq {

Result<> Store::changeGlance(qint64 quest, const std::function<void(Glance &)> &change) const
{
    return transaction([&]() -> Result<> {
        if (!TRY(m_db->exists("quests WHERE id = ?", {quest})))
            return {};
        Glance glance = TRY(findOrNew<Glance>(quest));
        change(glance);
        return save(glance);
    });
}

Result<QList<Glance>> Store::glancesWithNotice() const
{
    return m_db->select<Glance>("WHERE notice != ''");
}

Result<QList<SetUp>> Store::runningSetUps() const
{
    return m_db->select<SetUp>("WHERE state = 'running'");
}

Result<QList<ReviewComment>> Store::commentsOf(qint64 quest) const
{
    return m_db->select<ReviewComment>("WHERE quest = ? ORDER BY place, line, id", {quest});
}

Result<std::optional<Quest>> Store::questOnBranch(qint64 project, const QString &branch) const
{
    return m_db->first<Quest>(
        "WHERE project = ? AND type = 'worktree' AND branch = ? AND branch != '' ORDER BY id DESC",
        {project, branch});
}

} // namespace sq
