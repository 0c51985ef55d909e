#include "watch/watcher.h"

#include "base/files.h"
#include "handoff/cycle.h"
#include "handoff/outbox.h"
#include "memory/notes.h"
#include "session/tmux.h"
#include "watch/budget.h"
#include "watch/notify.h"
#include "watch/supervisor.h"

#include <QFileInfo>

#include <future>
#include <map>

namespace sq {
namespace {

constexpr int napMilliseconds = 200;
constexpr int busyRound = 400;
constexpr int quietRound = 2000;
constexpr int sweepRound = 20'000;
/// Agents update their status a little after their last output.
constexpr qint64 settlingSeconds = 5;
constexpr qint64 sweepJob = 0;

const char *const questsWithPending =
    R"(SELECT target FROM handoffs WHERE delivery = 'held' OR delivery = 'typed' AND hold IN ('pasted', 'launched')
    UNION SELECT id FROM cycles)";

class Watcher
{
public:
    Watcher(const Context &context, Cancel cancel)
        : m_context(context), m_db(context.db()), m_cancel(std::move(cancel))
    {
    }

    /// Until there is nothing to watch.
    Result<> run();
    Result<bool> hasWork();

private:
    Result<QSet<qint64>> ids(const char *sql);
    Result<int> round(bool databaseChanged);
    Result<> tend(qint64 quest);
    /// Slow work runs beside the rounds, one job for each key.
    void startJob(qint64 key, const std::function<Result<>(const Context &)> &work);
    void report(qint64 quest, const Result<> &result);

    const Context &m_context;
    Database &m_db;
    Cancel m_cancel;
    std::map<qint64, std::future<void>> m_jobs;
    QHash<qint64, Activity> m_activities;
    QHash<qint64, QString> m_problems;
    QDeadlineTimer m_nextSweep{sweepRound};
};

Result<QSet<qint64>> Watcher::ids(const char *sql)
{
    QSet<qint64> found;
    for (QSqlQuery rows = TRY(m_db.query(sql)); rows.next();)
        found << rows.value(0).toLongLong();
    return found;
}

Result<bool> Watcher::hasWork()
{
    return !m_activities.isEmpty() || !m_jobs.empty() || TRY(needsWatcher(m_context));
}

void Watcher::startJob(qint64 key, const std::function<Result<>(const Context &)> &work)
{
    if (m_jobs.contains(key))
        return;
    m_jobs[key] =
        std::async(std::launch::async, [key, work, installation = Installation(m_context)] {
            const Result<Context> context = Context::open(installation);
            const Result<> done = context ? work(*context) : Result<>();
            if (done || done.error().kind == Error::Kind::Cancelled)
                return;
            if (const Result<Quest> quest = context->db().get<Quest>(key)) {
                std::ignore = context->log(key, LogKind::Problem, done.error().message);
                notifyDesktop(*context, *quest, done.error().message);
            }
        });
}

void Watcher::report(qint64 quest, const Result<> &result)
{
    if (!result && result.error().kind != Error::Kind::Busy
        && std::exchange(m_problems[quest], result.error().message) != result.error().message)
        std::ignore = m_context.log(quest, LogKind::Problem, result.error().message);
}

Result<> Watcher::tend(qint64 id)
{
    if (!m_db.get<Quest>(id)) {
        m_activities.remove(id);
        return {};
    }
    const Observation seen = TRY(flushOutbox(m_context, TRY(QuestLock::take(m_context, id, 0))));
    const Quest quest = TRY(m_db.get<Quest>(id));
    if (seen.activity == Activity::Waiting && m_activities.value(id) != Activity::Waiting)
        notifyDesktop(m_context, quest, Tr::tr("%1 needs you.").arg(agentName(quest.agent)));
    if (seen.isRunning())
        m_activities[id] = seen.activity;
    else if (m_activities.remove(id))
        m_nextSweep = QDeadlineTimer(0);

    TRY(enforceBudget(m_context, quest));
    TRY(supervise(m_context, TRY(m_db.get<Quest>(id))));
    const std::optional<Cycle> cycle = TRY(m_db.first<Cycle>("WHERE id = ?", {id}));
    const bool wasKilled = cycle && cycle->process != 0 && !platform::isRunning(cycle->process);
    if (cycle
        && (cycle->noteOnly || wasKilled || seen.hold == Hold::None
            || (cycle->automatic && seen.hold == Hold::Asking))) {
        startJob(id, [id, cancel = m_cancel](const Context &context) -> Result<> {
            TRY(advanceCycle(context, id, {.cancel = cancel}));
            return {};
        });
    }
    return {};
}

/// Returns how long the next one can wait.
Result<int> Watcher::round(bool databaseChanged)
{
    std::erase_if(m_jobs, [](const auto &job) {
        return job.second.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    const QHash<qint64, Pane> panes = TRY(Tmux(m_context).panes());
    const QSet<qint64> pending = TRY(ids(questsWithPending));
    QSet<qint64> quests = TRY(ids("SELECT id FROM quests WHERE activity != 'stopped'")) + pending;
    for (const qint64 quest : m_activities.keys())
        quests << quest;

    bool busy = !m_jobs.empty();
    for (const qint64 quest : std::as_const(quests)) {
        const Pane pane = panes.value(quest, {.dead = true});
        const bool stirs =
            pane.dead || QDateTime::currentSecsSinceEpoch() - pane.lastOutput <= settlingSeconds;
        if (stirs || pending.contains(quest) || !m_activities.contains(quest)
            || (databaseChanged && m_activities[quest] != Activity::Idle))
            report(quest, tend(quest));
        busy =
            busy
            || (stirs && (pending.contains(quest) || m_activities.value(quest) != Activity::Idle));
    }
    TRY(completeDeliveredSources(m_context));
    TRY(fillVacancies(m_context));
    if (m_nextSweep.hasExpired() && !m_jobs.contains(sweepJob)) {
        m_nextSweep = QDeadlineTimer(sweepRound);
        startJob(sweepJob, [cancel = m_cancel](const Context &context) -> Result<> {
            TRY(sweep(context, cancel));
            return {};
        });
    }
    return busy || !m_jobs.empty() ? (pending.isEmpty() ? 2 * busyRound : busyRound) : quietRound;
}

Result<> Watcher::run()
{
    qint64 version = 0;
    QDeadlineTimer nextRound(0);
    while (QFileInfo::exists(m_context.home.database()) && !m_cancel.requested()) {
        const qint64 latest = TRY(m_db.dataVersion());
        const bool changed = std::exchange(version, latest) != latest;
        if (changed || nextRound.hasExpired()) {
            // A round that fails, as on a locked database, is only put off.
            nextRound = QDeadlineTimer(round(changed).value_or(quietRound));
            if (!TRY(hasWork()) && !m_nextSweep.hasExpired())
                return {};
        }
        QCoreApplication::processEvents(); // The keychain answers jobs through this thread.
        QThread::msleep(napMilliseconds);
    }
    m_cancel.request();
    return {};
}

} // namespace

Result<bool> needsWatcher(const Context &context)
{
    return TRY(context.db().number(
               R"(SELECT EXISTS (SELECT 1 FROM quests WHERE activity != 'stopped') OR EXISTS (SELECT 1 FROM cycles)
        OR EXISTS (SELECT 1 FROM supervisors WHERE has_vacancy) OR EXISTS (SELECT 1 FROM handoffs WHERE delivery = 'held' OR delivery = 'typed' AND hold IN ('pasted', 'launched'))
        OR EXISTS (SELECT 1 FROM handoffs WHERE completes_source AND delivery IN ('stored', 'confirmed')))"))
           != 0;
}

Result<> watch(const Installation &installation, const Cancel &cancel)
{
    const Context context = TRY(Context::open(installation));
    TRY(makePrivateFolder(context.home.path("run")));
    Watcher watcher(context, cancel);
    // Work that came in as the lock was let go would otherwise find no watcher.
    do {
        const auto lock = platform::FileLock::take(watcherLockFile(context.home), 100);
        if (!lock)
            return {};
        TRY(watcher.run());
    } while (!cancel.requested() && TRY(watcher.hasWork()));
    return {};
}

} // namespace sq
