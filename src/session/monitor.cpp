#include "session/monitor.h"

#include "agents/registry.h"
#include "base/files.h"
#include "base/text.h"
#include "digest/redactor.h"
#include "session/sessions.h"
#include "session/tap.h"
#include "session/tmux.h"

#include <QFileInfo>
#include <QProcess>

namespace sq {
namespace {

/// After an interrupt the user's correction goes first.
constexpr qint64 interruptGrace = 3000;

Result<> recordStopped(const Context &context, const Quest &quest)
{
    if (quest.activity == Activity::Stopped)
        return {};
    return context.db().transaction([&]() -> Result<> {
        TRY(context.db().run("UPDATE sessions SET closed = 1 WHERE quest = ?", {quest.id}));
        return context.db().update<Quest>(quest.id, {{"activity", Activity::Stopped}});
    });
}

Result<> recordCrash(const Context &context, const Quest &quest, const Pane &pane)
{
    // What a signal cuts off says nothing of the cause.
    const QString lastWords =
        pane.exitStatus > 128
            ? QString()
            : pane.screen.text().section("Pane is dead", 0, 0).trimmed().section('\n', -4);
    const QString failure =
        Tr::tr("%1 exited with status %2.").arg(agentName(quest.agent)).arg(pane.exitStatus);
    TRY(context.db().update<Session>(quest.session, {{"failure", "exit: " + failure}}));
    return context.log(quest.id, LogKind::Problem,
                       failure + ' ' + oneLine(Redactor().redact(lastWords), 400));
}

Observation judge(const Report &report, const Pane &pane, bool justInterrupted)
{
    if (report.activity == Activity::Working)
        return {Activity::Working, Hold::Busy, report.input};
    if (report.activity == Activity::Waiting)
        return {Activity::Waiting, Hold::Asking};
    if (!report.activity || !report.input) {
        const bool showsDialog = pane.isQuiet() && !pane.screen.text().isEmpty();
        return showsDialog ? Observation{Activity::Waiting, Hold::Asking}
                           : Observation{Activity::Working, Hold::Starting};
    }
    if (!report.input->isEmpty)
        return {Activity::Idle, Hold::Draft, report.input};
    return {Activity::Idle, justInterrupted ? Hold::Interrupted : Hold::None, report.input};
}

Result<Observation> observeRunning(const Context &context, const Quest &quest, const Pane &pane)
{
    Session session = TRY(context.db().get<Session>(quest.session));
    const QString runFolder = context.home.runFolder(quest.id);

    const auto isTaken = [&](const QString &path) {
        return context.db()
                   .number("SELECT count(*) FROM sessions WHERE transcript = ?", {path})
                   .value_or(1)
               > 0;
    };
    const QString announced = readText(stateFile(runFolder)).value_or(QString());
    const Report report = TRY(findAgent(session.agent))
                              ->report({pane.pid, pane.title, pane.screen, pane.isQuiet(),
                                        announced, session.configFolder, session.resumeId,
                                        session.transcript, session.started, isTaken});
    if ((!report.resumeId.isEmpty() && report.resumeId != session.resumeId)
        || (!report.transcript.isEmpty() && report.transcript != session.transcript)) {
        TRY(measureSession(context, session));
        session = TRY(followSession(context, quest.id, report.resumeId, report.transcript));
    }
    const Meter meter = TRY(measureSession(context, session));
    const qint64 sinceWritten = stampOf(session).modified.msecsTo(QDateTime::currentDateTimeUtc());
    Observation observation =
        judge(report, pane, meter.interrupted && sinceWritten < interruptGrace);
    // A launch that was killed half-way may have left it in the backlog.
    if (observation.activity != quest.activity)
        TRY(context.db().update<Quest>(
            quest.id, {{"activity", observation.activity}, {"state", QuestState::Active}}));
    return observation;
}

} // namespace

Result<QuestLock> QuestLock::take(const Context &context, qint64 quest, int milliseconds)
{
    Result<platform::FileLock> lock =
        platform::FileLock::take(context.home.runFolder(quest) + "/lock", milliseconds);
    if (failedAs(lock, Error::Kind::Busy))
        return fail(
            Tr::tr("Another Sidequest process is busy with quest %1. Try again in a moment.")
                .arg(quest),
            Error::Kind::Busy);
    return QuestLock(quest, TRY(std::move(lock)));
}

Result<Observation> observe(const Context &context, const QuestLock &lock)
{
    const Quest quest = TRY(context.db().get<Quest>(lock.quest()));
    const std::optional<Pane> pane = TRY(Tmux(context).look(quest.id));
    if (pane && !pane->dead && quest.session != 0 && quest.state != QuestState::Completed)
        return observeRunning(context, quest, *pane);
    if (pane && pane->exitStatus != 0)
        TRY(recordCrash(context, quest, *pane));
    if (pane || quest.activity != Activity::Stopped)
        TRY(stopAgent(context, lock));
    return Observation();
}

Result<Quest> liveQuest(const Context &context, qint64 quest)
{
    TRY(context.db().get<Quest>(quest));
    if (const Result<QuestLock> lock = QuestLock::take(context, quest, 1000))
        TRY(observe(context, *lock));
    return context.db().get<Quest>(quest);
}

Result<> observeAll(const Context &context)
{
    QList<qint64> quests = TRY(Tmux(context).panes()).keys();
    for (const Quest &quest : TRY(context.db().select<Quest>("WHERE activity != 'stopped'"))) {
        if (!quests.contains(quest.id))
            quests << quest.id;
    }
    for (const qint64 quest : std::as_const(quests)) {
        if (context.db().get<Quest>(quest))
            TRY(liveQuest(context, quest));
    }
    return {};
}

Result<> stopAgent(const Context &context, const QuestLock &lock)
{
    const Quest quest = TRY(context.db().get<Quest>(lock.quest()));
    // Recorded first: a command that runs in this very terminal does not outlive it.
    if (auto session =
            TRY(context.db().first<Session>("WHERE id = ? AND NOT closed", {quest.session})))
        TRY(measureSession(context, *session));
    TRY(recordStopped(context, quest));
    return Tmux(context).stop(quest.id);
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
    case Hold::None:
    case Hold::Pasted:
    case Hold::Launched:
        break;
    }
    return Tr::tr("an earlier note goes first");
}

void ensureWatcher(const Installation &installation)
{
    const Home &home = installation.home;
    if (platform::FileLock::isTaken(watcherLockFile(home)))
        return;
    QProcessEnvironment variables = withoutMarks(installation.environment);
    variables.insert("SIDEQUEST_HOME", home.root());
    QProcess watcher;
    watcher.setProgram(installation.cli);
    watcher.setArguments({"watch"});
    watcher.setProcessEnvironment(variables);
    watcher.setWorkingDirectory("/");
    watcher.setStandardInputFile(QProcess::nullDevice());
    watcher.setStandardOutputFile(QProcess::nullDevice());
    watcher.setStandardErrorFile(QProcess::nullDevice());
    watcher.startDetached();
}

} // namespace sq
