#include "desk/asking.h"

#include "base/text.h"
#include "delivery/machine.h"
#include "desk/words.h"
#include "session/observation.h"

namespace sq {
namespace {

QString describeInput(const std::optional<InputBox> &input)
{
    if (!input)
        return Tr::tr("Its input box is not on the screen: it may be showing a dialog.");
    return input->isEmpty ? Tr::tr("Its input box is empty.")
                          : Tr::tr("Its input box is not empty, or it shows a choice.");
}

QStringList signsOf(const Quest &quest, const Observation &seen)
{
    const QString agent = agentName(quest.agent);
    if (!seen.activity)
        return {Tr::tr("Sidequest cannot see whether %1 runs.").arg(agent), seen.doubt};
    if (seen.pane && seen.pane->dead)
        return {Tr::tr("%1 exited with status %2.").arg(agent).arg(seen.pane->exitStatus)};
    if (seen.isStopped())
        return {Tr::tr("%1 is not running: tmux has no session for this quest.").arg(agent)};
    QStringList signs{Tr::tr("%1 is running.").arg(agent), seen.report.signal};
    // A choice in a question can look like a draft.
    if (seen.hold != Hold::Asking && !seen.report.isOpaque)
        signs << describeInput(seen.report.input);
    signs << (seen.hold == Hold::None
                  ? Tr::tr("It is ready for a message.")
                  : Tr::tr("A message would be held: %1.").arg(holdReason(seen.hold)));
    return signs;
}

Result<QString> labelOf(const Context &context, const Message &message)
{
    if (message.isText)
        return Tr::tr("Message %1, “%2”")
            .arg(message.id)
            .arg(Redactor(context.home).redact(message.text).line(60).text());
    const Handoff handoff = TRY(context.store.get<Handoff>(message.id));
    return Tr::tr("Handoff %1, “%2”").arg(message.id).arg(oneLine(handoff.title, 60));
}

/// As it stands by what is seen now, which its record may be yet to catch up with.
Message asSeen(Message message, const Observation &seen)
{
    if (seen.isStopped())
        message.delivery = next(message.delivery, DeliveryEvent::Stop).value_or(message.delivery);
    message.hold = message.delivery == Delivery::Held ? seen.hold : Hold::None;
    return message;
}

QString reasonFor(const Message &message, const Observation &seen, bool isFirst, bool isCycling)
{
    if (message.delivery == Delivery::Held && isCycling)
        return Tr::tr("It is held for the fresh session.");
    if (message.delivery == Delivery::Held && seen.isReady() && isFirst)
        return Tr::tr("It is about to be typed.");
    return describeDelivery(message);
}

} // namespace

Result<Explanation> Desk::why(qint64 id) const
{
    ON_HOST(id, why, id);
    const Context &context = *TRY(open());
    const Quest quest = TRY(context.store.get<Quest>(id));
    const Observation seen = TRY(observe(context, quest));
    Explanation explanation{seen.activity, signsOf(quest, seen)};
    if (const SetUp setUp = TRY(context.store.findOrNew<SetUp>(id));
        setUp.state != SetUpState::Stopped)
        explanation.signs << (setUp.state == SetUpState::Running
                                  ? Tr::tr("It starts when the project's set-up command has ended.")
                                  : setUp.problem);
    const std::optional<Cycle> cycle = TRY(context.store.find<Cycle>(id));
    const bool isCycling = cycle && !cycle->noteOnly;
    if (isCycling)
        explanation.signs
            << (seen.hold == Hold::None
                    ? Tr::tr("The session is being cycled.")
                    : Tr::tr("The session is to be cycled, but %1.").arg(holdReason(seen.hold)));
    for (const Handoff &sent : TRY(context.store.handoffsOf(id, false))) {
        if (sent.completesSource && sent.source == id && sent.delivery != Delivery::None)
            explanation.signs
                << Tr::tr(
                       "This quest is completed once handoff %1 is delivered, unless it is talked to first.")
                       .arg(sent.id);
    }
    bool isFirst = true;
    for (const Message &recorded : TRY(context.store.outbox(id))) {
        const Message message = asSeen(recorded, seen);
        const QString label = TRY(labelOf(context, message));
        explanation.messages << WaitingMessage{message, label,
                                               reasonFor(message, seen, isFirst, isCycling)};
        isFirst = isFirst && !isUnderWay(message.delivery);
    }
    if (explanation.messages.isEmpty())
        explanation.signs << Tr::tr("No message is waiting.");
    return explanation;
}

QStringList Explanation::reasons() const
{
    QStringList all = signs;
    for (const WaitingMessage &one : messages)
        all << Tr::tr("%1: %2").arg(one.label, one.reason);
    return all;
}

} // namespace sq
