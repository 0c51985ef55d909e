#include "store/database.h"

#include "base/files.h"
#include "base/logging.h"
#include "base/platform.h"

#include <QDir>
#include <QSqlError>
#include <QUuid>

namespace sq {
namespace {

QString migration(qint64 version)
{
    return QString(":/sql/%1.sql").arg(version);
}

} // namespace

qint64 Database::newestFormat()
{
    return QDir(":/sql").count();
}

Database::Database(const QString &path)
    : m_connection(QSqlDatabase::addDatabase("QSQLITE", QUuid::createUuid().toString()))
{
    m_connection.setDatabaseName(path);
}

Database::~Database()
{
    const QString name = m_connection.connectionName();
    m_connection = {};
    QSqlDatabase::removeDatabase(name);
}

Result<std::unique_ptr<Database>> Database::open(const QString &path, int busyMilliseconds)
{
    // SQLite gives its side files the mode of the main one.
    if (QFile file(path); !file.exists())
        std::ignore =
            file.open(QFile::WriteOnly | QFile::NewOnly, QFile::ReadOwner | QFile::WriteOwner);
    std::unique_ptr<Database> database(new Database(path));
    QSqlDatabase &connection = database->m_connection;
    connection.setConnectOptions(QString("QSQLITE_BUSY_TIMEOUT=%1").arg(busyMilliseconds));
    if (!connection.open())
        return fail(
            Tr::tr("Could not open the database %1: %2.").arg(path, connection.lastError().text()));
    if (TRY(database->number("PRAGMA user_version")) > newestFormat())
        return fail(
            Tr::tr("%1 was written by a newer version of Sidequest. Update Sidequest to open it.")
                .arg(path));
    if (TRY(database->format()) < newestFormat()) {
        // The switch to WAL does not wait for other processes by itself. Even a hook waits for a
        // backup that another process is taking.
        const auto lock =
            TRY(platform::FileLock::take(path + ".lock", std::max(busyMilliseconds, 3000)));
        TRY(database->migrate());
    }
    TRY(database->run("PRAGMA foreign_keys = ON"));
    TRY(database->run("PRAGMA synchronous = NORMAL"));
    return database;
}

/// The last migration that the file has had. `user_version` is the oldest format whose programs can
/// still use it, which an additive migration leaves as it is.
Result<qint64> Database::format()
{
    const bool isRecorded = TRY(exists("sqlite_master WHERE name = 'format'"));
    return number(isRecorded ? "SELECT number FROM format" : "PRAGMA user_version");
}

Result<> Database::migrate()
{
    const qint64 found = TRY(format());
    if (found >= newestFormat())
        return {};
    TRY(run("PRAGMA journal_mode = WAL"));
    if (found > 0) {
        const QString backup = QString("%1.v%2.backup").arg(m_connection.databaseName()).arg(found);
        qCInfo(lcStore) << "migrating from format" << found << "with the backup" << backup;
        TRY(writeFile(backup, {}));
        TRY(run("VACUUM INTO ?", {backup}));
    }
    return transaction([&]() -> Result<> {
        for (qint64 version = TRY(format()) + 1; version <= newestFormat(); ++version) {
            const QString script = TRY(readText(migration(version)));
            for (const QString &statement : script.split(";\n", Qt::SkipEmptyParts))
                TRY(run(statement));
            if (!script.startsWith("-- Additive"))
                TRY(run(QString("PRAGMA user_version = %1").arg(version)));
        }
        return withoutValue(run("UPDATE format SET number = ?", {newestFormat()}));
    });
}

Result<QSqlQuery> Database::query(const QString &sql, const Values &values)
{
    QSqlQuery query(m_connection);
    query.setForwardOnly(true);
    if (query.prepare(sql)) {
        for (const Value &value : values)
            query.addBindValue(value.stored);
        if (query.exec())
            return query;
    }
    constexpr int sqliteBusy = 5;
    const QSqlError error = query.lastError();
    const bool isLocked = (error.nativeErrorCode().toInt() & 0xff) == sqliteBusy;
    return fail(Tr::tr("Could not use the database %1: %2.")
                    .arg(m_connection.databaseName(), error.databaseText()),
                isLocked ? Error::Kind::Busy : Error::Kind::Failed);
}

Result<int> Database::run(const QString &sql, const Values &values)
{
    return TRY(query(sql, values)).numRowsAffected();
}

Result<qint64> Database::number(const QString &sql, const Values &values)
{
    QSqlQuery rows = TRY(query(sql, values));
    return rows.next() ? rows.value(0).toLongLong() : 0;
}

Result<bool> Database::exists(const QString &from, const Values &values)
{
    return TRY(number("SELECT EXISTS (SELECT 1 FROM " + from + ')', values)) != 0;
}

Result<qint64> Database::save(const char *table, qint64 id, const Changes &all,
                              const Changes &defaults)
{
    QStringList names;
    Values values{id};
    for (const auto &[name, value] : all + defaults) {
        names << name;
        values.push_back(value);
    }
    const QStringList changed = names.first(all.size());
    const QSqlQuery done = TRY(query(
        QString(
            "INSERT INTO %1 (id, %2) VALUES (NULLIF(?, 0)%3) ON CONFLICT (id) DO UPDATE SET (%4) = (excluded.%5)")
            .arg(table, names.join(", "), QString(", ?").repeated(names.size()), changed.join(", "),
                 changed.join(", excluded.")),
        values));
    return id != 0 ? id : done.lastInsertId().toLongLong();
}

Result<> Database::update(const char *table, qint64 id, const Changes &changes)
{
    QStringList assignments;
    Values values;
    for (const auto &[name, value] : changes) {
        assignments << QString(name) + " = ?";
        values.push_back(value);
    }
    values.emplace_back(id);
    TRY(run(QString("UPDATE %1 SET %2 WHERE id = ?").arg(table, assignments.join(", ")), values));
    return {};
}

Result<> Database::transaction(const std::function<Result<>()> &work)
{
    if (m_inTransaction)
        return work();
    TRY(run("BEGIN IMMEDIATE"));
    m_inTransaction = true;
    Result<> result = work();
    m_inTransaction = false;
    if (result) {
        if (const Result<int> committed = run("COMMIT"); !committed)
            result = std::unexpected(committed.error());
    }
    if (!result)
        std::ignore = run("ROLLBACK");
    return result;
}

} // namespace sq
