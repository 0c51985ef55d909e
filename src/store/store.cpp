#include "store/store.h"

#include "store/database.h"

namespace sq {

Result<Store> Store::open(const QString &path, int busyMilliseconds)
{
    Store store;
    store.m_db = TRY(Database::open(path, busyMilliseconds));
    return store;
}

qint64 Store::newestFormat()
{
    return Database::newestFormat();
}

Result<> Store::transaction(const std::function<Result<>()> &work) const
{
    return m_db->transaction(work);
}

Result<qint64> Store::dataVersion() const
{
    return m_db->number("PRAGMA data_version");
}

Result<bool> Store::isOutgrown() const
{
    return TRY(m_db->number("PRAGMA user_version")) > newestFormat();
}

Result<> Store::checkSound() const
{
    QSqlQuery check = TRY(m_db->query("PRAGMA quick_check"));
    return check.next() && check.value(0) == "ok" ? Result<>() : fail(m_db->describeDamage());
}

template <typename Record>
Result<std::optional<Record>> Store::find(qint64 id) const
{
    return m_db->first<Record>("WHERE id = ?", {id});
}

template <typename Record>
Result<QList<Record>> Store::all() const
{
    return m_db->select<Record>("ORDER BY id");
}

template <typename Record>
Result<> Store::save(Record &record) const
{
    Database::Changes fields;
    record.columns([&](const char *name, const auto &field) { fields.append({name, field}); });
    Database::Changes defaults;
    if constexpr (HasDelivery<Record>)
        defaults = {{"delivery", "none"}, {"hold", "none"}};
    record.id = TRY(m_db->save(Record::table, record.id, fields, defaults));
    return {};
}

template <typename Record>
Result<> Store::updateFields(Record &record, const QList<const void *> &fields) const
{
    Database::Changes changes;
    record.columns([&](const char *name, const auto &field) {
        if (fields.contains(&field))
            changes.append({name, field});
    });
    return m_db->update(Record::table, record.id, changes);
}

template <typename Record>
Result<> Store::remove(qint64 id) const
{
    return withoutValue(m_db->run(QString("DELETE FROM %1 WHERE id = ?").arg(Record::table), {id}));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define STORES(Record)                                                                             \
    template Result<std::optional<Record>> Store::find(qint64) const;                              \
    template Result<QList<Record>> Store::all() const;                                             \
    template Result<> Store::save(Record &) const;                                                 \
    template Result<> Store::updateFields(Record &, const QList<const void *> &) const;            \
    template Result<> Store::remove<Record>(qint64) const
// NOLINTEND(bugprone-macro-parentheses)

STORES(Account);
STORES(Brief);
STORES(Crossing);
STORES(Cycle);
STORES(Dispatch);
STORES(Glance);
STORES(Handoff);
STORES(Host);
STORES(JournalEntry);
STORES(KeptEnvironment);
STORES(LogEntry);
STORES(Project);
STORES(ProjectSettings);
STORES(PullRequest);
STORES(Quest);
STORES(Retired);
STORES(ReviewComment);
STORES(Session);
STORES(SetUp);
STORES(StoredMeter);
STORES(Supervisor);
STORES(Workspace);

} // namespace sq
