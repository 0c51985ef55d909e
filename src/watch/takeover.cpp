#include "watch/takeover.h"

#include "base/files.h"
#include "base/logging.h"
#include "session/locks.h"

namespace sq {

Result<platform::FileLock> takeOverWatch(const Context &context)
{
    const QString file = watcherLockFile(context.home);
    Result<platform::FileLock> lock = platform::FileLock::take(file, 100);
    if (!failedAs(lock, Error::Kind::Busy))
        return lock;

    std::vector<QuestLock> quests;
    for (const Quest &quest : TRY(context.store.runningQuests()))
        quests.push_back(TRY(QuestLock::take(context, quest.id)));
    // Killed and not asked: it would take a request to end for a failure of its cycles, and drop
    // them.
    const QList<qint64> watchers = platform::processesWithArgument("watch");
    for (const qint64 holder : platform::processesHolding(resolvedPath(file))) {
        if (!watchers.contains(holder))
            continue;
        qCInfo(lcWatch) << "ending the watcher of an earlier version," << holder;
        platform::kill(holder);
    }
    return platform::FileLock::take(file, 5000);
}

} // namespace sq
