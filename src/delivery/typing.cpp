#include "delivery/typing.h"

#include "base/files.h"
#include "base/logging.h"
#include "base/text.h"
#include "delivery/outbox.h"
#include "session/terminaltext.h"

#include <QFileInfo>

namespace sq {
namespace {

/// An Enter that comes sooner after a paste shows can be taken for part of it.
constexpr int pasteSettling = 200;

/// Whether pressing Enter would submit the message, and do nothing else.
using EnterTest = std::function<bool(const Observation &)>;

Result<Session> sessionFor(const Context &context, const Message &message)
{
    return context.store.get<Session>(TRY(context.store.get<Quest>(message.target)).session);
}

/// A custom agent may take each line for a message, and a terminal drops the end of a long one.
Result<QString> asOneLine(const Context &context, const Message &message)
{
    constexpr qsizetype longestLine = 4000;
    if (QString line = message.text.simplified(); line.toUtf8().size() <= longestLine)
        return line;
    const QString file =
        QString("%1/message-%2.md")
            .arg(context.home.runFolder(message.target), QString::number(message.id));
    TRY(writeFile(file, message.text.toUtf8()));
    return "Read " + file + " in full, and do what it says.";
}

Result<QString> textOf(const Context &context, const Message &message)
{
    const Session session = TRY(sessionFor(context, message));
    const Agent &agent = *TRY(findAgent(context.home, session.agent));
    if (message.isText)
        return agent.profile().isCustom ? asOneLine(context, message) : message.text;
    return messageFor(message.file, agent, session.transcript, OwnSecrets::read(context.home));
}

/// The agent's own signal says that it is idle, and its input box is there.
bool isAtPrompt(const Observation &seen)
{
    return seen.report.activity == Activity::Idle && seen.report.input;
}

/// How often the screen shows the end of the text, or a label in place of a long paste.
qsizetype timesShown(const Observation &seen, const QString &text)
{
    const QString screen = seen.pane ? seen.pane->screen.text() : QString();
    return lettersOf(screen).count(lettersOf(text).right(40)) + screen.count("[Pasted");
}

Result<Observation> awaitEffect(const Context &context, const QuestLock &lock,
                                const Message &message)
{
    TRY(advance(context, message, DeliveryEvent::Enter));
    // For a moment the agent still reads as idle, which would let the next message in too early.
    Observation seen;
    for (const QDeadlineTimer end(2000); !end.hasExpired();) {
        QThread::msleep(100);
        seen = TRY(reconcile(context, lock));
        const Delivery state = TRY(context.store.current(message)).delivery;
        if (seen.activity != Activity::Idle || isDelivered(state))
            break;
    }
    return seen;
}

Result<Observation> enter(const Context &context, const QuestLock &lock, const Message &message)
{
    TRY(Tmux(context).submitPaste(lock.quest()));
    // A custom agent has no transcript or hook to confirm with.
    if (const Session session = TRY(sessionFor(context, message));
        TRY(findAgent(context.home, session.agent))->profile().isCustom) {
        TRY(advance(context, message, DeliveryEvent::Assume));
        TRY(recordTyped(context, session,
                        message.isText ? message.text : TRY(textOf(context, message))));
    }
    return awaitEffect(context, lock, message);
}

/// Without keys. Like a paste, it is recorded before it is made.
Result<Observation> handIn(const Context &context, const QuestLock &lock, const Message &message,
                           const QString &text, const QString &inbox)
{
    const Agent &agent = *TRY(findAgent(context.home, TRY(sessionFor(context, message)).agent));
    if (!TRY(advance(context, message, DeliveryEvent::Paste)))
        return reconcile(context, lock);
    if (const Result<> submitted = agent.submit(inbox, text); !submitted) {
        TRY(advance(context, message, DeliveryEvent::Resend));
        return std::unexpected(submitted.error());
    }
    return awaitEffect(context, lock, message);
}

/// Gives a paste three seconds to show, and submits it if nothing else is in the way.
Result<Observation> enterOnceShown(const Context &context, const QuestLock &lock,
                                   const Message &message, const EnterTest &awaitsEnter)
{
    Observation seen;
    for (const QDeadlineTimer end(3000); !end.hasExpired() && !awaitsEnter(seen);) {
        QThread::msleep(100);
        seen = TRY(reconcile(context, lock));
    }
    if (!awaitsEnter(seen))
        return seen;
    QThread::msleep(pasteSettling);
    seen = TRY(reconcile(context, lock));
    return awaitsEnter(seen) ? enter(context, lock, message) : seen;
}

/// The paste is recorded before it is made, so that a crash can lose it but never repeat it.
Result<Observation> type(const Context &context, const QuestLock &lock, const Message &message,
                         const QString &text, const EnterTest &awaitsEnter)
{
    if (!TRY(advance(context, message, DeliveryEvent::Paste)))
        return reconcile(context, lock);
    TRY(Tmux(context).paste(lock.quest(), text));
    return enterOnceShown(context, lock, message, awaitsEnter);
}

Result<Observation> typeIfStillReady(const Context &context, const QuestLock &lock,
                                     const Message &message)
{
    const QString text = TRY(textOf(context, message));
    // A second look, as the screen lags behind a key that was just pressed.
    QThread::msleep(150);
    const Observation seen = TRY(reconcile(context, lock));
    if (!seen.isReady())
        return seen;
    if (!seen.report.inbox.isEmpty())
        return handIn(context, lock, message, text, seen.report.inbox);
    return type(context, lock, message, text, [&](const Observation &now) {
        return isAtPrompt(now) && now.report.input->showsPasteOf(text);
    });
}

/// A message whose Enter was put off: a dialog opened, the user began to type, or the sender died.
/// By now a folded paste could be the user's own, so only the very text will do.
Result<Observation> finishPasted(const Context &context, const QuestLock &lock,
                                 const Message &message, Observation seen)
{
    const QString text = TRY(textOf(context, message));
    const EnterTest awaitsEnter = [&](const Observation &now) {
        return isAtPrompt(now) && now.report.input->holdsOnly(text);
    };
    if (awaitsEnter(seen) || seen.isReady())
        seen = TRY(enterOnceShown(context, lock, message, awaitsEnter));
    if (seen.isReady())
        TRY(advance(context, message, DeliveryEvent::Enter));
    return seen;
}

/// A handoff whose file has gone would point at nothing, or hold up all that is behind it.
Result<> withdrawMissing(const Context &context, qint64 quest)
{
    for (const Message &message : TRY(context.store.outbox(quest))) {
        if (message.isText || !isUnderWay(message.delivery) || QFileInfo::exists(message.file))
            continue;
        // The whole home may have moved since this job began, and the file with it.
        if (!QFileInfo::exists(context.home.database()))
            return fail(Tr::tr("%1 has been moved or deleted.").arg(context.home.root()),
                        Error::Kind::Unseen);
        TRY(advance(context, message, DeliveryEvent::Withdraw));
        TRY(context.log(quest, LogKind::Problem,
                        Tr::tr("The handoff %1 has been moved or deleted, so it was not delivered.")
                            .arg(message.file)));
    }
    return {};
}

Result<Observation> moveNext(const Context &context, const QuestLock &lock, const Observation &seen)
{
    TRY(withdrawMissing(context, lock.quest()));
    const QList<Message> outbox = TRY(context.store.outbox(lock.quest()));
    const auto pasted = std::ranges::find(outbox, Delivery::Pasted, &Message::delivery);
    if (pasted != outbox.end())
        return finishPasted(context, lock, *pasted, seen);
    const auto held = std::ranges::find(outbox, Delivery::Held, &Message::delivery);
    if (held == outbox.end() || !seen.isReady())
        return seen;
    // The fresh session of a pending cycle gets them instead.
    const std::optional<Cycle> cycle = TRY(context.store.find<Cycle>(lock.quest()));
    if (cycle && !cycle->noteOnly)
        return seen;
    return typeIfStillReady(context, lock, *held);
}

Result<> checkMaySendNow(const Observation &seen, bool isInInput, const QString &text)
{
    if (seen.hold == Hold::Asking)
        return fail(Tr::tr(
            "The agent is waiting for an answer, and would take the message for it. Answer in its terminal first."));
    const std::optional<InputBox> &input = seen.report.input;
    if (input && !input->isEmpty && !(isInInput && input->showsPasteOf(text)))
        return fail(Tr::tr(
            "The agent's input is not empty: it has a draft, or shows a choice. See to that in its terminal first."));
    return {};
}

} // namespace

Result<Observation> flushOutbox(const Context &context, const QuestLock &lock)
{
    Observation seen = TRY(reconcile(context, lock));
    if (seen.isRunning())
        seen = TRY(moveNext(context, lock, seen));
    TRY(advanceAll(context, lock.quest(), DeliveryEvent::Hold, seen.hold));
    return seen;
}

Result<> attemptDelivery(const Context &context, const Message &message)
{
    // If others are delivering, this one keeps its place in the queue.
    const Result<QuestLock> lock = QuestLock::take(context, message.target, 5000);
    const Result<Observation> seen = lock ? flushOutbox(context, *lock) : Observation();
    if (!seen || !seen->isStopped())
        ensureWatcher(context);
    return withoutValue(seen);
}

Result<Message> awaitDelivery(const Context &context, const Message &awaited, int milliseconds)
{
    for (const QDeadlineTimer end(milliseconds);;) {
        const Message message = TRY(context.store.current(awaited));
        const bool passesSoon = message.hold == Hold::None || message.hold == Hold::Starting
                                || message.hold == Hold::Interrupted;
        const bool isImminent =
            isUnconfirmed(message.delivery) || (message.delivery == Delivery::Held && passesSoon);
        if (!isImminent || end.hasExpired() || !context.cancel.sleep(150))
            return message;
        const Result<QuestLock> lock = QuestLock::take(context, message.target, 0);
        const Result<Observation> flushed = lock ? flushOutbox(context, *lock) : Observation();
        // It is recorded, so the watcher goes on with it; an error would invite a second one.
        if (!flushed)
            return message;
    }
}

Result<Message> deliverText(const Context &context, const Message &message, int milliseconds)
{
    // It is recorded, so the watcher goes on with it; an error would invite a second one.
    if (const Result<> attempted = attemptDelivery(context, message); !attempted)
        qCWarning(lcDelivery).noquote() << "quest" << message.target << attempted.error().message;
    return awaitDelivery(context, message, milliseconds);
}

Result<> sendAgain(const Context &context, const Message &message)
{
    const auto refusal =
        fail(Tr::tr("Only a message that was typed but never confirmed can be sent again."));
    if (message.delivery == Delivery::Held)
        return fail(Tr::tr(
            "The message is held, and has not been typed yet. Send It Now (--now) types it at once."));
    if (!isUnconfirmed(message.delivery))
        return refusal;
    const QuestLock lock = TRY(QuestLock::take(context, message.target));
    TRY(reconcile(context, lock));
    const Delivery state = TRY(context.store.current(message)).delivery;
    if (state == Delivery::Stored)
        return {}; // Its agent has stopped, so it goes in with the next launch.
    if (!TRY(advance(context, message, DeliveryEvent::Resend)))
        return refusal;
    ensureWatcher(context);
    return withoutValue(flushOutbox(context, lock));
}

Result<> sendNow(const Context &context, const Message &asked)
{
    TRY(checkIsWaiting(asked));
    const QuestLock lock = TRY(QuestLock::take(context, asked.target));
    const Observation before = TRY(reconcile(context, lock));
    TRY(before.checkSeen());
    const Message message = TRY(context.store.current(asked));
    if (message.delivery == Delivery::None)
        return checkIsWaiting(message);
    // The watcher may have typed it while this waited for the lock.
    const bool hasJustGone =
        asked.delivery != Delivery::Typed && message.delivery == Delivery::Typed;
    if (hasArrived(message.delivery) || hasJustGone)
        return {};
    if (before.isStopped())
        return fail(Tr::tr("The agent is not running. Start the quest first."));
    if (message.delivery == Delivery::Launched || message.delivery == Delivery::Offered)
        return fail(Tr::tr(
            "The message is the agent's first prompt already. Look at its terminal, which may be asking something."));

    const QString text = TRY(textOf(context, message));
    const bool isInInput = message.delivery == Delivery::Pasted && timesShown(before, text) > 0;
    TRY(checkMaySendNow(before, isInInput, text));
    qCInfo(lcDelivery).noquote() << "quest" << message.target << "gets Send It Now; its hold is"
                                 << nameOf(before.hold);
    const qsizetype shownBefore = isInInput ? 0 : timesShown(before, text);
    const EnterTest awaitsEnter = [&](const Observation &now) {
        if (!now.isRunning() || now.hold == Hold::Asking)
            return false;
        return now.report.input ? now.report.input->showsPasteOf(text)
                                : timesShown(now, text) > shownBefore;
    };
    ensureWatcher(context);
    if (isInInput) {
        TRY(enterOnceShown(context, lock, message, awaitsEnter));
    } else {
        TRY(advance(context, message,
                    isUnconfirmed(message.delivery) ? DeliveryEvent::Resend
                                                    : DeliveryEvent::Defer));
        const QString &inbox = before.report.inbox;
        TRY(inbox.isEmpty() ? type(context, lock, message, text, awaitsEnter)
                            : handIn(context, lock, message, text, inbox));
    }
    if (TRY(context.store.current(message)).delivery == Delivery::Pasted)
        return fail(Tr::tr(
            "The message did not show alone in the agent's input, so Enter was not pressed. Look at its terminal."));
    return {};
}

} // namespace sq
