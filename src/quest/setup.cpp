#include "quest/setup.h"

#include "base/text.h"
#include "git/worktreeinclude.h"
#include "quest/consoles.h"
#include "session/attention.h"
#include "session/environment.h"

namespace sq {
namespace {

Result<ProjectSettings> settingsFor(const Context &context, qint64 quest)
{
    return context.store.findOrNew<ProjectSettings>(TRY(context.store.get<Quest>(quest)).project);
}

} // namespace

Result<> includeFiles(const Context &context, const Quest &quest)
{
    constexpr qsizetype mostNamed = 5;
    const Repository project(TRY(context.store.get<Project>(quest.project)).path,
                             context.usersEnvironment());
    const Result<QStringList> leftOut =
        copyIncluded(project, project.at(quest.directory), context.cancel);
    TRY(context.cancel.check());
    QStringList problems = leftOut ? *leftOut : QStringList(leftOut.error().message);
    if (problems.size() > mostNamed)
        problems = problems.first(mostNamed)
                   << Tr::tr("Nor were %n more.", nullptr, int(problems.size() - mostNamed));
    if (problems.isEmpty())
        return {};
    return context.log(quest.id, LogKind::Problem, ".worktreeinclude: " + problems.join(' '));
}

Result<> readyWorktree(const Context &context, const Quest &quest, bool isForeign)
{
    const bool hasCommand = !TRY(settingsFor(context, quest.id)).setUp.isEmpty();
    // A set-up command would run a stranger's code, beside the user's secrets.
    if (isForeign || quest.type == QuestType::Review) {
        const QString folder = TRY(context.store.get<Project>(quest.project)).path;
        if (!hasCommand && readIncludeList(folder).value_or(QString()).isEmpty())
            return {};
        return context.log(
            quest.id, LogKind::Info,
            isForeign
                ? Tr::tr(
                      "Work from elsewhere gets neither your ignored files nor the set-up command. If you trust it, choose Set Up Worktree.")
                : Tr::tr(
                      "A pull request gets neither your ignored files nor the set-up command. If you trust it, choose Set Up Worktree."));
    }
    TRY(includeFiles(context, quest));
    SetUp due{.id = quest.id};
    return hasCommand ? context.store.save(due) : Result<>();
}

Result<bool> beginSetUp(const Context &context, const QuestLock &lock)
{
    const Store &store = context.store;
    const std::optional<SetUp> due = TRY(store.find<SetUp>(lock.quest()));
    if (!due || due->state == SetUpState::Running)
        return due.has_value();
    const QString command = TRY(settingsFor(context, lock.quest())).setUp;
    if (command.isEmpty()) {
        TRY(dropSetUp(context, lock));
        return false;
    }
    Quest quest = TRY(store.get<Quest>(lock.quest()));
    TRY(runInConsole(context, quest, Console::SetUp, command));
    SetUp running{.id = quest.id, .state = SetUpState::Running, .started = context.now()};
    quest.state = QuestState::Active;
    quest.updated = context.now();
    TRY(store.transaction([&]() -> Result<> {
        TRY(store.save(running));
        TRY(keepEnvironment(context, quest.id));
        return store.update(quest, &Quest::state, &Quest::updated);
    }));
    TRY(recordAttention(context, quest.id));
    ensureWatcher(context);
    return true;
}

Result<bool> observeSetUp(const Context &context, const QuestLock &lock)
{
    const std::optional<SetUp> setUp = TRY(context.store.find<SetUp>(lock.quest()));
    if (!setUp || setUp->state != SetUpState::Running)
        return false;
    const std::optional<Pane> pane = TRY(Tmux(context, Console::SetUp).look(lock.quest()));
    const int limit = TRY(settingsFor(context, lock.quest())).setUpSeconds;
    QString problem;
    if (!pane)
        problem = Tr::tr("The set-up command was cut off.");
    else if (pane->dead && pane->exitStatus == 0)
        return true;
    else if (pane->dead)
        problem = Tr::tr("The set-up command failed with status %1.").arg(pane->exitStatus);
    else if (context.now() - setUp->started > qint64(limit) * 1000)
        problem = Tr::tr("The set-up command had not ended after %1, and was stopped.")
                      .arg(shortDuration(limit));
    if (!problem.isEmpty())
        TRY(failSetUp(context, lock, problem));
    return false;
}

Result<> failSetUp(const Context &context, const QuestLock &lock, const QString &problem)
{
    constexpr int rowsKept = 500;
    const Tmux tmux(context, Console::SetUp);
    const QString shown = tmux.history(lock.quest(), rowsKept).value_or(QString());
    Redactor redactor(context.home);
    SetUp failed{.id = lock.quest(),
                 .state = SetUpState::Failed,
                 .problem = redactor.redact(problem),
                 .output = redactor.redact(shown.trimmed())};
    TRY(tmux.stop(lock.quest()));
    return context.store.transaction([&]() -> Result<> {
        TRY(context.store.save(failed));
        TRY(context.log(lock.quest(), LogKind::Problem, problem));
        return recordAttention(context, lock.quest());
    });
}

Result<> stopSetUp(const Context &context, const QuestLock &lock)
{
    if (!TRY(context.store.find<SetUp>(lock.quest())))
        return {};
    SetUp due{.id = lock.quest()};
    TRY(context.store.save(due));
    return Tmux(context, Console::SetUp).stop(lock.quest());
}

Result<> dropSetUp(const Context &context, const QuestLock &lock)
{
    TRY(stopSetUp(context, lock));
    return context.store.remove<SetUp>(lock.quest());
}

} // namespace sq
