#include "store/database.h"
#include "store/store.h"

namespace sq {
namespace {

/// For json_each(), so that any number of them take one statement.
QString asJson(const QHash<quint64, qint64> &requests)
{
    QStringList fields;
    for (const auto &[reply, spent] : requests.asKeyValueRange())
        fields << QString("\"%1\":%2").arg(qint64(reply)).arg(spent);
    return '{' + fields.join(',') + '}';
}

} // namespace

Result<QList<Session>> Store::sessionsOf(qint64 quest) const
{
    return m_db->select<Session>("WHERE quest = ? ORDER BY id", {quest});
}

Result<QList<Session>> Store::history(const Quest &quest, bool ofProject, int limit) const
{
    return m_db->select<Session>(
        QString("WHERE %1 = ? AND (transcript != '' OR NOT closed) ORDER BY number DESC LIMIT ?")
            .arg(ofProject ? "project" : "quest"),
        {ofProject ? quest.project : quest.id, limit});
}

Result<QList<Session>> Store::sessionsBeside(const Session &session, int limit) const
{
    return m_db->select<Session>(
        "WHERE project = ? AND id != ? AND (turns > 0 OR imported_size > 0) ORDER BY last_work DESC LIMIT ?",
        {session.project, session.id, limit});
}

Result<QList<Session>> Store::unmeasuredSessions(int limit) const
{
    return m_db->select<Session>(
        "WHERE imported_size > 0 AND transcript NOT IN (SELECT path FROM meters) ORDER BY (SELECT state FROM quests WHERE id = quest) != 'active', id DESC LIMIT ?",
        {limit});
}

Result<QList<SessionOwner>> Store::sessionOwners() const
{
    return m_db->select<SessionOwner>();
}

Result<bool> Store::hasSessionWith(const QString &transcript) const
{
    return m_db->exists("sessions WHERE transcript = ?", {m_db->paths().relative(transcript)});
}

Result<> Store::beginSession(Session &session) const
{
    return transaction([&]() -> Result<> {
        session.number = TRY(get<Project>(session.project)).lastSession + 1;
        TRY(update(Project{.id = session.project, .lastSession = session.number},
                   &Project::lastSession));
        TRY(m_db->run("UPDATE sessions SET closed = 1 WHERE quest = ?", {session.quest}));
        TRY(save(session));
        return update(Quest{.id = session.quest, .session = session.id}, &Quest::session,
                      &Quest::contextPercent);
    });
}

Result<> Store::dropSession(const Session &session) const
{
    TRY(m_db->run(
        "UPDATE projects SET last_session = last_session - 1 WHERE id = ? AND last_session = ?",
        {session.project, session.number}));
    return remove<Session>(session.id);
}

Result<> Store::leaveOpen(qint64 quest, qint64 session) const
{
    return withoutValue(
        m_db->run("UPDATE sessions SET closed = id != ? WHERE quest = ?", {session, quest}));
}

Result<> Store::sumUp(const Session &session, int contextPercent) const
{
    return withoutValue(m_db->run(
        "UPDATE quests SET spent = (SELECT sum(spent) FROM sessions WHERE quest = quests.id), updated = max(updated, ?), "
        "context_percent = iif(session = ?, ?, context_percent) WHERE id = ?",
        {session.lastWork, session.id, contextPercent, session.quest}));
}

Result<bool> Store::claimSweep(const Session &session, qint64 size) const
{
    return TRY(m_db->run(
               "UPDATE sessions SET swept_size = ?, noting_process = 0 WHERE id = ? AND swept_size = ? AND noting_process = ?",
               {size, session.id, session.sweptSize, session.notingProcess}))
           > 0;
}

Result<StoredMeter> Store::meterOf(const QString &transcript) const
{
    return TRY(m_db->first<StoredMeter>("WHERE path = ?", {m_db->paths().relative(transcript)}))
        .value_or(StoredMeter{.path = transcript});
}

Result<QList<StoredMeter>> Store::metersOf(qint64 session) const
{
    return m_db->select<StoredMeter>("WHERE session = ?", {session});
}

Result<> Store::addRequests(const Session &session, const QHash<quint64, qint64> &requests) const
{
    return withoutValue(m_db->run(
        "INSERT INTO requests (quest, reply, session, spent) "
        "SELECT quest, CAST(key AS INTEGER), sessions.id, value FROM sessions, json_each(?) WHERE sessions.id = ? "
        "ON CONFLICT DO UPDATE SET spent = max(spent, excluded.spent) WHERE session = excluded.session",
        {asJson(requests), session.id}));
}

Result<qint64> Store::spentWith(const Session &session,
                                const QHash<quint64, qint64> &requests) const
{
    return m_db->number(
        "SELECT (SELECT total(spent) FROM requests WHERE session = ?) + total(max(0, value - coalesce(spent, 0))) "
        "FROM json_each(?) LEFT JOIN requests ON quest = ? AND reply = CAST(key AS INTEGER) "
        "WHERE session IS NULL OR session = ?",
        {session.id, asJson(requests), session.quest, session.id});
}

Result<> Store::moveTranscript(const Session &session, const QString &transcript) const
{
    const HomePaths &paths = m_db->paths();
    return withoutValue(
        m_db->run("UPDATE sessions SET transcript = ? WHERE id = ? AND transcript = ?",
                  {paths.relative(transcript), session.id, paths.relative(session.transcript)}));
}

} // namespace sq
