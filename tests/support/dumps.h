#pragma once

#include <QSqlDatabase>

namespace sq::test {

/// A connection to an agent's database, to change it as the agent would. It makes the file.
class AgentDatabase
{
public:
    explicit AgentDatabase(const QString &path);
    ~AgentDatabase();
    Q_DISABLE_COPY_MOVE(AgentDatabase)

    /// The test program ends if it fails.
    void run(const QString &statement, const QVariantList &values = {}) const;

private:
    QSqlDatabase m_connection;
};

/// As `sqlite3 DATABASE < DUMP`.
void loadDump(const QString &dump, const QString &database);

} // namespace sq::test
