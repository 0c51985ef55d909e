#pragma once

#include "transcript/sessionfile.h"

#include <QHash>

#include <mutex>

/// A rollout is `sessions/YYYY/MM/DD/rollout-<time>-<thread>[_<part>].jsonl` in Codex's folder.
/// Archiving moves it to `archived_sessions/`, and compression adds `.zst` to its name.
namespace sq::codex {

QStringList rolloutsIn(const QString &configFolder);
/// Where it has been archived, restored, compressed or unpacked to, or an empty string.
QString movedRollout(const QString &path);
/// The thread's latest part, if that is later than `path` or `path` has gone.
QString latestPart(const QString &path, const QString &thread, const QString &configFolder);
bool isArchived(const QString &thread, const QString &configFolder);
QString baseRollout(const SessionFile &file);
/// The thread's earlier parts, and the rollouts of its sub-agents and of theirs.
QStringList relatedRollouts(const SessionFile &file);

/// The names of threads. One file has them all, so it is read again only when it has changed.
class ThreadNames
{
public:
    QString of(const QString &rollout, const QString &thread);

private:
    struct Index
    {
        Stamp stamp;
        QHash<QString, QString> names;
    };

    std::mutex m_mutex;
    QHash<QString, Index> m_indexes;
};

} // namespace sq::codex
