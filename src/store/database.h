#pragma once

#include "store/columns.h"
#include "store/homepaths.h"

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

    /// Migrates an older file, after a backup, and refuses one that only a newer version can use,
    /// and one that has been emptied.
    static Result<std::unique_ptr<Database>> open(const QString &path, int busyMilliseconds);
    /// Only connects, to a file that is not the main one. `home` is what its paths are relative to.
    static Result<std::unique_ptr<Database>> connect(const QString &path, const QString &home,
                                                     int busyMilliseconds);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    static qint64 newestFormat();
    /// Records are converted without asking; a path in a query's own values is not.
    const HomePaths &paths() const { return m_paths; }
    /// That it is damaged, and the way out.
    QString describeDamage() const;

    /// Whether a query has failed for what the file holds, and not for a lock or the disk.
    bool hasMisread() const { return m_hasMisread; }

    /// For a statement that runs many times.
    Result<QSqlQuery> prepare(const QString &sql);
    Result<> execute(QSqlQuery &prepared, const Values &values);
    Result<QSqlQuery> query(const QString &sql, const Values &values = {});
    /// Returns how many rows changed.
    Result<int> run(const QString &sql, const Values &values = {});
    /// The first column of the first row, or 0.
    Result<qint64> number(const QString &sql, const Values &values = {});

    /// After the last row, as a damaged page ends the rows early.
    Result<> check(const QSqlQuery &query);

    Result<bool> exists(const QString &from, const Values &values = {});

    /// `clause` is what follows the table's name.
    template <typename Record>
    Result<QList<Record>> select(const QString &clause = {}, const Values &values = {})
    {
        const QStringList names = columnNames<Record>();
        std::vector<HomePaths::Kind> kinds;
        std::ranges::transform(names, std::back_inserter(kinds), HomePaths::kindOf);
        const QString sql = QString("SELECT id, %1 FROM %2 ").arg(names.join(", "), Record::table);
        QList<Record> records;
        QSqlQuery rows = TRY(query(sql + clause, values));
        while (rows.next()) {
            Record &record = records.emplace_back();
            record.id = rows.value(0).toLongLong();
            int index = 0;
            record.columns([&](const char *, auto &field) {
                const HomePaths::Kind kind = kinds[index++];
                readValue(kind == HomePaths::Kind::Other ? rows.value(index)
                                                         : m_paths.loaded(kind, rows.value(index)),
                          field);
            });
            if constexpr (HasDelivery<Record>) {
                record.delivery =
                    deliveryOf(rows.value(index + 1).toString(), rows.value(index + 2).toString());
                readValue(rows.value(index + 2), record.hold);
            }
        }
        TRY(check(rows));
        return records;
    }

    template <typename Record>
    Result<std::optional<Record>> first(const QString &clause, const Values &values = {})
    {
        const QList<Record> records = TRY(select<Record>(clause + " LIMIT 1", values));
        return records.isEmpty() ? std::nullopt : std::optional(records.first());
    }

    /// Writes a new row if none has the id, and returns its id. `defaults` go only into a new one.
    Result<qint64> save(const char *table, qint64 id, const Changes &all,
                        const Changes &defaults = {});
    Result<> update(const char *table, qint64 id, const Changes &changes);

    /// All of `work` or none of it. One inside another joins the outer one.
    Result<> transaction(const std::function<Result<>()> &work);

private:
    Database(const QString &path, const QString &home);
    Result<qint64> format();
    Result<> migrate();
    Value stored(const char *column, Value value) const;

    template <typename Record>
    static QStringList columnNames()
    {
        QStringList names;
        Record().columns([&](const char *name, const auto &) { names << name; });
        if constexpr (HasDelivery<Record>)
            names << "delivery" << "hold";
        return names;
    }

    QSqlDatabase m_connection;
    HomePaths m_paths;
    bool m_inTransaction = false;
    bool m_hasMisread = false;
};

} // namespace sq
