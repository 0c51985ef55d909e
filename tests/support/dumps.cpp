#include "support/dumps.h"

#include "support/sandbox.h"

#include <QDir>
#include <QSqlError>
#include <QSqlQuery>
#include <QUuid>

namespace sq::test {

AgentDatabase::AgentDatabase(const QString &path)
    : m_connection(QSqlDatabase::addDatabase("QSQLITE", QUuid::createUuid().toString()))
{
    m_connection.setDatabaseName(path);
    if (!QDir().mkpath(QFileInfo(path).path()) || !m_connection.open())
        qFatal("Cannot open %s", qPrintable(path));
}

AgentDatabase::~AgentDatabase()
{
    const QString name = m_connection.connectionName();
    m_connection = {};
    QSqlDatabase::removeDatabase(name);
}

void AgentDatabase::run(const QString &statement, const QVariantList &values) const
{
    QSqlQuery query(m_connection);
    query.prepare(statement);
    for (const QVariant &value : values)
        query.addBindValue(value);
    if (!query.exec())
        qFatal("%s: %s", qPrintable(statement.left(200)), qPrintable(query.lastError().text()));
}

void loadDump(const QString &dump, const QString &database)
{
    const AgentDatabase loaded(database);
    for (const QString &statement : textOf(dump).split(";\n", Qt::SkipEmptyParts))
        loaded.run(statement);
}

} // namespace sq::test
