#include "quest/lifecycle.h"

#include "quest/launch.h"
#include "quest/prompt.h"

namespace sq {
namespace {

Result<QuestLock> lockExisting(const Context &context, qint64 quest)
{
    TRY(context.db().get<Quest>(quest));
    return QuestLock::take(context, quest);
}

Result<Quest> stopAndMove(const Context &context, qint64 id, std::optional<QuestState> state)
{
    Database &db = context.db();
    const QuestLock lock = TRY(lockExisting(context, id));
    const Quest quest = TRY(db.get<Quest>(id));
    TRY(observe(context, lock));
    if (const auto cycle = TRY(db.first<Cycle>("WHERE id = ? AND NOT note_only", {id}))) {
        TRY(db.remove<Cycle>(id));
        TRY(context.log(
            id, LogKind::Problem,
            (Tr::tr("The quest was stopped before its session was cycled.") + ' ' + cycle->message)
                .trimmed()));
    }
    if (state && *state != quest.state) {
        TRY(db.update<Quest>(id, {{"state", *state}, {"updated", context.now()}}));
        if (state == QuestState::Completed
            && TRY(db.run("UPDATE supervisors SET has_vacancy = 1 WHERE id = ? AND most_active > 0",
                          {quest.supervisor}))
                   > 0)
            ensureWatcher(context);
    }
    TRY(stopAgent(context, lock));
    TRY(storeUndelivered(context, lock));
    return db.get<Quest>(id);
}

} // namespace

Result<Quest> createQuest(const Context &context, const QuestDraft &draft)
{
    if (draft.quest.state != QuestState::Active)
        return storeDraft(context, draft);
    TRY(checkLaunchable(context, draft.quest));
    const qint64 id = TRY(storeDraft(context, draft)).id;
    Result<Quest> started = startQuest(context, id);
    if (!started)
        std::ignore = eraseQuest(context, id);
    return started;
}

Result<Quest> startQuest(const Context &context, qint64 id)
{
    const QuestLock lock = TRY(lockExisting(context, id));
    if (!TRY(observe(context, lock)).isRunning()) {
        const Quest quest = TRY(context.db().get<Quest>(id));
        if (quest.state == QuestState::Completed)
            return fail(Tr::tr("“%1” is completed. Restore it first.").arg(quest.title));
        // What an earlier launch was given but never sent goes in again.
        if (TRY(context.db().first<Handoff>(
                "WHERE target = ? AND delivery = 'typed' AND hold = 'launched'", {id})))
            TRY(storeUndelivered(context, lock));
        TRY(launchAgent(context, lock, quest));
    }
    return context.db().get<Quest>(id);
}

Result<Quest> stopQuest(const Context &context, qint64 quest)
{
    return stopAndMove(context, quest, std::nullopt);
}

Result<Quest> completeQuest(const Context &context, qint64 quest)
{
    return stopAndMove(context, quest, QuestState::Completed);
}

Result<Quest> moveToBacklog(const Context &context, qint64 quest)
{
    return stopAndMove(context, quest, QuestState::Backlog);
}

Result<Quest> restoreQuest(const Context &context, qint64 id)
{
    const Quest quest = TRY(context.db().get<Quest>(id));
    if (quest.state != QuestState::Completed)
        return fail(
            Tr::tr("“%1” is not completed, so there is nothing to restore.").arg(quest.title));
    TRY(context.db().update<Quest>(
        id, {{"state", quest.session != 0 ? QuestState::Active : QuestState::Backlog},
             {"updated", context.now()}}));
    return context.db().get<Quest>(id);
}

Result<> deleteQuest(const Context &context, qint64 id, const std::optional<Removal> &approved)
{
    const QuestLock lock = TRY(lockExisting(context, id));
    TRY(stopAgent(context, lock));
    if (approved && approved->isPossible())
        TRY(removeWorktree(context, *approved));
    return eraseQuest(context, id);
}

Result<> storeInDescription(const Context &context, const Handoff &handoff)
{
    Database &db = context.db();
    return db.transaction([&]() -> Result<> {
        const QString description = TRY(db.get<Brief>(handoff.target)).description;
        if (const QString reference = storedReference(handoff.file);
            !description.contains(reference.trimmed()))
            TRY(db.update<Brief>(handoff.target, {{"description", description.isEmpty()
                                                                      ? reference.trimmed()
                                                                      : reference + description}}));
        return db.update<Handoff>(handoff.id,
                                  {{"delivery", Delivery::Stored}, {"hold", Hold::None}});
    });
}

Result<> storeUndelivered(const Context &context, const QuestLock &lock)
{
    for (
        const Handoff &handoff : TRY(context.db().select<Handoff>(
            "WHERE target = ? AND (delivery = 'held' OR delivery = 'typed' AND hold IN ('pasted', 'launched')) ORDER BY id",
            {lock.quest()})))
        TRY(storeInDescription(context, handoff));
    return {};
}

} // namespace sq
