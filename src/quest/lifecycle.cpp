#include "quest/lifecycle.h"

#include "quest/consoles.h"
#include "quest/launch.h"
#include "quest/setup.h"
#include "quest/worktree.h"
#include "session/environment.h"

namespace sq {
namespace {

/// With the quest reconciled. Fails if its terminal cannot be seen.
Result<QuestLock> lockSeen(const Context &context, qint64 quest)
{
    TRY(context.store.get<Quest>(quest));
    QuestLock lock = TRY(QuestLock::take(context, quest));
    TRY(TRY(reconcile(context, lock)).checkSeen());
    return lock;
}

Result<> dropCycle(const Context &context, qint64 quest)
{
    const std::optional<Cycle> cycle = TRY(context.store.find<Cycle>(quest));
    if (!cycle || cycle->noteOnly)
        return {};
    TRY(context.store.remove<Cycle>(quest));
    const QString text =
        Tr::tr("The quest was stopped before its session was cycled.") + '\n' + cycle->message;
    return context.log(quest, LogKind::Problem, text.trimmed());
}

} // namespace

Result<> checkIsOpen(const Quest &quest)
{
    if (quest.state == QuestState::Completed)
        return fail(Tr::tr("“%1” is completed. Restore it first.").arg(quest.title));
    return {};
}

Result<> launchNew(const Context &context, qint64 quest)
{
    const QuestLock lock = TRY(QuestLock::take(context, quest));
    return launchAgent(context, lock, TRY(context.store.get<Quest>(quest)));
}

Result<Quest> createQuest(const Context &context, const QuestDraft &draft)
{
    if (draft.quest.state != QuestState::Active)
        return storeDraft(context, draft);
    TRY(checkLaunchable(context, draft.quest));
    const qint64 id = TRY(storeDraft(context, draft)).id;
    const Result<> started = launchNew(context, id);
    if (!started && started.error().kind != Error::Kind::Unsettled)
        std::ignore = eraseQuest(context, id);
    TRY(started);
    return context.store.get<Quest>(id);
}

Result<Quest> startQuest(const Context &context, qint64 id)
{
    const QuestLock lock = TRY(lockSeen(context, id));
    const Quest quest = TRY(context.store.get<Quest>(id));
    if (quest.activity != Activity::Stopped)
        return quest;
    TRY(checkIsOpen(quest));
    const bool isUsersFirst = quest.session == 0 && !context.unattended;
    TRY(launchAgent(isUsersFirst ? context : TRY(inEnvironmentOf(context, quest)), lock, quest));
    return context.store.get<Quest>(id);
}

Result<> advanceSetUp(const Context &context, const QuestLock &lock)
{
    if (!TRY(observeSetUp(context, lock)))
        return {};
    const Quest quest = TRY(context.store.get<Quest>(lock.quest()));
    // While the set-up's terminal still has the user's keys.
    const Context within = TRY(inEnvironmentOf(context, quest));
    TRY(dropSetUp(context, lock));
    const Result<> launched = launchAgent(within, lock, quest);
    if (launched || launched.error().kind == Error::Kind::Unsettled)
        return launched;
    return failSetUp(context, lock,
                     Tr::tr("The worktree is set up, but the agent did not start.") + ' '
                         + launched.error().message);
}

Result<std::optional<SetUp>> awaitSetUp(const Context &context, qint64 quest, int milliseconds)
{
    for (const QDeadlineTimer end(milliseconds);;) {
        // With the lock, so that an agent which the watcher is starting has started.
        TRY(advanceSetUp(context, TRY(QuestLock::take(context, quest))));
        const std::optional<SetUp> setUp = TRY(context.store.find<SetUp>(quest));
        if (!setUp || setUp->state != SetUpState::Running || end.hasExpired()
            || !context.cancel.sleep(150))
            return setUp;
    }
}

Result<Quest> startWithoutSetUp(const Context &context, qint64 id)
{
    const QuestLock lock = TRY(lockSeen(context, id));
    Quest quest = TRY(context.store.get<Quest>(id));
    if (quest.activity != Activity::Stopped)
        return quest;
    TRY(checkIsOpen(quest));
    Context within = quest.session == 0 ? context : TRY(inEnvironmentOf(context, quest));
    within.environment = within.usersEnvironment();
    TRY(checkLaunchable(within, quest));
    if (TRY(ensureWorktree(within, quest)))
        TRY(readyWorktree(within, quest));
    TRY(dropSetUp(within, lock));
    TRY(launchAgent(within, lock, quest));
    return context.store.get<Quest>(id);
}

Result<Quest> stopAndMove(const Context &context, const QuestLock &lock,
                          std::optional<QuestState> state)
{
    const Store &store = context.store;
    Quest quest = TRY(store.get<Quest>(lock.quest()));
    TRY(dropCycle(context, quest.id));
    TRY(stopSetUp(context, lock));
    // The user has dealt with whatever needed them.
    TRY(store.update(Session{.id = quest.session}, &Session::failure));
    TRY(store.update(Glance{.id = quest.id}, &Glance::attention, &Glance::notice));
    if (state && *state != quest.state) {
        quest.state = *state;
        quest.updated = context.now();
        TRY(store.update(quest, &Quest::state, &Quest::updated));
        const qint64 supervisor = state == QuestState::Completed ? quest.supervisor : 0;
        const bool hasVacancy = TRY(store.openVacancy(supervisor));
        if (hasVacancy)
            ensureWatcher(context);
    }
    if (state == QuestState::Completed)
        TRY(closeConsoles(context, quest.id, Spare::BusyShell));
    TRY(stopAgent(context, lock));
    return store.get<Quest>(quest.id);
}

Result<Quest> stopQuest(const Context &context, qint64 quest)
{
    return stopAndMove(context, TRY(lockSeen(context, quest)), std::nullopt);
}

Result<Quest> completeQuest(const Context &context, qint64 quest)
{
    return stopAndMove(context, TRY(lockSeen(context, quest)), QuestState::Completed);
}

Result<Quest> moveToBacklog(const Context &context, qint64 quest)
{
    return stopAndMove(context, TRY(lockSeen(context, quest)), QuestState::Backlog);
}

Result<Quest> restoreQuest(const Context &context, qint64 id)
{
    Quest quest = TRY(context.store.get<Quest>(id));
    if (quest.state != QuestState::Completed)
        return fail(
            Tr::tr("“%1” is not completed, so there is nothing to restore.").arg(quest.title));
    quest.state = quest.session != 0 ? QuestState::Active : QuestState::Backlog;
    quest.updated = context.now();
    TRY(context.store.update(quest, &Quest::state, &Quest::updated));
    return quest;
}

Result<> deleteQuest(const Context &context, qint64 id, const std::optional<Removal> &approved)
{
    const QuestLock lock = TRY(lockSeen(context, id));
    TRY(stopAgent(context, lock));
    TRY(closeConsoles(context, id, Spare::Nothing));
    if (approved && approved->isPossible())
        TRY(removeWorktree(context, *approved));
    // It may have been deleted by hand, and so may the project.
    if (const Quest quest = TRY(context.store.get<Quest>(id)); quest.ownsWorktree)
        std::ignore =
            forgetWorktree(Repository(TRY(context.store.get<Project>(quest.project)).path),
                           context.home.worktree(id));
    return eraseQuest(context, id);
}

} // namespace sq
