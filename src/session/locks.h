#pragma once

#include "base/installation.h"
#include "base/platform.h"

namespace sq {

/// The sole right, across processes, to start, stop, reconcile or type into a quest's terminal.
class QuestLock
{
public:
    static Result<QuestLock> take(const Installation &installation, qint64 quest,
                                  int milliseconds = 30'000);
    qint64 quest() const { return m_quest; }

private:
    QuestLock(qint64 quest, platform::FileLock lock) : m_quest(quest), m_lock(std::move(lock)) {}

    qint64 m_quest;
    platform::FileLock m_lock;
};

/// Held by the one watcher, whatever its version.
QString watcherLockFile(const Home &home);
/// Held too by a watcher of this format, if that is 2 or later.
QString watcherLockFile(const Home &home, qint64 format);
/// Whether one of this format or a later one runs.
bool hasWatcher(const Home &home);
/// Starts `sidequest-cli watch`, unless one runs or it could not see the sessions.
void ensureWatcher(const Installation &installation);

} // namespace sq
