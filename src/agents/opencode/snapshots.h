#pragma once

#include "agents/opencode/database.h"

#include <QCache>
#include <QMutex>

namespace sq::opencode {

/// The latest reading of each session, so that a look at one that has not changed costs little, and
/// the readers of one that is changing agree on its bytes. For any thread.
class Snapshots
{
public:
    /// Brings the reading up to date.
    Result<Stamp> refresh(const QString &path);
    /// For when that fails: the session counts as there, and as it was.
    Stamp lastStamp(const QString &path);
    /// These two are as of the latest refresh().
    Result<QByteArray> lines(const QString &path);
    QStringList subAgents(const QString &path);

    Result<QList<SessionFile>> sessionsOf(const QString &store);

private:
    struct Known
    {
        Stamp stamp{.exists = true};
        Outline outline;
        QString files; ///< The state of the store's files, if any change must show in that.
    };

    Result<Stamp> read(const QString &path, bool needsLines);
    Result<> readSession(const QString &path, bool needsLines, Known &known);
    void keep(const QString &path, const QByteArray &lines);

    QMutex m_mutex;
    QHash<QString, Known> m_known;
    QCache<QString, QByteArray> m_lines{qsizetype(32) * 1024 * 1024};
};

/// The file of a transcript's path, and the id after it. An export has no id.
std::pair<QString, QString> splitPath(const QString &path);

} // namespace sq::opencode
