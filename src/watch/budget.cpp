#include "watch/budget.h"

#include "memory/notes.h"
#include "quest/lifecycle.h"
#include "watch/notify.h"

namespace sq {

Result<> enforceBudget(const Context &context, const Quest &quest)
{
    const qint64 warning = quest.budget - (quest.budget / 5);
    if (quest.budget == 0 || quest.spent < warning || quest.spent <= quest.budgetMark
        || quest.activity == Activity::Stopped)
        return {};
    const bool isSpent = quest.spent >= quest.budget;
    if (isSpent) {
        const QuestLock lock = TRY(QuestLock::take(context, quest.id));
        if (TRY(observe(context, lock)).hold != Hold::None)
            return {};
        std::ignore = writeLatestNote(context, quest.id, {.offline = true});
        TRY(stopAgent(context, lock));
        TRY(storeUndelivered(context, lock));
    } else if (quest.budgetMark >= warning) {
        return {};
    }
    TRY(context.db().run("UPDATE quests SET budget_mark = spent WHERE id = ?", {quest.id}));
    const QString text =
        (isSpent ? Tr::tr("The token budget is spent (%L1 of %L2), so the session was stopped.")
                 : Tr::tr("80% of the token budget is used (%L1 of %L2)."))
            .arg(quest.spent)
            .arg(quest.budget);
    notifyDesktop(context, quest, text);
    return context.log(quest.id, LogKind::Problem, text);
}

} // namespace sq
