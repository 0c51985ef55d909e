#include "watch/watcher.h"

#include "base/logging.h"
#include "delivery/machine.h"
#include "delivery/typing.h"
#include "handoff/completion.h"
#include "handoff/cycle.h"
#include "memory/notes.h"
#include "quest/lifecycle.h"
#include "quest/review.h"
#include "session/attention.h"
#include "session/environment.h"
#include "watch/budget.h"
#include "watch/jobs.h"
#include "watch/notifier.h"
#include "watch/supervisor.h"
#include "watch/takeover.h"

#include <QFileInfo>

namespace sq {
namespace {

constexpr int napMilliseconds = 200;
constexpr int busyRound = 400;
constexpr int quietRound = 2000;
constexpr int countRound = 15'000;
constexpr int sweepRound = 20'000;
/// Agents update their status a little after their last output.
constexpr qint64 settlingSeconds = 5;

using Kind = Jobs::Kind;

/// What the watcher remembers of a quest.
struct Watched
{
    std::optional<Activity> activity; ///< As last seen.
    bool isCycleDue = false;
    bool isCountDue = false; ///< Its files may have changed since their lines were counted.
    qint64 readUpTo = 0;     ///< In its transcript.
    QDeadlineTimer nextCount{0};
    qint64 stuckOn = 0; ///< When the first of what waits was made.
    qint64 stuckSince = 0;
    bool hasToldOfIt = false;
    qint64 pid = 0;
    /// With its keys, for a successor: tmux forgets it when the agent dies.
    std::optional<QProcessEnvironment> environment;
};

/// The quests for which a message, a cycle, a completion or a start waits.
Result<QSet<qint64>> pendingQuests(const Store &store)
{
    QSet<qint64> quests;
    for (const Message &message : TRY(store.outboxStates(false))) {
        if (isUnderWay(message.delivery))
            quests << message.target;
    }
    for (const Cycle &cycle : TRY(store.all<Cycle>()))
        quests << cycle.id;
    for (const Handoff &handoff : TRY(store.dueCompletions()))
        quests << handoff.source;
    for (const SetUp &setUp : TRY(store.runningSetUps()))
        quests << setUp.id;
    return quests;
}

Result<> rememberEnvironment(const Context &context, const Quest &quest, const Pane &pane,
                             Watched &watched)
{
    if (std::exchange(watched.pid, pane.pid) == pane.pid)
        return {};
    const Context within = TRY(inEnvironmentOf(context, quest));
    watched.environment = within.environment;
    // A quest that the first release started has none stored.
    const bool isKept = TRY(context.store.find<KeptEnvironment>(quest.id)).has_value();
    return isKept ? Result<>() : keepEnvironment(within, quest.id);
}

/// What waits for a reason that may never pass is told of once, after a minute. A message held for
/// an agent that can be seen needs no telling, as its quest then needs the user.
Result<> tellIfStuck(const Context &context, const Quest &quest, const Observation &seen,
                     Watched &watched)
{
    const QList<Message> outbox = TRY(context.store.outbox(quest.id));
    const bool isCycling = TRY(context.store.find<Cycle>(quest.id)).has_value();
    const bool isHeld =
        isCycling || std::ranges::count(outbox, Delivery::Held, &Message::delivery) > 0;
    const bool lacksEnter = seen.hold == Hold::Draft
                            && std::ranges::count(outbox, Delivery::Pasted, &Message::delivery) > 0;
    const bool isStuck = lacksEnter || (isHeld && seen.hold == Hold::Unknown);
    const auto first = std::ranges::find_if(outbox, isUnderWay, &Message::delivery);
    const qint64 stuckOn = first != outbox.end() ? first->created : 0;
    if (!isStuck || watched.stuckSince == 0 || watched.stuckOn != stuckOn) {
        watched.stuckOn = stuckOn;
        watched.stuckSince = isStuck ? context.now() : 0;
        watched.hasToldOfIt = false;
        if (isStuck)
            qCInfo(lcWatch).noquote()
                << "quest" << quest.id << "is in doubt:" << seen.doubt + seen.report.signal
                << "Input box:" << (seen.report.input ? "found" : "none");
        return {};
    }
    const bool isDue = context.now() - watched.stuckSince >= longestDoubt.count();
    if (!isDue || watched.hasToldOfIt)
        return {};
    watched.hasToldOfIt = true;
    if (seen.activity == Activity::Waiting)
        return {};
    const QString text = Tr::tr(
        "Something has waited a minute for this quest's agent, and needs you. “Why Is It Waiting?” tells more.");
    TRY(postNotice(context, quest.id, text));
    return context.log(quest.id, LogKind::Problem, text);
}

/// One look at a quest, and what follows from it.
Result<> tend(const Context &context, qint64 id, Watched &watched)
{
    const Observation seen = TRY([&]() -> Result<Observation> {
        const QuestLock lock = TRY(QuestLock::take(context, id, 0));
        TRY(advanceSetUp(context, lock));
        return flushOutbox(context, lock);
    }());
    const Quest quest = TRY(context.store.get<Quest>(id));
    TRY(tellIfStuck(context, quest, seen, watched));
    TRY(seen.checkSeen());
    const std::optional<Activity> before = std::exchange(watched.activity, seen.activity);
    const bool hasPaused = before != seen.activity && seen.activity != Activity::Working;
    const qint64 read = seen.measured.meter.offset;
    const bool hasWorked = std::exchange(watched.readUpTo, read) != read;
    watched.isCountDue = watched.isCountDue || hasWorked || (before && hasPaused);
    if (seen.isRunning())
        TRY(rememberEnvironment(context, quest, *seen.pane, watched));
    TRY(completeIfDelivered(context, id));
    TRY(enforceBudget(context, TRY(context.store.get<Quest>(id))));
    TRY(supervise(context, TRY(context.store.get<Quest>(id))));
    watched.isCycleDue = TRY(isCycleDue(context, id, seen));
    return {};
}

/// Only for a folder that the user has started an agent in, as git runs its filters.
Result<> countLines(const Context &context, qint64 id)
{
    const Quest quest = TRY(context.store.get<Quest>(id));
    const Result<ChangeList> changes = changesOf(context, quest);
    return changes ? recordCounts(context, id, *changes) : Result<>();
}

/// Decides what is due, and leaves the work to jobs.
class Watcher
{
public:
    Watcher(const Context &context, Dispatcher dispatcher)
        : m_context(context), m_store(context.store), m_dispatcher(std::move(dispatcher)),
          m_notifier(context), m_jobs(context.cancel)
    {
    }

    /// Until there is nothing to watch.
    Result<> run();

private:
    Result<int> round(bool databaseChanged);
    void startTending(qint64 quest);
    void afterTending(qint64 quest);
    void report(Jobs::Key key, const Result<> &outcome);
    Result<bool> shouldEnd() const;
    bool hasItsDatabase() const;

    const Context &m_context;
    const Store &m_store;
    Dispatcher m_dispatcher;
    const QDateTime m_databaseMade = QFileInfo(m_context.home.database()).birthTime();
    QHash<qint64, Watched> m_watched;
    /// A tending job's own copy, which comes back when it has ended.
    QHash<qint64, std::shared_ptr<Watched>> m_lent;
    std::map<Jobs::Key, QString> m_problems;
    QDeadlineTimer m_nextSweep{sweepRound};
    Notifier m_notifier;
    Jobs m_jobs;
};

void Watcher::startTending(qint64 quest)
{
    if (m_lent.contains(quest))
        return;
    const auto watched = m_lent[quest] = std::make_shared<Watched>(m_watched.value(quest));
    m_jobs.start({Kind::Tend, quest}, m_context, [quest, watched](const Context &context) {
        return tend(context, quest, *watched);
    });
}

void Watcher::afterTending(qint64 quest)
{
    Watched watched = *m_lent.take(quest);
    const bool hasStopped = watched.activity == Activity::Stopped;
    if (hasStopped
        && m_watched.value(quest).activity.value_or(Activity::Stopped) != Activity::Stopped)
        m_nextSweep = QDeadlineTimer(0);
    if (std::exchange(watched.isCycleDue, false)) {
        Installation installation = m_context;
        installation.environment = watched.environment.value_or(installation.environment);
        m_jobs.start({Kind::Cycle, quest}, installation,
                     [quest](const Context &context) { return advanceCycle(context, quest); });
    }
    const bool mayCount = watched.activity != Activity::Working || watched.nextCount.hasExpired();
    if (watched.isCountDue && mayCount && !m_jobs.has({Kind::Count, quest})) {
        watched.isCountDue = false;
        watched.nextCount = QDeadlineTimer(countRound);
        m_jobs.start({Kind::Count, quest}, m_context,
                     [quest](const Context &context) { return countLines(context, quest); });
    }
    const bool isGone = failedAs(m_store.get<Quest>(quest), Error::Kind::NotFound);
    const bool awaitsSuccessor = m_store.find<Cycle>(quest).value_or(std::nullopt).has_value();
    if (isGone || (hasStopped && !awaitsSuccessor))
        m_watched.remove(quest);
    else
        m_watched[quest] = watched;
}

/// A problem that lasts is told once. One that may pass goes only to the file.
void Watcher::report(Jobs::Key key, const Result<> &outcome)
{
    if (outcome) {
        m_problems.erase(key);
        return;
    }
    const Error &error = outcome.error();
    if (error.kind == Error::Kind::Busy || error.kind == Error::Kind::Cancelled)
        return;
    const bool wasTold = m_problems[key] == error.message;
    m_problems[key] = error.message;
    const bool endsRequest = key.kind == Kind::Cycle && error.kind != Error::Kind::Unseen;
    if (wasTold && !endsRequest)
        return;
    const bool isOfQuest = key.kind == Kind::Tend || key.kind == Kind::Cycle;
    const Result<Quest> quest = m_store.get<Quest>(isOfQuest ? key.id : 0);
    if (!quest || error.kind == Error::Kind::Unseen) {
        qCWarning(lcWatch).noquote() << "quest" << quest.value_or(Quest()).id << error.message;
        return;
    }
    std::ignore = m_context.log(key.id, LogKind::Problem, error.message);
    if (key.kind == Kind::Cycle)
        std::ignore = postNotice(m_context, key.id, error.message.section('\n', 0, 0));
}

/// Returns how long the next one can wait.
Result<int> Watcher::round(bool databaseChanged)
{
    const Result<QHash<qint64, Pane>> listed = Tmux(m_context).panes();
    const QHash<qint64, Pane> panes = listed.value_or(QHash<qint64, Pane>());
    const QSet<qint64> pending = TRY(pendingQuests(m_store));
    QSet<qint64> quests = pending + QSet<qint64>(m_watched.keyBegin(), m_watched.keyEnd());
    for (const Quest &quest : TRY(m_store.runningQuests()))
        quests << quest.id;
    // A launch may have been cut off before it was recorded.
    for (const qint64 quest : panes.keys()) {
        if (!quests.contains(quest) && m_store.get<Quest>(quest))
            quests << quest;
    }

    int wait = TRY(m_notifier.update()) ? busyRound : quietRound;
    for (const qint64 quest : std::as_const(quests)) {
        const Pane pane = panes.value(quest, {.dead = true});
        const bool stirs =
            pane.dead || QDateTime::currentSecsSinceEpoch() - pane.lastOutput <= settlingSeconds;
        const std::optional<Activity> activity = m_watched.value(quest).activity;
        const bool isPending = pending.contains(quest);
        const bool isIdle = activity == Activity::Idle;
        if (stirs || isPending || !activity || (databaseChanged && !isIdle))
            startTending(quest);
        if (listed && stirs && (isPending || !isIdle))
            wait = std::min(wait, isPending ? busyRound : 2 * busyRound);
    }
    for (const Supervisor &supervisor : TRY(m_store.all<Supervisor>())) {
        if (supervisor.hasVacancy)
            m_jobs.start(
                {Kind::Vacancy, supervisor.id}, m_context,
                [supervisor](const Context &context) { return fillVacancy(context, supervisor); });
    }
    if (m_dispatcher && TRY(m_store.hasDueDispatch()))
        m_jobs.start({Kind::Dispatch}, m_context, m_dispatcher);
    return wait;
}

Result<bool> Watcher::shouldEnd() const
{
    if (!m_watched.isEmpty() || !m_jobs.isEmpty() || m_notifier.isListening())
        return false;
    return !TRY(needsWatcher(m_context));
}

/// A connection goes on with a file that has been removed or replaced.
bool Watcher::hasItsDatabase() const
{
    const QFileInfo file(m_context.home.database());
    return file.exists() && file.birthTime() == m_databaseMade;
}

Result<> Watcher::run()
{
    qint64 version = 0;
    QDeadlineTimer nextRound(0);
    while (hasItsDatabase() && !m_context.cancel.requested()) {
        for (const auto &[key, outcome] : m_jobs.takeEnded()) {
            report(key, outcome);
            if (key.kind == Kind::Tend)
                afterTending(key.id);
        }
        if (m_nextSweep.hasExpired() && !m_jobs.has({Kind::Sweep})) {
            m_nextSweep = QDeadlineTimer(sweepRound);
            m_jobs.start({Kind::Sweep}, m_context,
                         [](const Context &context) { return withoutValue(sweep(context)); });
        }
        const qint64 latest = TRY(m_store.dataVersion());
        const bool changed = std::exchange(version, latest) != latest;
        if (changed || nextRound.hasExpired()) {
            if (TRY(m_store.isOutgrown()))
                return fail(Tr::tr("A later version of Sidequest has taken over."));
            // A round that fails, as on a locked database, is only put off.
            nextRound = QDeadlineTimer(round(changed).value_or(quietRound));
        }
        if (TRY(shouldEnd()))
            return {};
        QCoreApplication::processEvents(); // The keychain and the desktop answer in this thread.
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QThread::msleep(napMilliseconds);
    }
    m_context.cancel.request();
    return {};
}

Result<> watchOnce(const Context &context, const Dispatcher &dispatcher)
{
    const platform::FileLock own =
        TRY(platform::FileLock::take(watcherLockFile(context.home, Store::newestFormat()), 100));
    const platform::FileLock only = TRY(takeOverWatch(context));
    qCInfo(lcWatch) << "watching";
    return Watcher(context, dispatcher).run();
}

} // namespace

Result<bool> needsWatcher(const Context &context)
{
    const Store &store = context.store;
    if (!TRY(store.runningQuests()).isEmpty() || TRY(store.hasDueDispatch()))
        return true;
    if (!TRY(pendingQuests(store)).isEmpty() || !TRY(store.glancesWithNotice()).isEmpty())
        return true;
    return std::ranges::any_of(TRY(store.all<Supervisor>()), &Supervisor::hasVacancy);
}

Result<> watch(const Installation &installation, const Cancel &cancel, const Dispatcher &dispatcher)
{
    // One that is started as its home is being removed must not make it anew.
    if (!QFileInfo::exists(installation.home.database()))
        return {};
    const Context context = TRY(Context::open(installation, cancel));
    while (!hasWatcher(context.home)) {
        const Result<> watched = watchOnce(context, dispatcher);
        if (failedAs(watched, Error::Kind::Busy) || cancel.requested())
            break;
        TRY(watched);
        // Work that came in as the lock was let go would otherwise find no watcher.
        if (!TRY(needsWatcher(context)))
            break;
    }
    return {};
}

} // namespace sq
