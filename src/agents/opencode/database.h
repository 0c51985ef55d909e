#pragma once

#include "transcript/sessionfile.h"

class QSqlDatabase;
class QSqlQuery;

namespace sq::opencode {

/// What can be told of a session without reading its messages.
struct Outline
{
    QString version; ///< Differs once one of its rows has changed. Empty if it does not exist.
    qint64 lastChange = 0;
    QStringList subAgents; ///< Their ids, and those of their own sub-agents.
};

/// One moment of OpenCode's database, read-only. It looks only at sessions, messages and their
/// parts: the same file holds logins. Only one may be open in a process, as closing the file drops
/// the locks of all.
class StoreReader
{
public:
    static Result<std::unique_ptr<StoreReader>> open(const QString &path);
    ~StoreReader();
    Q_DISABLE_COPY_MOVE(StoreReader)

    /// Those of the user's that hold a prompt, newest first, without a format and a size.
    Result<QList<SessionFile>> sessions() const;
    Result<Outline> outline(const QString &id) const;
    /// As a transcript.
    Result<QByteArray> render(const QString &id) const;

private:
    explicit StoreReader(const QString &path);
    Result<> each(const QString &sql, const QString &id,
                  const std::function<void(const QSqlQuery &)> &take) const;
    Result<QHash<QString, QByteArray>> partsOf(const QString &id) const;
    QString unknownForm() const;

    QString m_path;
    std::unique_ptr<QSqlDatabase> m_connection;
};

} // namespace sq::opencode
