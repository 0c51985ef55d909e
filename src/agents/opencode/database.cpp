#include "agents/opencode/database.h"

#include "agents/opencode/opencode.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QUrl>
#include <QUuid>

namespace sq::opencode {
namespace {

const char *const listing = R"(
    SELECT id, directory, title, time_created, tokens_output > 0,
        (SELECT max(time_created) FROM message WHERE session_id = s.id) AS ended,
        (SELECT substr(json_extract(p.data, '$.text'), 1, 16000)
         FROM message m CROSS JOIN part p ON p.message_id = m.id
         WHERE m.session_id = s.id AND CASE WHEN json_valid(m.data) AND json_valid(p.data)
             THEN json_extract(m.data, '$.role') = 'user' AND json_extract(p.data, '$.type') = 'text'
                 AND json_extract(p.data, '$.synthetic') IS NOT 1 END
         ORDER BY m.time_created, m.id LIMIT 1)
    FROM session s WHERE parent_id IS NULL ORDER BY ended DESC)";

// What is removed is large or changes later, and would move the lines after it.
const char *const parts = R"(
    SELECT message_id, CASE WHEN json_valid(data) THEN json_set(json_remove(data, '$.url', '$.time',
        '$.metadata', '$.state.time', '$.state.attachments', '$.state.metadata.display',
        '$.state.metadata.diagnostics'), '$.id', id) ELSE '{' END,
        CASE WHEN json_valid(data) THEN json_extract(data, '$.type') IN ('text', 'reasoning', 'tool',
            'patch', 'compaction', 'step-start', 'step-finish', 'file', 'agent', 'subtask', 'retry',
            'snapshot') END
    FROM part WHERE session_id = :id ORDER BY id)";

const char *const messages = R"(
    SELECT id, time_created, CASE WHEN json_valid(data) THEN json_set(json_remove(data,
            '$.summary.diffs', '$.summary.title', '$.summary.body', '$.system',
            '$.error.data.responseHeaders'), '$.id', id) END,
        CASE WHEN json_valid(data) THEN json_extract(data, '$.role') IN ('user', 'assistant') END
    FROM message WHERE session_id = :id ORDER BY time_created, id)";

const char *const changes = R"(
    SELECT count(*), total(time_updated % 1000000007), max(time_updated), max(state) FROM (
        SELECT time_updated, title || directory || coalesce(substr(revert, 1, 120), '') AS state
            FROM session WHERE id = :id
        UNION ALL SELECT time_updated, NULL FROM message WHERE session_id = :id
        UNION ALL SELECT time_updated, NULL FROM part WHERE session_id = :id))";

const char *const descendants = R"(
    WITH RECURSIVE below(id) AS (SELECT id FROM session WHERE parent_id = :id
        UNION SELECT session.id FROM session JOIN below ON parent_id = below.id)
    SELECT id FROM below JOIN session USING (id) ORDER BY time_created, id)";

QByteArray lineOf(const QJsonObject &session)
{
    return QJsonDocument(QJsonObject{{"session", session}}).toJson(QJsonDocument::Compact) + '\n';
}

QDateTime timeOf(const QVariant &milliseconds)
{
    return QDateTime::fromMSecsSinceEpoch(milliseconds.toLongLong()).toUTC();
}

/// Even a reader of a database in WAL mode makes the log's files if they are missing. Without them
/// nothing has it open, and so it is read as it lies.
Result<QString> addressOf(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return fail(Tr::tr("The database %1 cannot be read: %2").arg(path, file.errorString()));
    constexpr qsizetype modeByte = 18;
    const QString real = QFileInfo(path).canonicalFilePath();
    const bool isAtRest =
        file.read(modeByte + 1).mid(modeByte) == "\2" && !QFileInfo::exists(real + "-wal");
    return "file:" + QString::fromLatin1(QUrl::toPercentEncoding(real, "/"))
           + (isAtRest ? "?immutable=1" : "?mode=ro");
}

} // namespace

StoreReader::StoreReader(const QString &path)
    : m_path(path), m_connection(std::make_unique<QSqlDatabase>(
                        QSqlDatabase::addDatabase("QSQLITE", QUuid::createUuid().toString())))
{
}

StoreReader::~StoreReader()
{
    const QString name = m_connection->connectionName();
    m_connection.reset();
    QSqlDatabase::removeDatabase(name);
}

Result<std::unique_ptr<StoreReader>> StoreReader::open(const QString &path)
{
    const QString address = TRY(addressOf(path));
    std::unique_ptr<StoreReader> reader(new StoreReader(path));
    QSqlDatabase &connection = *reader->m_connection;
    connection.setDatabaseName(address);
    connection.setConnectOptions("QSQLITE_OPEN_READONLY;QSQLITE_OPEN_URI;QSQLITE_BUSY_TIMEOUT=500");
    if (!connection.open() || !connection.transaction())
        return fail(Tr::tr("The database %1 cannot be read: %2")
                        .arg(path, connection.lastError().databaseText()));
    return reader;
}

QString StoreReader::unknownForm() const
{
    return Tr::
        tr("%1 is not in the form in which Sidequest knows OpenCode's database. If OpenCode is newer, update Sidequest, or name a file that “opencode export” has written.")
            .arg(m_path);
}

Result<> StoreReader::each(const QString &sql, const QString &id,
                           const std::function<void(const QSqlQuery &)> &take) const
{
    QSqlQuery rows(*m_connection);
    rows.setForwardOnly(true);
    if (rows.prepare(sql)) {
        if (sql.contains(":id"))
            rows.bindValue(":id", id);
        for (bool hasRun = rows.exec(); hasRun && rows.next();)
            take(rows);
    }
    const QSqlError error = rows.lastError();
    if (!error.isValid())
        return {};
    if (error.databaseText().contains("locked"))
        return fail(Tr::tr("OpenCode's database %1 is locked by another program. Try again later.")
                        .arg(m_path),
                    Error::Kind::Busy);
    if (error.databaseText().startsWith("no such"))
        return fail(unknownForm());
    return fail(Tr::tr("The database %1 cannot be read: %2").arg(m_path, error.databaseText()));
}

Result<QList<SessionFile>> StoreReader::sessions() const
{
    QList<SessionFile> found;
    bool hasWorkElsewhere = false;
    TRY(each(listing, {}, [&](const QSqlQuery &row) {
        const QString prompt = row.value(6).toString();
        hasWorkElsewhere = hasWorkElsewhere || (row.value(4).toBool() && row.isNull(6));
        if (row.isNull(6))
            return;
        found << SessionFile{.path = transcriptPath(m_path, row.value(0).toString()),
                             .id = row.value(0).toString(),
                             .directory = row.value(1).toString(),
                             .title = ownTitle(row.value(2).toString()),
                             .openingPrompts = {{prompt}},
                             .hasMessages = true,
                             .started = timeOf(row.value(3)),
                             .ended = timeOf(row.value(5))};
    }));
    if (found.isEmpty() && hasWorkElsewhere)
        return fail(unknownForm());
    return found;
}

Result<Outline> StoreReader::outline(const QString &id) const
{
    Outline outline;
    TRY(each(changes, id, [&](const QSqlQuery &row) {
        outline.lastChange = row.value(2).toLongLong();
        if (!row.isNull(3))
            outline.version = QString("%1 %2 %3")
                                  .arg(row.value(0).toLongLong())
                                  .arg(row.value(1).toLongLong())
                                  .arg(row.value(3).toString());
    }));
    TRY(each(descendants, id,
             [&](const QSqlQuery &row) { outline.subAgents << row.value(0).toString(); }));
    outline.subAgents.removeAll(id);
    return outline;
}

Result<QHash<QString, QByteArray>> StoreReader::partsOf(const QString &id) const
{
    QHash<QString, QByteArray> byMessage;
    QSet<QString> understood;
    TRY(each(parts, id, [&](const QSqlQuery &row) {
        if (row.value(2).toBool())
            understood << row.value(0).toString();
        QByteArray &list = byMessage[row.value(0).toString()];
        list += (list.isEmpty() ? "" : ",") + row.value(1).toByteArray();
    }));
    // A message of nothing but unknown parts is left as a damaged line, which readers count.
    for (const auto &[message, list] : byMessage.asKeyValueRange()) {
        if (!understood.contains(message))
            list = "{";
    }
    return byMessage;
}

Result<QByteArray> StoreReader::render(const QString &id) const
{
    QByteArray lines;
    QJsonObject ending;
    qint64 created = 0;
    bool isChild = false;
    bool hasWorked = false;
    TRY(each(
        "SELECT parent_id, directory, time_created, title, revert, tokens_output FROM session WHERE id = :id",
        id, [&](const QSqlQuery &row) {
            isChild = !row.isNull(0);
            created = row.value(2).toLongLong();
            hasWorked = row.value(5).toLongLong() > 0;
            lines = lineOf({{"id", id},
                            {"parentID", row.value(0).toString()},
                            {"directory", row.value(1).toString()},
                            {"time", QJsonObject{{"created", created}}}});
            QJsonObject revert = QJsonDocument::fromJson(row.value(4).toByteArray()).object();
            revert.remove("diff");
            ending = {{"title", row.value(3).toString()}, {"revert", revert}};
        }));

    QHash<QString, QByteArray> byMessage = TRY(partsOf(id));
    bool isKnown = false;
    TRY(each(messages, id, [&](const QSqlQuery &row) {
        isKnown = isKnown || row.value(3).toBool();
        // A row that is not understood is left as a damaged line, which readers count.
        lines += "{\"info\":" + (row.value(3).toBool() ? row.value(2).toByteArray() : "{")
                 + ",\"parts\":[" + byMessage.take(row.value(0).toString()) + ']';
        if (isChild)
            lines += ",\"bySubAgent\":true";
        // A fork starts with copies, which keep their times.
        if (row.value(1).toLongLong() < created)
            lines += ",\"isCopy\":true";
        lines += "}\n";
    }));
    if (hasWorked && !isKnown)
        return fail(unknownForm());
    return lines + lineOf(ending);
}

} // namespace sq::opencode
