#include "handoff/cycle.h"

#include "agents/registry.h"
#include "base/files.h"
#include "base/text.h"
#include "handoff/courier.h"
#include "memory/notes.h"
#include "quest/launch.h"
#include "session/sessions.h"

#include <QFileInfo>

namespace sq {
namespace {

/// Another agent knows nothing of the old one's account, model or effort.
Quest successorOf(Quest quest, const Cycle &cycle)
{
    if (!cycle.agent.isEmpty() && cycle.agent != quest.agent) {
        quest.agent = cycle.agent;
        quest.account = quest.model = quest.effort = QString();
    }
    if (!cycle.account.isEmpty())
        quest.account =
            cycle.account.compare("default", Qt::CaseInsensitive) == 0 ? QString() : cycle.account;
    if (!cycle.model.isEmpty())
        quest.model = cycle.model;
    return quest;
}

Result<Session> sessionToCycle(const Context &context, const Quest &quest)
{
    const std::optional<Session> session = TRY(lastSpokenSession(context, quest.id));
    if (!session)
        return fail(Tr::tr("“%1” has no session to cycle: nothing was said yet.").arg(quest.title));
    return *session;
}

QString guidanceFor(const Handoff &handoff)
{
    QString text =
        "You are the fresh session that takes over this quest. Carry on from the handoff now, without waiting to be asked. "
        "Do not hand off again: that has just been done.";
    const QStringList todos = Carry::fromStored(handoff.carry.toUtf8()).nextSteps;
    for (qsizetype index = 0; index < std::min<qsizetype>(todos.size(), 20); ++index)
        text += (index == 0 ? "\n\nOpen to-dos:\n- " : "\n- ")
                + oneLine(todos[index]).replace('@', "\\@");
    return text;
}

/// Written anew if the session has gone on since an earlier try.
Result<Handoff> currentHandoff(const Context &context, Cycle &cycle, const Quest &quest,
                               const Progress &progress)
{
    const Session session = TRY(sessionToCycle(context, quest));
    const Handoff earlier = context.db().get<Handoff>(cycle.handoff).value_or(Handoff());
    if (earlier.session == session.id && earlier.turns == session.turns
        && earlier.spent == session.spent && QFileInfo::exists(earlier.file))
        return earlier;
    const Composition composition = TRY(compose(
        context, session, {.offline = cycle.offline, .automatic = cycle.automatic}, progress));
    Handoff handoff = composition.toHandoff(HandoffKind::Cycle, context.now());
    handoff.id = earlier.id;
    handoff.file = earlier.file;
    handoff.target = quest.id;
    const QString markdown = renderDocument(composition.summary, context.clock());
    if (!handoff.file.isEmpty())
        TRY(writeFile(handoff.file, markdown.toUtf8()));
    TRY(saveDocument(context, handoff, markdown));
    cycle.handoff = handoff.id;
    TRY(context.db().update<Cycle>(cycle.id, {{"handoff", handoff.id}}));
    TRY(leaveNote(context, composition));
    return handoff;
}

/// An agent that has hit its limit may show a dialog about that, and has no turn to finish.
Result<Hold> holdOnCycle(const Context &context, const QuestLock &lock, const Cycle &cycle)
{
    const Hold hold = TRY(observe(context, lock)).hold;
    const bool failed =
        cycle.automatic
        && !TRY(context.db().get<Session>(TRY(context.db().get<Quest>(cycle.id)).session))
                .failure.isEmpty();
    return hold == Hold::Asking && failed ? Hold::None : hold;
}

/// Whether an earlier try was killed just after it had started the successor.
Result<bool> hasTakenOver(const Context &context, const Cycle &cycle)
{
    const Result<Handoff> handoff = context.db().get<Handoff>(cycle.handoff);
    if (!handoff)
        return false;
    const QuestLock lock = TRY(QuestLock::take(context, cycle.id));
    return settleSuccession(context, lock,
                            successorOf(TRY(context.db().get<Quest>(cycle.id)), cycle), *handoff);
}

Result<Handoff> attempt(const Context &context, Cycle &cycle, const Progress &progress)
{
    Database &db = context.db();
    if (TRY(hasTakenOver(context, cycle))) {
        TRY(db.remove<Cycle>(cycle.id));
        return db.get<Handoff>(cycle.handoff);
    }
    Handoff handoff = TRY(currentHandoff(context, cycle, TRY(db.get<Quest>(cycle.id)), progress));
    TRY(progress.cancel.check());
    const QuestLock lock = TRY(QuestLock::take(context, cycle.id));
    if (!TRY(db.first<Cycle>("WHERE id = ?", {cycle.id})))
        return fail(Tr::tr("The quest was stopped before its session was cycled."),
                    Error::Kind::Cancelled);
    Hold hold = TRY(holdOnCycle(context, lock, cycle));
    const Quest quest = TRY(db.get<Quest>(cycle.id));
    if (const Session session = TRY(sessionToCycle(context, quest));
        hold == Hold::None && (session.turns != handoff.turns || session.spent != handoff.spent))
        hold = Hold::Busy;
    if (hold != Hold::None) {
        TRY(db.update<Cycle>(cycle.id, {{"process", 0}}));
        handoff.delivery = Delivery::Held;
        handoff.hold = hold;
        return handoff;
    }
    TRY(launchAgent(context, lock, successorOf(quest, cycle),
                    Succession{handoff, guidanceFor(handoff), cycle.message}));
    cycle.handoff = 0;
    TRY(db.remove<Cycle>(cycle.id));
    const Session next = TRY(db.get<Session>(TRY(db.get<Quest>(quest.id)).session));
    TRY(context.log(
        quest.id, LogKind::Info,
        Tr::tr("Session %1 has taken over, in %2.").arg(next.number).arg(agentName(next.agent))));
    return db.get<Handoff>(handoff.id);
}

Result<Handoff> onlyNote(const Context &context, const Cycle &cycle, const Progress &progress)
{
    const Handoff note =
        TRY(writeLatestNote(context, cycle.id, {.offline = cycle.offline}, progress));
    TRY(context.db().remove<Cycle>(cycle.id));
    TRY(context.log(cycle.id, LogKind::Info,
                    noteLanded(TRY(context.db().get<Session>(note.session)).number)));
    return note;
}

} // namespace

Result<> requestCycle(const Context &context, Cycle cycle)
{
    Database &db = context.db();
    const Quest quest = TRY(db.get<Quest>(cycle.id));
    if (quest.state == QuestState::Completed)
        return fail(Tr::tr("“%1” is completed. Restore it first.").arg(quest.title));
    if (!cycle.noteOnly) {
        const Quest successor = successorOf(quest, cycle);
        TRY(sessionToCycle(context, quest));
        TRY(checkDraft(context, {successor, {.description = cycle.message}}));
        TRY(checkLaunchable(context, successor));
    }
    return db.transaction([&]() -> Result<> {
        const std::optional<Cycle> pending = TRY(db.first<Cycle>("WHERE id = ?", {cycle.id}));
        if (pending
            && (cycle.noteOnly || (pending->process != 0 && platform::isRunning(pending->process))))
            return fail(Tr::tr("“%1” is being handed off already.").arg(quest.title));
        if (pending) {
            cycle.handoff = pending->handoff;
            if (!cycle.message.contains(pending->message))
                cycle.message = (pending->message + "\n\n" + cycle.message).trimmed();
        }
        return db.save(cycle);
    });
}

Result<std::optional<Handoff>> advanceCycle(const Context &context, qint64 quest,
                                            const Progress &progress)
{
    Database &db = context.db();
    const qint64 self = QCoreApplication::applicationPid();
    std::optional<Cycle> cycle = TRY(db.first<Cycle>("WHERE id = ?", {quest}));
    if (!cycle
        || (cycle->process != 0 && cycle->process != self && platform::isRunning(cycle->process))
        || TRY(db.run("UPDATE cycles SET process = ? WHERE id = ? AND process = ?",
                      {self, quest, cycle->process}))
               == 0)
        return std::nullopt;
    Result<Handoff> outcome =
        cycle->noteOnly ? onlyNote(context, *cycle, progress) : attempt(context, *cycle, progress);
    if (!outcome) {
        TRY(db.remove<Cycle>(quest));
        if (const Result<Handoff> unused = db.get<Handoff>(cycle->handoff))
            std::ignore = discardDocument(context, *unused);
    }
    return TRY(std::move(outcome));
}

Result<Handoff> cycleSession(const Context &context, Cycle cycle, const Progress &progress)
{
    TRY(liveQuest(context, cycle.id));
    cycle.process = QCoreApplication::applicationPid();
    TRY(requestCycle(context, cycle));
    const std::optional<Handoff> handoff = TRY(advanceCycle(context, cycle.id, progress));
    if (!handoff)
        return fail(Tr::tr("The quest was stopped before its session was cycled."));
    ensureWatcher(context);
    return *handoff;
}

QString describeCycle(const Handoff &handoff)
{
    if (handoff.delivery == Delivery::Held)
        return Tr::tr("The handoff is saved, but %1. The session is cycled as soon as it can be.")
            .arg(holdReason(handoff.hold));
    return Tr::tr("A fresh session has taken over.");
}

} // namespace sq
