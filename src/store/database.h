#pragma once

#include "store/columns.h"

#include "base/result.h"

#include <QSqlDatabase>
#include <QSqlQuery>

namespace sq {

/// One connection, for the thread that opened it. A record is a struct with an `id`, a `table`
/// and `columns()`. Values are always bound, never written into the SQL.
class Database
{
public:
    using Changes = QList<std::pair<const char *, Value>>;

    /// Migrates an older file, after a backup, and refuses a newer one.
    static Result<std::unique_ptr<Database>> open(const QString &path, int busyMilliseconds);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    Result<QSqlQuery> query(const QString &sql, const Values &values = {});
    /// Returns how many rows changed.
    Result<int> run(const QString &sql, const Values &values = {});
    /// The first column of the first row, or 0.
    Result<qint64> number(const QString &sql, const Values &values = {});

    /// `clause` is what follows the table's name.
    template <typename Record>
    Result<QList<Record>> select(const QString &clause = {}, const Values &values = {})
    {
        const QString sql =
            QString("SELECT id, %1 FROM %2 ").arg(columnNames<Record>().join(", "), Record::table);
        QList<Record> records;
        for (QSqlQuery rows = TRY(query(sql + clause, values)); rows.next();) {
            Record &record = records.emplace_back();
            record.id = rows.value(0).toLongLong();
            int index = 0;
            record.columns(
                [&](const char *, auto &field) { readValue(rows.value(++index), field); });
        }
        return records;
    }

    template <typename Record>
    Result<std::optional<Record>> first(const QString &clause, const Values &values = {})
    {
        const QList<Record> records = TRY(select<Record>(clause + " LIMIT 1", values));
        return records.isEmpty() ? std::nullopt : std::optional(records.first());
    }

    template <typename Record>
    Result<Record> get(qint64 id)
    {
        if (std::optional<Record> record = TRY(first<Record>("WHERE id = ?", {id})))
            return *record;
        return fail(Record::missing().arg(id), Error::Kind::NotFound);
    }

    /// Writes every column, as a new row if no row has the id. Fills in an id of 0.
    template <typename Record>
    Result<> save(Record &record)
    {
        Changes all;
        record.columns([&](const char *name, const auto &field) { all.append({name, field}); });
        record.id = TRY(save(Record::table, record.id, all));
        return {};
    }

    /// Writes only these columns, and so leaves what other processes changed meanwhile.
    template <typename Record>
    Result<> update(qint64 id, const Changes &changes)
    {
        return update(Record::table, id, changes);
    }

    template <typename Record>
    Result<> remove(qint64 id)
    {
        TRY(run(QString("DELETE FROM %1 WHERE id = ?").arg(Record::table), {id}));
        return {};
    }

    /// All of `work` or none of it. One inside another joins the outer one.
    Result<> transaction(const std::function<Result<>()> &work);
    /// Changes whenever another connection commits.
    Result<qint64> dataVersion() { return number("PRAGMA data_version"); }

private:
    explicit Database(const QString &path);
    Result<qint64> save(const char *table, qint64 id, const Changes &all);
    Result<> update(const char *table, qint64 id, const Changes &changes);
    Result<> migrate();

    template <typename Record>
    static QStringList columnNames()
    {
        QStringList names;
        Record().columns([&](const char *name, const auto &) { names << name; });
        return names;
    }

    QSqlDatabase m_connection;
    bool m_inTransaction = false;
};

} // namespace sq
