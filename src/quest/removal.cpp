#include "quest/removal.h"

#include "base/files.h"
#include "git/unsavedwork.h"
#include "git/worktreelink.h"
#include "quest/consoles.h"

#include <QFileInfo>

namespace sq {
namespace {

Result<UnsavedWork> examineWorktree(const Context &context, const Quest &quest,
                                    const Repository &worktree)
{
    if (QFileInfo(worktree.directory()).isSymLink() || !isLinked(worktree.directory()))
        return UnsavedWork{Tr::tr("git no longer knows it as a worktree")};
    if (const auto other =
            TRY(context.store.openQuestWithin(resolvedPath(worktree.directory()), quest.id)))
        return UnsavedWork{Tr::tr("the quest “%1” works in it").arg(other->title)};
    Result<UnsavedWork> work = findUnsavedWork(worktree);
    if (!work)
        return UnsavedWork{
            Tr::tr("it is not certain that it holds no work (%1)").arg(work.error().message)};
    return work;
}

} // namespace

QString Removal::describe() const
{
    if (folder.isEmpty())
        return {};
    if (!keptBecause.isEmpty())
        return Tr::tr("The worktree %1 stays, because %2.").arg(folder, keptBecause);
    QStringList lines{Tr::tr("The worktree %1 goes.").arg(folder)};
    if (!ignored.isEmpty())
        lines << Tr::tr("With it go these files, which git ignores:")
              << "  " + ignored.join("\n  ");
    if (hasShell)
        lines << Tr::tr("Its shell is closed, with whatever runs in it.");
    if (unmergedCommits > 0)
        lines << Tr::tr("The branch %1 stays, with its %n unmerged commit(s).", nullptr,
                        unmergedCommits)
                     .arg(branch);
    else if (!branch.isEmpty())
        lines << Tr::tr("The branch %1 goes too, if it is merged and no quest is based on it.")
                     .arg(branch);
    return lines.join('\n');
}

Result<Removal> planRemoval(const Context &context, const Quest &quest)
{
    Removal removal{.quest = quest.id, .title = quest.title, .branch = quest.branch};
    const QString folder = context.home.worktree(quest.id);
    if (!quest.ownsWorktree || !QFileInfo::exists(folder))
        return removal;
    const Repository worktree(folder, context.usersEnvironment());
    const UnsavedWork work = TRY(examineWorktree(context, quest, worktree));
    removal.folder = folder;
    removal.keptBecause = work.reason;
    removal.ignored = work.ignored;
    removal.hasShell =
        Tmux(context, Console::Shell).look(quest.id).value_or(std::nullopt).has_value();
    if (removal.isPossible() && worktree.hasBranch(quest.branch)) {
        const Result<QString> onlyThere =
            worktree.text({"rev-list", "--count", "refs/heads/" + quest.branch, "--not",
                           "--exclude=" + quest.branch, "--branches", "--remotes", "--"});
        removal.unmergedCommits = onlyThere.value_or("1").toInt();
    }
    return removal;
}

Result<> removeWorktree(const Context &context, const Removal &approved)
{
    const Quest quest = TRY(context.store.get<Quest>(approved.quest));
    const Removal now = TRY(planRemoval(context, quest));
    if (!now.keptBecause.isEmpty())
        return fail(now.describe());
    if (!std::ranges::all_of(now.ignored,
                             [&](const QString &path) { return approved.ignored.contains(path); }))
        return fail(Tr::tr("The worktree %1 has gained files since they were listed, so it stays.")
                        .arg(now.folder));
    const Repository repository(TRY(context.store.get<Project>(quest.project)).path);
    TRY(closeConsoles(context, quest.id, Spare::Nothing));
    TRY(context.store.remove<SetUp>(quest.id));
    // git's own look is less thorough than that, and refuses any worktree with a submodule.
    if (now.isPossible())
        TRY(repository.at(now.folder).run({"worktree", "remove", "--force", now.folder}));
    const bool isBase = TRY(context.store.hasQuestBasedOn(quest.project, quest.branch));
    // git itself refuses a branch that is checked out or not merged.
    if (now.isPossible() && now.unmergedCommits == 0 && !isBase)
        std::ignore = repository.run({"branch", "-d", "--", quest.branch});
    TRY(context.store.update(Glance{.id = quest.id}, &Glance::files, &Glance::added,
                             &Glance::removed));
    return context.store.update(Quest{.id = quest.id, .ownsWorktree = false}, &Quest::ownsWorktree);
}

Result<QList<Removal>> finishedWorktrees(const Context &context)
{
    QList<Removal> removals;
    for (const Quest &quest : TRY(context.store.quests({.state = QuestState::Completed}))) {
        if (const Removal removal = TRY(planRemoval(context, quest)); !removal.folder.isEmpty())
            removals << removal;
    }
    return removals;
}

Result<> forgetWorktree(const Repository &project, const QString &folder)
{
    const QString gitFolder = TRY(gitFolderListedFor(project, folder));
    if (gitFolder.isEmpty() || QFileInfo::exists(folder))
        return {};
    if (const QString work = TRY(findWorkInGitFolder(project, gitFolder)); !work.isEmpty())
        return fail(
            Tr::tr("The worktree %1 has gone, but git's record of it stays in %2, because %3.")
                .arg(folder, gitFolder, work));
    return withoutValue(project.run({"worktree", "remove", folder}));
}

} // namespace sq
