#include "store/database.h"

#include "base/files.h"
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

qint64 newestVersion()
{
    return QDir(":/sql").count();
}

} // namespace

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
    if (TRY(database->number("PRAGMA user_version")) != newestVersion()) {
        // The switch to WAL does not wait for other processes by itself.
        const auto lock = TRY(platform::FileLock::take(path + ".lock", busyMilliseconds));
        TRY(database->migrate());
    }
    TRY(database->run("PRAGMA foreign_keys = ON"));
    TRY(database->run("PRAGMA synchronous = NORMAL"));
    return database;
}

Result<> Database::migrate()
{
    const QString path = m_connection.databaseName();
    const qint64 found = TRY(number("PRAGMA user_version"));
    if (found > newestVersion())
        return fail(
            Tr::tr("%1 was written by a newer version of Sidequest. Update Sidequest to open it.")
                .arg(path));
    TRY(run("PRAGMA journal_mode = WAL"));
    if (found > 0 && found < newestVersion()) {
        const QString backup = QString("%1.v%2.backup").arg(path).arg(found);
        TRY(writeFile(backup, {}));
        TRY(run("VACUUM INTO ?", {backup}));
    }
    return transaction([&]() -> Result<> {
        for (qint64 version = TRY(number("PRAGMA user_version")) + 1; version <= newestVersion();
             ++version) {
            for (const QString &statement :
                 TRY(readText(migration(version))).split(";\n", Qt::SkipEmptyParts))
                TRY(run(statement));
            TRY(run(QString("PRAGMA user_version = %1").arg(version)));
        }
        return {};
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
    return fail(Tr::tr("Could not use the database %1: %2.")
                    .arg(m_connection.databaseName(), query.lastError().databaseText()));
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

Result<qint64> Database::save(const char *table, qint64 id, const Changes &all)
{
    QStringList names;
    Values values{id};
    for (const auto &[name, value] : all) {
        names << name;
        values.push_back(value);
    }
    const QString list = names.join(", ");
    const QSqlQuery done = TRY(query(
        QString(
            "INSERT INTO %1 (id, %2) VALUES (NULLIF(?, 0)%3) ON CONFLICT (id) DO UPDATE SET (%2) = (excluded.%4)")
            .arg(table, list, QString(", ?").repeated(names.size()), names.join(", excluded.")),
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
