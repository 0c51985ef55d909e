#include "watch/budget.h"

#include "delivery/reconcile.h"
#include "memory/notes.h"
#include "session/attention.h"

namespace sq {
namespace {

/// Returns whether the turn had ended, so that it could.
Result<bool> stopBetweenTurns(const Context &context, qint64 quest)
{
    const QuestLock lock = TRY(QuestLock::take(context, quest));
    if (!TRY(reconcile(context, lock)).isReady())
        return false;
    // The note takes long enough for the user to begin a turn, so it needs a look of its own after
    // it.
    std::ignore = writeLatestNote(context, quest, {.offline = true});
    if (!TRY(reconcile(context, lock)).isReady())
        return false;
    TRY(stopAgent(context, lock));
    return true;
}

} // namespace

Result<> enforceBudget(const Context &context, Quest quest)
{
    if (quest.budget == 0 || quest.activity == Activity::Stopped || quest.spent <= quest.budgetMark)
        return {};
    const qint64 warning = quest.budget - (quest.budget / 5);
    const bool isSpent = quest.spent >= quest.budget;
    if (isSpent) {
        if (!TRY(stopBetweenTurns(context, quest.id)))
            return {};
        quest = TRY(context.store.get<Quest>(quest.id));
    } else if (quest.spent < warning || quest.budgetMark >= warning) {
        return {};
    }
    quest.budgetMark = quest.spent;
    TRY(context.store.update(quest, &Quest::budgetMark));
    const QString text =
        (isSpent ? Tr::tr("The token budget is spent (%L1 of %L2), so the session was stopped.")
                 : Tr::tr("80% of the token budget is used (%L1 of %L2)."))
            .arg(quest.spent)
            .arg(quest.budget);
    TRY(postNotice(context, quest.id, text));
    return context.log(quest.id, LogKind::Problem, text);
}

} // namespace sq
