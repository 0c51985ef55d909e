#pragma once

#include "agents/screen.h"
#include "base/platform.h"
#include "store/context.h"

namespace sq {

/// The sole right, across processes, to start, stop, judge or type into a quest's terminal.
class QuestLock
{
public:
    static Result<QuestLock> take(const Context &context, qint64 quest, int milliseconds = 30'000);
    qint64 quest() const { return m_quest; }

private:
    QuestLock(qint64 quest, platform::FileLock lock) : m_quest(quest), m_lock(std::move(lock)) {}

    qint64 m_quest;
    platform::FileLock m_lock;
};

struct Observation
{
    Activity activity = Activity::Stopped;
    Hold hold = Hold::None; ///< None when the agent is ready, with an empty input.
    std::optional<InputBox> input;

    bool isRunning() const { return activity != Activity::Stopped; }
};

/// Looks at the quest's terminal and brings the database up to date with it.
Result<Observation> observe(const Context &context, const QuestLock &lock);
/// The quest as it is now, or as it was last seen if somebody else is busy with it.
Result<Quest> liveQuest(const Context &context, qint64 quest);
/// Does that for every quest that runs or is recorded as running.
Result<> observeAll(const Context &context);

/// Ends the quest's agent, if it runs.
Result<> stopAgent(const Context &context, const QuestLock &lock);

/// Why a note is held, as the end of a sentence.
QString holdReason(Hold hold);

/// Starts `sidequest-cli watch`, unless it runs.
void ensureWatcher(const Installation &installation);
inline QString watcherLockFile(const Home &home)
{
    return home.path("run/watcher.lock");
}

} // namespace sq
