#include "desk/words.h"
#include "base/text.h"

namespace sq {

QString stageLabel(Stage stage)
{
    return QStringList{Tr::tr("Reading through the quest log"), Tr::tr("Summarizing key moments"),
                       Tr::tr("Sealing the scroll"), Tr::tr("Riding to the next quest")}
        .value(int(stage));
}

QString holdReason(Hold hold)
{
    switch (hold) {
    case Hold::Starting:
        return Tr::tr("the agent is still starting");
    case Hold::Busy:
        return Tr::tr("the agent is working");
    case Hold::Asking:
        return Tr::tr("the agent is waiting for an answer");
    case Hold::Draft:
        return Tr::tr("there is a draft in the agent's input");
    case Hold::Interrupted:
        return Tr::tr("the agent was just interrupted");
    case Hold::Unknown:
        return Tr::tr("Sidequest cannot tell whether the agent is ready");
    case Hold::Away:
        return Tr::tr("it has yet to reach the quest's machine");
    case Hold::None:
        break;
    }
    return Tr::tr("an earlier message goes first");
}

QString describeDelivery(const Message &message)
{
    switch (message.delivery) {
    case Delivery::Stored:
        if (message.isText)
            return Tr::tr("The message is stored, and is typed once the agent has next started.");
        return Tr::tr(
            "It is in the quest's description, and reaches the agent when that next starts.");
    case Delivery::Held:
        if (message.hold == Hold::Away)
            return Tr::tr("A handoff waits to reach this quest's machine.");
        if (message.hold == Hold::Unknown)
            return Tr::
                tr("The message is held: %1. Look at its terminal, and if it is, choose Send It Now.")
                    .arg(holdReason(message.hold));
        return Tr::tr("The message is held: %1. It goes out when the agent is ready.")
            .arg(holdReason(message.hold));
    case Delivery::Offered:
    case Delivery::Launched:
        return Tr::tr(
            "The message is the agent's first prompt, but is not confirmed yet. The agent may be asking something in its terminal.");
    case Delivery::Pasted:
        return Tr::tr(
            "The message is in the agent's input. It is sent once it shows there alone and in full; or choose Send It Now.");
    case Delivery::Typed:
        return Tr::tr("The message was typed, but the agent has not confirmed it.");
    case Delivery::Confirmed:
        return Tr::tr("The agent has confirmed the message.");
    case Delivery::Entered:
        return Tr::tr("The message was entered in its terminal. A custom agent cannot confirm it.");
    case Delivery::None:
        break;
    }
    return {};
}

QString describeDelivery(const Handoff &handoff)
{
    if (!handoff.crossing || !handoff.crossing->isOutgoing)
        return describeDelivery(handoff.message());
    const Crossing &crossing = *handoff.crossing;
    switch (crossing.leg) {
    case Leg::Waiting:
        return (Tr::tr("It waits, and goes to %1 as soon as it can.").arg(crossing.machine) + ' '
                + crossing.problem)
            .trimmed();
    case Leg::Refused:
        return Tr::tr("%1 did not take the handoff.").arg(crossing.machine) + ' ' + crossing.problem
               + ' ' + Tr::tr("Mend that and send it again, or withdraw it and hand off anew.");
    case Leg::Withdrawn:
        return Tr::tr("It was withdrawn.");
    case Leg::Arrived:
        break;
    }
    return (Tr::tr("It has arrived on %1.").arg(crossing.machine) + ' '
            + describeDelivery(handoff.message()) + ' ' + crossing.problem)
        .trimmed();
}

QString deliveryLabel(const Handoff &handoff)
{
    if (!handoff.crossing || !handoff.crossing->isOutgoing || handoff.crossing->leg == Leg::Arrived)
        return deliveryLabel(handoff.delivery);
    return QStringList{Tr::tr("waiting"), Tr::tr("refused"), Tr::tr("withdrawn")}.value(
        int(handoff.crossing->leg));
}

QString deliveryLabel(Delivery state)
{
    if (state == Delivery::Entered)
        return Tr::tr("entered");
    const QHash<QString, QString> labels{{"stored", Tr::tr("stored")},
                                         {"held", Tr::tr("held")},
                                         {"typed", Tr::tr("typed")},
                                         {"confirmed", Tr::tr("confirmed")}};
    return labels.value(storedNameOf(state).name);
}

Remedy remedyFor(const Message &message)
{
    switch (message.delivery) {
    case Delivery::Held:
        if (message.hold == Hold::Away)
            return Remedy::SendAgain;
        // These only the user can clear, in the terminal.
        return message.hold == Hold::Asking || message.hold == Hold::Draft ? Remedy::None
                                                                           : Remedy::SendNow;
    case Delivery::Pasted:
        return Remedy::SendNow;
    case Delivery::Launched:
    case Delivery::Typed:
        return Remedy::SendAgain;
    case Delivery::None:
    case Delivery::Stored:
    case Delivery::Offered:
    case Delivery::Confirmed:
    case Delivery::Entered:
        break;
    }
    return Remedy::None;
}

QString describeCycle(const Handoff &handoff)
{
    if (handoff.delivery == Delivery::Held)
        return Tr::tr("The handoff is saved, but %1. The session is cycled as soon as it can be.")
            .arg(holdReason(handoff.hold));
    return Tr::tr("A fresh session has taken over.");
}

QString describeLimit(const UsageLimit &limit)
{
    constexpr int hour = 60;
    constexpr int day = 24 * hour;
    const auto timeText = [](qint64 time) {
        return QLocale().toString(QDateTime::fromMSecsSinceEpoch(time), QLocale::ShortFormat);
    };
    QString text = Tr::tr("%1% left as of %2; resets %3")
                       .arg(100 - limit.usedPercent)
                       .arg(timeText(limit.seen), timeText(limit.resets));
    if (limit.minutes <= 0)
        return text;
    if (limit.minutes % day == 0)
        return Tr::tr("%1-day limit: %2").arg(limit.minutes / day).arg(text);
    if (limit.minutes % hour == 0)
        return Tr::tr("%1-hour limit: %2").arg(limit.minutes / hour).arg(text);
    return Tr::tr("%1-minute limit: %2").arg(limit.minutes).arg(text);
}

QStringList describeWork(const WorkStatus &status)
{
    const QStringList overlooked =
        status.overlooked.isEmpty()
            ? QStringList()
            : QStringList(Tr::tr("git leaves out %1").arg(status.overlooked.first())
                          + (status.overlooked.size() > 1 ? ", …" : ""));
    if (status.isMerged)
        return QStringList(status.base.isEmpty() ? Tr::tr("merged")
                                                 : Tr::tr("merged into %1").arg(status.newest))
               + (status.targetUnpushed > 0
                      ? QStringList(Tr::tr("%1 not pushed").arg(status.target))
                      : QStringList())
               + overlooked;
    QStringList words;
    if (status.isHalfWay)
        words << Tr::tr("an unfinished merge or rebase");
    if (!status.conflicts.isEmpty())
        words << Tr::tr("conflicts with %1").arg(status.newest);
    if (!status.uncommitted.isEmpty())
        words << Tr::tr("%n not committed", nullptr, int(status.uncommitted.size()));
    else if (status.ahead > 0)
        words << Tr::tr("committed");
    if (status.unpushed > 0)
        words << Tr::tr("not pushed");
    if (status.behind > 0)
        words << Tr::tr("%n behind %1", nullptr, status.behind).arg(status.newest);
    return words + overlooked;
}

QString describePull(const PullRequest &pull)
{
    const QStringList states{QString(), Tr::tr("draft"), Tr::tr("merged"), Tr::tr("closed")};
    const QStringList checks{QString(), Tr::tr("checks running"), Tr::tr("checks pass"),
                             Tr::tr("checks fail")};
    QStringList words{Tr::tr("Pull request %1").arg(pull.number), states.at(int(pull.state)),
                      pull.isOpen() ? checks.at(int(pull.checks)) : QString()};
    words.removeAll(QString());
    if (words.size() == 1)
        words << Tr::tr("open");
    return words.join(" · ");
}

QString describeRemovals(const HandoffDraft &draft)
{
    constexpr qsizetype mostNames = 6;
    const int count = draft.secretsRemoved();
    const QString names = draft.secretNames().mid(0, mostNames).join(", ");
    if (count == 0)
        return {};
    return names.isEmpty()
               ? Tr::tr("%n secret(s) removed.", nullptr, count)
               : Tr::tr("%n secret(s) removed (%1).", nullptr, count).arg(oneLine(names));
}

QString reachLabel(Reach reach)
{
    return QStringList{Tr::tr("connecting"), Tr::tr("reachable"), Tr::tr("unreachable")}.value(
        int(reach));
}

QStringList cellsOf(const HostStatus &status)
{
    return {status.host.name, status.host.destination, reachLabel(status.reach), status.version};
}

} // namespace sq
