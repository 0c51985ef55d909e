#include "handoff/cycle.h"

#include "base/files.h"
#include "base/logging.h"
#include "base/text.h"
#include "handoff/posting.h"
#include "memory/notes.h"
#include "quest/launch.h"
#include "quest/lifecycle.h"
#include "session/environment.h"

#include <QFileInfo>

namespace sq {
namespace {

Quest successorOf(const Quest &quest, const Cycle &cycle)
{
    const auto ifGiven = [](const QString &text) {
        return text.isEmpty() ? std::nullopt : std::optional(text);
    };
    return withAgent(quest, {ifGiven(cycle.agent), ifGiven(cycle.account), ifGiven(cycle.model)});
}

/// Held by whoever works on the quest's request.
QString claimFile(const Context &context, qint64 quest)
{
    return context.home.runFolder(quest) + "/cycle.lock";
}

Result<platform::FileLock> claim(const Context &context, const Quest &quest)
{
    Result<platform::FileLock> lock = platform::FileLock::take(claimFile(context, quest.id), 100);
    if (failedAs(lock, Error::Kind::Busy))
        return fail(Tr::tr("“%1” is being handed off already.").arg(quest.title),
                    Error::Kind::Busy);
    return lock;
}

Result<Session> sessionToCycle(const Context &context, const Quest &quest)
{
    const std::optional<Session> session = TRY(lastConversation(context, quest.id));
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

bool tellsOf(const Handoff &handoff, const Session &session)
{
    return handoff.session == session.id && handoff.turns == session.turns
           && handoff.spent == session.spent;
}

/// Written anew if the session has gone on since an earlier try.
Result<Handoff> currentHandoff(const Context &context, Cycle &cycle, const Progress &progress)
{
    const Session session = TRY(sessionToCycle(context, TRY(context.store.get<Quest>(cycle.id))));
    const Handoff earlier = TRY(context.store.find<Handoff>(cycle.handoff)).value_or(Handoff());
    if (tellsOf(earlier, session) && QFileInfo::exists(earlier.file))
        return earlier;

    const Composition composition = TRY(compose(
        context, session, {.offline = cycle.offline, .automatic = cycle.automatic}, progress));
    Handoff handoff = composition.toHandoff(HandoffKind::Cycle, context.now());
    handoff.id = earlier.id;
    handoff.file = earlier.file;
    handoff.target = cycle.id;
    const Redacted markdown = renderDocument(composition.summary, context.clock());
    if (!handoff.file.isEmpty())
        TRY(writeFile(handoff.file, markdown.text().toUtf8()));
    TRY(saveDocument(context, handoff, markdown));
    cycle.handoff = handoff.id;
    TRY(context.store.update(cycle, &Cycle::handoff));
    TRY(leaveNote(context, composition));
    return handoff;
}

/// An agent that has hit its limit may show a dialog about that, and has no turn to finish.
Hold holdOn(const Observation &seen)
{
    // Of a custom agent, that it is quiet is all that can be known.
    if (seen.report.isOpaque && seen.isRunning())
        return seen.activity == Activity::Working ? Hold::Busy : Hold::None;
    const bool hasFailed = !seen.measured.session.failure.isEmpty();
    const bool hasDraft = seen.report.input && !seen.report.input->isEmpty;
    return seen.activity == Activity::Waiting && hasFailed && !hasDraft ? Hold::None : seen.hold;
}

/// Whether an earlier try was cut off just after it had started the successor.
Result<bool> hasTakenOver(const Context &context, const Cycle &cycle)
{
    const std::optional<Handoff> handoff = TRY(context.store.find<Handoff>(cycle.handoff));
    if (!handoff)
        return false;
    const QuestLock lock = TRY(QuestLock::take(context, cycle.id));
    const Quest quest = TRY(context.store.get<Quest>(cycle.id));
    return settleSuccession(context, lock, successorOf(quest, cycle), *handoff);
}

Result<Handoff> finish(const Context &context, Cycle &cycle)
{
    const Store &store = context.store;
    const qint64 handoff = std::exchange(cycle.handoff, 0); // No failure may discard it now.
    TRY(store.remove<Cycle>(cycle.id));
    const Session next = TRY(store.get<Session>(TRY(store.get<Quest>(cycle.id)).session));
    TRY(context.log(
        cycle.id, LogKind::Info,
        Tr::tr("Session %1 has taken over, in %2.").arg(next.number).arg(agentName(next.agent))));
    return store.get<Handoff>(handoff);
}

Result<Handoff> held(const Context &context, Cycle &cycle, Handoff handoff, Hold hold)
{
    qCInfo(lcHandoff).noquote() << "quest" << cycle.id << "cannot be cycled yet:" << nameOf(hold);
    cycle.process = 0;
    TRY(context.store.update(cycle, &Cycle::process));
    handoff.delivery = Delivery::Held;
    handoff.hold = hold;
    return handoff;
}

Result<Handoff> attempt(const Context &context, Cycle &cycle, const Progress &progress)
{
    const Store &store = context.store;
    cycle.process = QCoreApplication::applicationPid();
    TRY(store.update(cycle, &Cycle::process));
    if (TRY(hasTakenOver(context, cycle)))
        return finish(context, cycle);
    const Handoff handoff = TRY(currentHandoff(context, cycle, progress));
    TRY(context.cancel.check());

    const QuestLock lock = TRY(QuestLock::take(context, cycle.id));
    if (!TRY(store.find<Cycle>(cycle.id)))
        return fail(Tr::tr("The quest was stopped before its session was cycled."),
                    Error::Kind::Cancelled);
    // Before reconciling, which closes the terminal of an agent that has exited.
    const Context within =
        TRY(inEnvironmentOf(context, successorOf(TRY(store.get<Quest>(cycle.id)), cycle)));
    const Hold hold = holdOn(TRY(reconcile(context, lock)));
    if (hold != Hold::None)
        return held(context, cycle, handoff, hold);
    const Quest quest = TRY(store.get<Quest>(cycle.id));
    if (!tellsOf(handoff, TRY(sessionToCycle(context, quest))))
        return held(context, cycle, handoff, Hold::Busy);

    const Result<> launched = launchAgent(within, lock, successorOf(quest, cycle),
                                          Succession{handoff, guidanceFor(handoff), cycle.message});
    if (failedAs(launched, Error::Kind::Busy))
        return held(context, cycle, handoff, Hold::Draft);
    TRY(launched);
    return finish(context, cycle);
}

Result<Handoff> onlyNote(const Context &context, const Cycle &cycle)
{
    const Handoff note = TRY(writeLatestNote(context, cycle.id, {.offline = cycle.offline}));
    TRY(context.store.remove<Cycle>(cycle.id));
    const Session session = TRY(context.store.get<Session>(note.session));
    TRY(context.log(cycle.id, LogKind::Info, noteLanded(session.number)));
    return note;
}

Result<> checkRequest(const Context &context, const Quest &quest, const Cycle &cycle)
{
    TRY(checkIsOpen(quest));
    if (cycle.noteOnly)
        return {};
    const Quest successor = successorOf(quest, cycle);
    TRY(sessionToCycle(context, quest));
    TRY(checkDraft(context, {successor, {.description = cycle.message}}));
    return checkLaunchable(TRY(inEnvironmentOf(context, successor)), successor);
}

/// Saves the request, joined with one that is pending.
Result<> saveRequest(const Context &context, const Quest &quest, Cycle &cycle)
{
    return context.store.transaction([&]() -> Result<> {
        const std::optional<Cycle> pending = TRY(context.store.find<Cycle>(cycle.id));
        if (pending && cycle.noteOnly)
            return fail(Tr::tr("“%1” is being handed off already.").arg(quest.title));
        if (pending)
            cycle.handoff = pending->handoff;
        if (pending && !cycle.message.contains(pending->message))
            cycle.message = (pending->message + "\n\n" + cycle.message).trimmed();
        return context.store.save(cycle);
    });
}

Result<> drop(const Context &context, const Cycle &cycle)
{
    TRY(context.store.remove<Cycle>(cycle.id));
    const std::optional<Handoff> unused = TRY(context.store.find<Handoff>(cycle.handoff));
    return unused ? discardDocument(context, *unused) : Result<>();
}

bool mayPass(const Error &error)
{
    return error.kind == Error::Kind::Busy || error.kind == Error::Kind::Unseen
           || error.kind == Error::Kind::Unsettled;
}

} // namespace

Result<> requestCycle(const Context &context, const Cycle &asked)
{
    const Quest quest = TRY(context.store.get<Quest>(asked.id));
    TRY(checkRequest(context, quest, asked));
    const platform::FileLock claimed = TRY(claim(context, quest));
    Cycle cycle = asked;
    return saveRequest(context, quest, cycle);
}

Result<bool> isCycleDue(const Context &context, qint64 quest, const Observation &seen)
{
    const std::optional<Cycle> cycle = TRY(context.store.find<Cycle>(quest));
    if (!cycle || platform::FileLock::isTaken(claimFile(context, quest)))
        return false;
    const bool wasCutOff = cycle->process != 0 && seen.activity;
    return cycle->noteOnly || wasCutOff || holdOn(seen) == Hold::None;
}

Result<> advanceCycle(const Context &context, qint64 quest)
{
    const platform::FileLock claimed = TRY(claim(context, TRY(context.store.get<Quest>(quest))));
    std::optional<Cycle> cycle = TRY(context.store.find<Cycle>(quest));
    if (!cycle)
        return {};
    const Result<Handoff> outcome =
        cycle->noteOnly ? onlyNote(context, *cycle) : attempt(context, *cycle, {});
    // The next watcher goes on with what this one's end has cancelled.
    if (outcome || mayPass(outcome.error()) || context.cancel.requested())
        return withoutValue(outcome);
    TRY(drop(context, *cycle));
    if (cycle->message.isEmpty())
        return withoutValue(outcome);
    return fail(
        outcome.error().message + '\n'
            + Tr::tr("The session was not cycled. Your message was: %1").arg(cycle->message),
        outcome.error().kind);
}

Result<Handoff> cycleSession(const Context &context, const Cycle &asked, const Progress &progress)
{
    const Quest quest = TRY(reconciled(context, asked.id));
    TRY(checkRequest(context, quest, asked));
    const platform::FileLock claimed = TRY(claim(context, quest));
    std::optional<Cycle> pending = TRY(context.store.find<Cycle>(quest.id));
    Cycle cycle = asked;
    cycle.process = QCoreApplication::applicationPid();
    TRY(saveRequest(context, quest, cycle));

    const Result<Handoff> outcome = attempt(context, cycle, progress);
    if (!outcome && outcome.error().kind != Error::Kind::Unsettled) {
        const bool isStillAsked = TRY(context.store.find<Cycle>(quest.id)).has_value();
        TRY(drop(context, cycle));
        // The caller hears of its own request, but an earlier one is not its to lose.
        if (pending && isStillAsked)
            TRY(context.store.save(*pending));
    }
    ensureWatcher(context);
    return outcome;
}

} // namespace sq
