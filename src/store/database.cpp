#include "store/database.h"

#include "base/files.h"
#include "base/logging.h"
#include "base/platform.h"
#include "store/idmarks.h"

#include <QDir>
#include <QSqlError>
#include <QStorageInfo>
#include <QUuid>

namespace sq {
namespace {

QString migration(qint64 version)
{
    return QString(":/sql/%1.sql").arg(version);
}

/// Whether a database has been used in the folder.
bool showsUse(const QDir &home)
{
    return !home.entryList({"ids", "handoffs", "journal", "worktrees", "attachments", "*.backup"})
                .isEmpty();
}

} // namespace

qint64 Database::newestFormat()
{
    return QDir(":/sql").count();
}

Database::Database(const QString &path, const QString &home)
    : m_connection(QSqlDatabase::addDatabase("QSQLITE", QUuid::createUuid().toString())),
      m_paths(home)
{
    m_connection.setDatabaseName(path);
}

Database::~Database()
{
    const QString name = m_connection.connectionName();
    m_connection = {};
    QSqlDatabase::removeDatabase(name);
}

Result<std::unique_ptr<Database>> Database::connect(const QString &path, const QString &home,
                                                    int busyMilliseconds)
{
    std::unique_ptr<Database> database(new Database(path, home));
    QSqlDatabase &connection = database->m_connection;
    connection.setConnectOptions(QString("QSQLITE_BUSY_TIMEOUT=%1").arg(busyMilliseconds));
    if (!connection.open())
        return fail(
            Tr::tr("Could not open the database %1: %2. Check that you may read and write it.")
                .arg(path, connection.lastError().databaseText()));
    return database;
}

Result<std::unique_ptr<Database>> Database::open(const QString &path, int busyMilliseconds)
{
    // The switch to WAL does not wait for other processes by itself. Even a hook waits for a backup
    // that another process is taking.
    std::optional<platform::FileLock> lock;
    const auto takeLock = [&]() -> Result<> {
        if (!lock)
            lock.emplace(
                TRY(platform::FileLock::take(path + ".lock", std::max(busyMilliseconds, 3000))));
        return {};
    };
    if (QFile file(path); file.size() == 0) {
        TRY(takeLock());
        // SQLite gives its side files the mode of the main one.
        const bool isNew =
            file.open(QFile::WriteOnly | QFile::NewOnly, QFile::ReadOwner | QFile::WriteOwner);
        if (!isNew && QFileInfo(path).isFile() && file.size() == 0
            && showsUse(QFileInfo(path).dir()))
            return fail(
                Tr::tr(
                    "The database %1 is empty, though its folder has been in use. Put a backup in its place, or delete it to start afresh; handoffs, journals and worktrees stay.")
                    .arg(path));
    }
    std::unique_ptr<Database> database =
        TRY(connect(path, QFileInfo(path).path(), busyMilliseconds));
    if (TRY(database->number("PRAGMA user_version")) > newestFormat())
        return fail(
            Tr::tr("%1 was written by a newer version of Sidequest. Update Sidequest to open it.")
                .arg(path));
    // A backup is not in WAL mode.
    if (TRY(database->format()) < newestFormat()
        || !TRY(database->exists("pragma_journal_mode WHERE journal_mode = 'wal'"))) {
        TRY(takeLock());
        QFile::setPermissions(path,
                              QFile::permissions(path) & (QFile::ReadOwner | QFile::WriteOwner));
        TRY(database->run("PRAGMA journal_mode = WAL"));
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

Result<QSqlQuery> Database::prepare(const QString &sql)
{
    QSqlQuery query(m_connection);
    query.setForwardOnly(true);
    query.prepare(sql);
    TRY(check(query));
    return query;
}

Result<> Database::execute(QSqlQuery &prepared, const Values &values)
{
    for (const Value &value : values)
        prepared.addBindValue(value.stored);
    prepared.exec();
    return check(prepared);
}

Result<QSqlQuery> Database::query(const QString &sql, const Values &values)
{
    QSqlQuery query = TRY(prepare(sql));
    TRY(execute(query, values));
    return query;
}

QString Database::describeDamage() const
{
    return Tr::
        tr("The database %1 is damaged. Move it away, with any files of that name that end in -wal and -shm. Then put a backup in its place, or start afresh; handoffs, journals and worktrees stay.")
            .arg(m_connection.databaseName());
}

Result<> Database::check(const QSqlQuery &query)
{
    enum : uint8_t {
        Generic = 1,
        Busy = 5,
        InputOutput = 10,
        Corrupt = 11,
        Full = 13,
        CannotOpen = 14,
        Constraint = 19,
        NotADatabase = 26
    };
    const QSqlError error = query.lastError();
    if (!error.isValid())
        return {};
    const QString path = m_connection.databaseName();
    const int code = error.nativeErrorCode().toInt() & 0xff;
    m_hasMisread = m_hasMisread || code == Generic || code == Corrupt || code == Constraint
                   || code == NotADatabase;
    if (code == Corrupt || code == NotADatabase)
        return fail(describeDamage());
    if (code == Full
        || ((code == InputOutput || code == CannotOpen)
            && QStorageInfo(path).bytesAvailable() < megabyte))
        return fail(
            Tr::tr("The disk that holds %1 is full. Free some space, and try again.").arg(path));
    return fail(Tr::tr("Could not use the database %1: %2.").arg(path, error.databaseText()),
                code == Busy ? Error::Kind::Busy : Error::Kind::Failed);
}

Value Database::stored(const char *column, Value value) const
{
    value.stored = m_paths.stored(HomePaths::kindOf(QString(column)), value.stored);
    return value;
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
    if (id == 0 && idmarks::areKeptFor(table)) {
        TRY(transaction([&]() -> Result<> {
            const qint64 highest =
                TRY(number("SELECT seq FROM sqlite_sequence WHERE name = ?", {table}));
            id = TRY(idmarks::next(m_paths.root(), table, highest));
            return withoutValue(save(table, id, all, defaults));
        }));
        return id;
    }
    QStringList names;
    Values values{id};
    for (const auto &[name, value] : all + defaults) {
        names << name;
        values.push_back(stored(name, value));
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
        values.push_back(stored(name, value));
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
