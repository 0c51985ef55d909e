#include "handoff/outbox.h"

#include "quest/lifecycle.h"
#include "session/tmux.h"

namespace sq {
namespace {

/// An Enter that comes sooner after a paste shows can be taken for part of it.
constexpr int pasteSettling = 200;
/// None while a cycle is pending: the fresh session gets them at its launch.
const char *const nextToType =
    "WHERE target = ? AND delivery = 'held' AND target NOT IN (SELECT id FROM cycles WHERE NOT note_only) ORDER BY id";

Result<QString> noteFor(const Context &context, const Handoff &handoff)
{
    const Session session =
        TRY(context.db().get<Session>(TRY(context.db().get<Quest>(handoff.target)).session));
    return pointerTo(handoff.file, *TRY(findAgent(session.agent)), session.transcript);
}

bool awaitsEnter(const Observation &seen, const QString &note)
{
    return seen.activity == Activity::Idle && seen.input && seen.input->holdsOnly(note);
}

Result<Observation> enter(const Context &context, const QuestLock &lock, const Handoff &handoff)
{
    TRY(Tmux(context).submitPaste(lock.quest()));
    TRY(context.db().run("UPDATE handoffs SET hold = 'none' WHERE id = ?", {handoff.id}));
    // For a moment the agent still reads as idle, which would let the next note in too early.
    Observation seen;
    for (const QDeadlineTimer end(2000); !end.hasExpired();) {
        QThread::msleep(100);
        seen = TRY(observe(context, lock));
        if (seen.activity != Activity::Idle
            || TRY(context.db().get<Handoff>(handoff.id)).isDelivered())
            break;
    }
    return seen;
}

/// Gives a paste three seconds to show, and submits it if nothing else is in the way.
Result<Observation> enterOnceShown(const Context &context, const QuestLock &lock,
                                   const Handoff &handoff, const QString &note)
{
    Observation seen;
    for (const QDeadlineTimer end(3000); !end.hasExpired() && !awaitsEnter(seen, note);) {
        QThread::msleep(100);
        seen = TRY(observe(context, lock));
    }
    if (!awaitsEnter(seen, note))
        return seen;
    QThread::msleep(pasteSettling);
    seen = TRY(observe(context, lock));
    return awaitsEnter(seen, note) ? enter(context, lock, handoff) : seen;
}

/// The paste is recorded before it is made, so that a crash can lose it but never repeat it.
Result<Observation> type(const Context &context, const QuestLock &lock, const Handoff &handoff)
{
    const QString note = TRY(noteFor(context, handoff));
    TRY(context.db().update<Handoff>(handoff.id,
                                     {{"delivery", Delivery::Typed}, {"hold", Hold::Pasted}}));
    TRY(Tmux(context).paste(lock.quest(), note));
    return enterOnceShown(context, lock, handoff, note);
}

/// A note whose Enter was put off: a dialog opened, the user began to type, or the sender died.
Result<Observation> finishPasted(const Context &context, const QuestLock &lock,
                                 const Handoff &handoff, Observation seen)
{
    if (const QString note = TRY(noteFor(context, handoff));
        awaitsEnter(seen, note) || seen.hold == Hold::None)
        seen = TRY(enterOnceShown(context, lock, handoff, note));
    if (seen.hold == Hold::None)
        TRY(context.db().update<Handoff>(handoff.id, {{"hold", Hold::None}}));
    return seen;
}

} // namespace

Result<Observation> flushOutbox(const Context &context, const QuestLock &lock)
{
    Database &db = context.db();
    Observation seen = TRY(observe(context, lock));
    if (!seen.isRunning()) {
        TRY(storeUndelivered(context, lock));
        return seen;
    }
    if (const auto pasted = TRY(db.first<Handoff>(
            "WHERE target = ? AND delivery = 'typed' AND hold = 'pasted'", {lock.quest()}))) {
        seen = TRY(finishPasted(context, lock, *pasted, seen));
    } else if (const auto held = TRY(db.first<Handoff>(nextToType, {lock.quest()}));
               held && seen.hold == Hold::None) {
        // A second look, as the screen lags behind a key that was just pressed.
        QThread::msleep(150);
        seen = TRY(observe(context, lock));
        if (seen.isRunning() && seen.hold == Hold::None)
            seen = TRY(type(context, lock, *held));
    }
    if (TRY(db.first<Handoff>("WHERE target = ? AND delivery = 'held' AND hold != ?",
                              {lock.quest(), seen.hold})))
        TRY(db.run("UPDATE handoffs SET hold = ? WHERE target = ? AND delivery = 'held'",
                   {seen.hold, lock.quest()}));
    return seen;
}

Result<> completeDeliveredSources(const Context &context)
{
    for (const Handoff &handoff : TRY(context.db().select<Handoff>(
             "WHERE completes_source AND delivery IN ('stored', 'confirmed')"))) {
        TRY(completeQuest(context, handoff.source));
        TRY(context.db().update<Handoff>(handoff.id, {{"completes_source", false}}));
    }
    return {};
}

Result<Handoff> awaitDelivery(const Context &context, qint64 id, int milliseconds,
                              const Cancel &cancel)
{
    for (const QDeadlineTimer end(milliseconds);;) {
        const Handoff handoff = TRY(context.db().get<Handoff>(id));
        const bool soon = handoff.hold == Hold::None || handoff.hold == Hold::Starting
                          || handoff.hold == Hold::Interrupted;
        const bool underWay =
            handoff.delivery == Delivery::Typed || (handoff.delivery == Delivery::Held && soon);
        if (!underWay || end.hasExpired() || !cancel.sleep(150)) {
            TRY(completeDeliveredSources(context));
            return handoff;
        }
        if (const Result<QuestLock> lock = QuestLock::take(context, handoff.target, 0))
            TRY(flushOutbox(context, *lock));
    }
}

Result<Handoff> sendAgain(const Context &context, qint64 id)
{
    const qint64 target = TRY(context.db().get<Handoff>(id)).target;
    const auto refusal =
        fail(Tr::tr("Only a note that was typed but never confirmed can be sent again."));
    if (!context.db().get<Quest>(target))
        return refusal;
    const QuestLock lock = TRY(QuestLock::take(context, target));
    TRY(observe(context, lock));
    if (TRY(context.db().run(
            "UPDATE handoffs SET delivery = 'held', hold = 'none' WHERE id = ? AND delivery = 'typed'",
            {id}))
        == 0)
        return refusal;
    if (TRY(flushOutbox(context, lock)).isRunning())
        ensureWatcher(context);
    return context.db().get<Handoff>(id);
}

QString describeDelivery(const Handoff &handoff)
{
    switch (handoff.delivery) {
    case Delivery::Stored:
        return Tr::tr(
            "It is in the quest's description, and reaches the agent when that next starts.");
    case Delivery::Held:
        return Tr::tr("The note is being held: %1. It goes out when the agent is ready.")
            .arg(holdReason(handoff.hold));
    case Delivery::Typed:
        if (handoff.hold == Hold::Launched)
            return Tr::tr(
                "The note is the agent's first prompt, but is not confirmed yet. The agent may be asking something in its terminal.");
        if (handoff.hold == Hold::Pasted)
            return Tr::tr(
                "The note is in the agent's input. It is sent once nothing else is in the way.");
        return Tr::tr("The note was typed, but the agent has not confirmed it.");
    case Delivery::Confirmed:
        return Tr::tr("The agent has confirmed the note.");
    case Delivery::None:
        break;
    }
    return {};
}

} // namespace sq
