#include "watch/supervisor.h"

#include "base/text.h"
#include "handoff/cycle.h"
#include "quest/lifecycle.h"
#include "session/accounts.h"
#include "session/sessions.h"
#include "store/projects.h"

namespace sq {
namespace {

constexpr qint64 hour = 3'600'000;

struct Act
{
    Cycle cycle;
    QString reason;
};

std::optional<Act> fallback(const Supervisor &supervisor, const Quest &quest, const QString &reason)
{
    const QString agent = supervisor.fallbackAgent;
    const bool isThereAlready =
        agent == quest.agent
        && supervisor.fallbackAccount.compare(quest.account, Qt::CaseInsensitive) == 0;
    // A restart can help an agent that died, but not one whose account is spent.
    if (supervisor.fallbackAgent.isEmpty()
        || (isThereAlready && quest.activity != Activity::Stopped))
        return std::nullopt;
    return Act{
        {.agent = supervisor.fallbackAgent,
         .account = supervisor.fallbackAccount.isEmpty() ? "default" : supervisor.fallbackAccount},
        reason + ' ' + Tr::tr("Carrying on in %1.").arg(agentName(agent))};
}

Result<std::optional<Act>> chooseAct(const Context &context, const Supervisor &supervisor,
                                     const Quest &quest)
{
    const Measurement measured =
        TRY(measure(context, TRY(context.store.get<Session>(quest.session))));
    const Session &session = measured.session;
    if (session.turns == 0 || quest.activity == Activity::Working)
        return std::nullopt;
    if (quest.activity == Activity::Stopped)
        return session.failure.startsWith("exit")
                   ? fallback(supervisor, quest, Tr::tr("The agent died."))
                   : std::nullopt;
    if (TRY(findAgent(context.home, session.agent))
            ->isUsageLimit(session.failure + ' ' + measured.meter.apiError))
        return fallback(supervisor, quest, Tr::tr("The agent hit a usage limit."));
    if (quest.activity == Activity::Idle && supervisor.contextPercent > 0
        && quest.contextPercent >= supervisor.contextPercent)
        return Act{
            {}, Tr::tr("The context is %1% full. Cycling the session.").arg(quest.contextPercent)};
    return std::nullopt;
}

/// A problem that lasts is told once an hour.
Result<> complain(const Context &context, qint64 quest, const QString &text)
{
    const QList<LogEntry> lately = TRY(context.store.logSince(quest, context.now() - hour));
    if (std::ranges::count(lately, text, &LogEntry::text) > 0)
        return {};
    return context.log(quest, LogKind::Problem, text);
}

} // namespace

Result<> saveSupervisor(const Context &context, Supervisor &supervisor)
{
    supervisor.name = oneLine(supervisor.name);
    if (supervisor.name.isEmpty())
        return fail(Tr::tr("A supervisor needs a name."));
    if (const Result<Supervisor> other = findSupervisor(context, supervisor.name);
        other && other->id != supervisor.id)
        return fail(Tr::tr("There is a supervisor named “%1” already.").arg(supervisor.name));
    if (supervisor.contextPercent < 0 || supervisor.contextPercent > 100
        || supervisor.mostActive < 0 || supervisor.hourlyCap < 1)
        return fail(
            Tr::tr("The context must be between 0 and 100%, and the hourly cap at least 1."));
    if (!supervisor.fallbackAgent.isEmpty())
        TRY(findAgent(context.home, supervisor.fallbackAgent));
    if (!supervisor.fallbackAccount.isEmpty()) {
        if (supervisor.fallbackAgent.isEmpty())
            return fail(Tr::tr("A fallback account needs its agent to be named."));
        TRY(findAccount(context, supervisor.fallbackAgent, supervisor.fallbackAccount));
    }
    return context.store.save(supervisor);
}

Result<> supervise(const Context &context, const Quest &quest)
{
    const Store &store = context.store;
    if (quest.supervisor == 0 || quest.session == 0 || quest.state != QuestState::Active)
        return {};
    if (TRY(store.find<Cycle>(quest.id)))
        return {};
    const Supervisor supervisor = TRY(store.get<Supervisor>(quest.supervisor));
    std::optional<Act> act = TRY(chooseAct(context, supervisor, quest));
    if (!act)
        return {};
    const QString name = supervisor.name + ": ";
    const QList<LogEntry> lately = TRY(store.logSince(quest.id, context.now() - hour));
    if (std::ranges::count(lately, LogKind::Supervisor, &LogEntry::kind) >= supervisor.hourlyCap)
        return complain(context, quest.id,
                        name
                            + Tr::tr("The cap of %n automatic handoff(s) an hour is reached.",
                                     nullptr, supervisor.hourlyCap));
    act->cycle.id = quest.id;
    act->cycle.automatic = true;
    if (const Result<> requested = requestCycle(context, act->cycle); !requested)
        return complain(context, quest.id, name + requested.error().message);
    return context.log(quest.id, LogKind::Supervisor, name + act->reason);
}

Result<> fillVacancy(const Context &context, Supervisor supervisor)
{
    const Store &store = context.store;
    supervisor.hasVacancy = false;
    TRY(store.update(supervisor, &Supervisor::hasVacancy));
    for (const Quest &next :
         TRY(store.quests({.state = QuestState::Backlog, .supervisor = supervisor.id}))) {
        const QList<Quest> active =
            TRY(store.quests({.state = QuestState::Active, .supervisor = supervisor.id}));
        if (active.size() >= supervisor.mostActive)
            break;
        const Result<Quest> started = startQuest(context, next.id);
        const QString text = started ? Tr::tr("Started this quest, as another was completed.")
                                     : started.error().message;
        TRY(context.log(next.id, started ? LogKind::Info : LogKind::Problem,
                        supervisor.name + ": " + text));
    }
    return {};
}

} // namespace sq
