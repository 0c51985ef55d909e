#include "desk/asking.h"

#include "quest/launch.h"
#include "session/attention.h"
#include "session/locks.h"
#include "session/observation.h"

namespace sq {
namespace {

enum class Look { AtRecords, AtTerminal };

/// Puts what is seen in place of what is recorded, as reconcile() will.
Result<> overlay(const Context &context, QuestView &view)
{
    Quest &quest = view.quest;
    const Observation seen = TRY(observe(context, quest));
    view.doubt = seen.doubt;
    view.glance = TRY(glanceAt(context, quest, seen));
    if (seen.activity && seen.activity != quest.activity) {
        ensureWatcher(context);
        quest.activity = *seen.activity;
    }
    if (seen.isRunning())
        quest.state = QuestState::Active;
    return {};
}

QList<UsageLimit> limitsOf(const Context &context, const Meter &meter)
{
    QList<UsageLimit> limits(meter.limits.begin(), meter.limits.end());
    limits.removeIf([&](const UsageLimit &limit) { return limit.resets <= context.now(); });
    return limits;
}

Result<QuestView> viewOf(const Context &context, const Quest &quest, Look look)
{
    const Store &store = context.store;
    QuestView view{quest};
    view.glance = TRY(store.findOrNew<Glance>(quest.id));
    view.setUp = TRY(store.find<SetUp>(quest.id));
    view.pull = TRY(store.find<PullRequest>(quest.id));
    if (look != Look::AtRecords)
        TRY(overlay(context, view));
    view.brief = TRY(store.get<Brief>(quest.id));
    view.project = TRY(store.get<Project>(quest.project)).name;
    view.supervisor = TRY(store.find<Supervisor>(quest.supervisor)).value_or(Supervisor()).name;
    view.log = TRY(store.logOf(quest.id));
    std::ranges::reverse(view.log);
    const std::optional<Cycle> cycle = TRY(store.find<Cycle>(quest.id));
    view.isCycling = cycle && !cycle->noteOnly;

    for (const Session &recorded : TRY(store.sessionsOf(quest.id))) {
        SessionStatus status = TRY(statusOf(context, recorded));
        const bool isCurrent = recorded.id == quest.session && look != Look::AtRecords;
        if (recorded.id == quest.session && !isCurrent)
            view.limits = limitsOf(context, TRY(store.meterOf(recorded.transcript)).meter);
        if (isCurrent || status.note) {
            const Measurement measured = TRY(measure(context, recorded));
            status = TRY(statusOf(context, measured.session));
            view.quest.spent += measured.session.spent - recorded.spent;
            if (isCurrent)
                view.limits = limitsOf(context, measured.meter);
            if (isCurrent && measured.isNew)
                view.quest.contextPercent = measured.contextPercent;
        }
        view.sessions << status;
    }
    return view;
}

} // namespace

Result<QuestView> Desk::quest(qint64 id) const
{
    if (hostOf(id) != 0) {
        Result<QuestView> seen = ask(hostOf(id), "quest", &Desk::quest, id);
        for (const QuestView &view :
             seen ? QList<QuestView>() : TRY(lastKnown(hostOf(id), seen.error()))) {
            if (view.quest.id == id)
                return view;
        }
        return seen;
    }
    const Context &context = *TRY(open());
    return sq::viewOf(context, TRY(context.store.get<Quest>(id)), Look::AtTerminal);
}

Result<QList<QuestView>> Desk::quests(const QuestFilter &filter) const
{
    if (const qint64 host = hostFor(filter.project); host != 0) {
        Result<QList<QuestView>> seen = ask(host, "quests", &Desk::quests, filter);
        if (seen)
            return seen;
        QList<QuestView> views = TRY(lastKnown(host, seen.error()));
        views.removeIf([&](const QuestView &view) {
            return (filter.project != 0 && view.quest.project != filter.project)
                   || view.quest.state != filter.state.value_or(view.quest.state);
        });
        // With none to say so, it would pass for the present state.
        return views.isEmpty() ? seen : views;
    }
    const Context &context = *TRY(open());
    const QHash<qint64, Pane> panes = Tmux(context).panes().value_or(QHash<qint64, Pane>());
    QList<QuestView> views;
    for (const Quest &quest : TRY(context.store.quests(filter))) {
        const bool mayRun = quest.activity != Activity::Stopped || panes.contains(quest.id);
        views << TRY(sq::viewOf(context, quest, mayRun ? Look::AtTerminal : Look::AtRecords));
    }
    return views;
}

Result<QuestView> Desk::recordsOf(qint64 id) const
{
    ON_HOST(id, recordsOf, id);
    const Context &context = *TRY(open());
    return sq::viewOf(context, TRY(context.store.get<Quest>(id)), Look::AtRecords);
}

Result<QList<SessionStatus>> Desk::history(const Quest &quest, bool ofProject, int limit) const
{
    ON_HOST(quest.id, history, quest, ofProject, limit);
    const Context &context = *TRY(open());
    QList<SessionStatus> statuses;
    for (Session session : TRY(context.store.history(quest, ofProject, limit))) {
        // Reading a whole imported transcript is left to keepHouse().
        if (TRY(context.store.meterOf(session.transcript)).id != 0)
            session = TRY(measure(context, session)).session;
        statuses << TRY(statusOf(context, session));
    }
    return statuses;
}

Result<> Desk::checkFolderOf(const Quest &quest) const
{
    ON_HOST(quest.id, checkFolderOf, quest);
    return with(checkHasStartingFolder, quest);
}

Result<QList<Fallback>> Desk::fallbacksFor(const Quest &quest) const
{
    ON_HOST(quest.id, fallbacksFor, quest);
    QList<Fallback> found;
    const QList<Account> all = TRY(accounts());
    for (const QString &agent : agentIds()) {
        if (!TRY(hasAgent(agent)))
            continue;
        found << Fallback{agent};
        for (const Account &account : all) {
            if (account.agent == agent)
                found << Fallback{agent, account.name};
        }
    }
    found.removeIf([&](const Fallback &one) {
        return one.agent == quest.agent
               && one.account.compare(quest.account, Qt::CaseInsensitive) == 0;
    });
    std::ranges::stable_partition(found,
                                  [&](const Fallback &one) { return one.agent == quest.agent; });
    return found;
}

} // namespace sq
