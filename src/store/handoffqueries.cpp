#include "store/database.h"
#include "store/store.h"

namespace sq {
namespace {

/// Whether a handoff leaves out the later part of its session. See Carry::cutAt.
const char *const isCut = R"((instr(carry, '"cut_at":') > 0))";

} // namespace

Result<QList<Handoff>> Store::handoffsOf(qint64 quest, bool withNotes) const
{
    return m_db->select<Handoff>(
        "WHERE NOT pruned AND (? OR kind != 'note') AND ? IN (0, source, target) ORDER BY id",
        {withNotes, quest});
}

Result<QList<Handoff>> Store::newestHandoffsOf(qint64 quest, int limit) const
{
    return m_db->select<Handoff>(
        "WHERE (source = ? OR target = ?) AND NOT pruned ORDER BY kind = 'note', id DESC LIMIT ?",
        {quest, quest, limit});
}

Result<QList<Handoff>> Store::handoffsOfProject(qint64 project) const
{
    return m_db->select<Handoff>("WHERE project = ?", {project});
}

Result<qint64> Store::newestHandoffId() const
{
    return m_db->number("SELECT max(id) FROM handoffs");
}

Result<std::optional<Handoff>> Store::newestHandover(qint64 project) const
{
    return m_db->first<Handoff>("WHERE project = ? AND kind = 'written' ORDER BY created DESC",
                                {project});
}

Result<bool> Store::hasHandoffAt(const QString &file) const
{
    return m_db->exists("handoffs WHERE file = ? AND NOT pruned", {m_db->paths().relative(file)});
}

Result<QList<Handoff>> Store::handoffsBeside(const Handoff &note) const
{
    return m_db->select<Handoff>(
        QString(
            "WHERE source = ? AND session = ? AND turns = ? AND spent = ? AND kind != 'note' AND NOT pruned AND NOT %1 ORDER BY id DESC")
            .arg(isCut),
        {note.source, note.session, note.turns, note.spent});
}

Result<QList<Handoff>> Store::dueCompletions() const
{
    return m_db->select<Handoff>(
        "WHERE completes_source AND (delivery IN ('stored', 'confirmed') OR id IN "
        "(SELECT id FROM crossings WHERE outgoing AND stage IN ('stored', 'offered', 'confirmed', 'entered')))");
}

Result<QList<Handoff>> Store::prunable(qint64 id) const
{
    const char *const notNeeded = R"(NOT pruned AND kind != 'written'
    AND NOT (delivery IN ('stored', 'held', 'typed') AND target IN (SELECT id FROM quests WHERE state != 'archived'))
    AND NOT (kind = 'note' AND source IN (SELECT id FROM quests WHERE state != 'archived')
        AND session = (SELECT max(session) FROM handoffs newest WHERE newest.source = handoffs.source AND newest.kind = 'note' AND NOT newest.pruned)))";
    return m_db->select<Handoff>(
        QString(id == 0 ? "WHERE id > ? AND " : "WHERE id = ? AND ") + notNeeded, {id});
}

Result<std::optional<Handoff>> Store::noteOf(qint64 session) const
{
    return m_db->first<Handoff>("WHERE session = ? AND kind = 'note'", {session});
}

Result<QList<Handoff>> Store::notesInQuestOf(const Session &session) const
{
    return m_db->select<Handoff>(
        "WHERE kind = 'note' AND NOT pruned AND session != ? AND source = ? ORDER BY session DESC LIMIT 10",
        {session.id, session.quest});
}

Result<QList<Handoff>> Store::notesInProjectOf(const Session &session) const
{
    return m_db->select<Handoff>(
        "WHERE kind = 'note' AND NOT pruned AND session != ? AND project = ? "
        "ORDER BY (SELECT last_work FROM sessions WHERE id = handoffs.session) DESC, session DESC LIMIT 10",
        {session.id, session.project});
}

Result<QList<Handoff>> Store::furthestOfEachSession(qint64 quest, qint64 until,
                                                    qint64 sentSession) const
{
    const char *const furthest = R"(WHERE id IN (SELECT id FROM (
        SELECT id, session, row_number() OVER (PARTITION BY session ORDER BY %1, turns DESC, spent DESC, id DESC) AS age
        FROM handoffs WHERE (source = ? OR target = ?) AND id <= ? AND NOT (kind = 'note' AND session = ?)
        AND NOT (source = ? AND %1))
        WHERE session = 0 OR age = 1))";
    return m_db->select<Handoff>(QString(furthest).arg(isCut),
                                 {quest, quest, until, sentSession, quest});
}

Result<QList<Handoff>> Store::lateNotes(qint64 quest, qint64 after, qint64 beforeSession) const
{
    return m_db->select<Handoff>("WHERE source = ? AND kind = 'note' AND id > ? AND session < ?",
                                 {quest, after, beforeSession});
}

Result<qint64> Store::firstHandoffAfter(qint64 quest, qint64 time) const
{
    return m_db->number(
        "SELECT min(id) FROM handoffs WHERE (source = ? OR target = ?) AND kind != 'note' AND created > ?",
        {quest, quest, time});
}

Result<QList<Ancestry>> Store::sendersTo(qint64 quest) const
{
    QList<Ancestry> senders;
    QSqlQuery rows = TRY(m_db->query(
        "SELECT DISTINCT h.source, coalesce(q.title, h.source_title), q.id FROM handoffs h LEFT JOIN quests q "
        "ON q.id = h.source WHERE h.target = ? AND h.source != h.target",
        {quest}));
    while (rows.next())
        senders << Ancestry{rows.value(0).toLongLong(), !rows.isNull(2), rows.value(1).toString(),
                            quest};
    return senders;
}

} // namespace sq
