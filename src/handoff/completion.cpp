#include "handoff/completion.h"

#include "quest/lifecycle.h"

namespace sq {
namespace {

Result<QList<Handoff>> dueFor(const Context &context, qint64 source)
{
    QList<Handoff> due = TRY(context.store.dueCompletions());
    due.removeIf([&](const Handoff &handoff) { return handoff.source != source; });
    return due;
}

/// Why the source stays, or an empty string.
Result<QString> reasonToStay(const Context &context, const Handoff &handoff,
                             const Observation &seen)
{
    const std::optional<Session> last = TRY(lastConversation(context, handoff.source));
    const bool hasNewPrompt = last && (last->id != handoff.session || last->turns > handoff.turns);
    const std::optional<Cycle> cycle = TRY(context.store.find<Cycle>(handoff.source));
    const bool isCycling = cycle && !cycle->noteOnly && !cycle->automatic;
    const bool hasWordsWaiting =
        std::ranges::any_of(TRY(context.store.outbox(handoff.source)), &Message::isText);
    if (hasNewPrompt || isCycling)
        return Tr::tr(
            "The handoff was delivered, but this quest was not completed: it has been talked to since.");
    if (hasWordsWaiting)
        return Tr::tr(
            "The handoff was delivered, but this quest was not completed: a message of yours has yet to reach its agent.");
    const bool hasDraft =
        seen.hold == Hold::Draft
        || (seen.hold == Hold::Busy && seen.report.input && !seen.report.input->isEmpty);
    if (hasDraft)
        return Tr::tr(
            "The handoff was delivered, but this quest was not completed: there is a draft in its agent's input.");
    return QString();
}

} // namespace

Result<> completeIfDelivered(const Context &context, qint64 source)
{
    if (TRY(dueFor(context, source)).isEmpty())
        return {};
    const QuestLock lock = TRY(QuestLock::take(context, source));
    const Observation seen = TRY(reconcile(context, lock));
    if (!seen.activity)
        return {};
    for (Handoff handoff : TRY(dueFor(context, source))) {
        const QString reason = TRY(reasonToStay(context, handoff, seen));
        if (reason.isEmpty())
            TRY(stopAndMove(context, lock, QuestState::Completed));
        else if (TRY(context.store.get<Quest>(source)).state != QuestState::Completed)
            TRY(context.log(source, LogKind::Problem, reason));
        handoff.completesSource = false;
        TRY(context.store.update(handoff, &Handoff::completesSource));
    }
    return {};
}

} // namespace sq
