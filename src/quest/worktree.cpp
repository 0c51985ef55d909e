#include "quest/worktree.h"

#include "base/files.h"
#include "quest/github.h"
#include "redact/redactor.h"

#include "git/changes.h"
#include "git/submodules.h"
#include "git/worktreelink.h"
#include "quest/branchname.h"
#include "quest/removal.h"
#include <QDir>

namespace sq {
namespace {

/// The commit that a new branch starts at. Also settles what its changes are measured against.
Result<QString> startingCommit(const Repository &repository, const QString &folder, Quest &quest,
                               Redactor &redactor)
{
    const QString base = TRY(repository.resolve(!quest.baseCommit.isEmpty() ? quest.baseCommit
                                                : quest.base.isEmpty()      ? "HEAD"
                                                                            : quest.base));
    if (quest.base.isEmpty() && base == repository.resolve("HEAD").value_or(""))
        quest.base = TRY(repository.currentBranch());
    quest.baseCommit = base;
    if (quest.type != QuestType::Review)
        return base;
    const QString remote = TRY(remoteOf(folder));
    const Result<QByteArray> fetched =
        repository.run({"fetch", "--", remote, QString("pull/%1/head").arg(quest.pullRequest)});
    if (!fetched)
        return fail(Tr::tr("Could not fetch pull request %1. %2")
                        .arg(quest.pullRequest)
                        .arg(redactor.redact(fetched.error().message).text()));
    const QString head = TRY(repository.resolve("FETCH_HEAD"));
    quest.baseCommit = repository.text({"merge-base", base, head}).value_or(base);
    return head;
}

/// A hook that fails makes git fail too, but only after the worktree is complete.
Result<> checkOut(const Context &context, const Repository &repository, const Quest &quest)
{
    const QString folder = context.home.worktree(quest.id);
    const Result<QByteArray> added =
        repository.run({"worktree", "add", "--quiet", folder, quest.branch});
    // One that was killed half-way is still locked.
    if (!added
        && (!isLinked(folder) || QFileInfo::exists(TRY(repository.at(folder).ownPath("locked")))))
        return withoutValue(added);
    if (!added)
        TRY(context.log(
            quest.id, LogKind::Problem,
            Tr::tr("The worktree is made, but the repository's post-checkout hook failed.") + ' '
                + added.error().message));
    const QStringList empty =
        fillSubmodules(repository.at(folder), repository.root().value_or(repository.directory()),
                       TRY(repository.worktrees()));
    if (empty.isEmpty())
        return {};
    return context.log(
        quest.id, LogKind::Problem,
        Tr::tr(
            "These submodules could not be copied from the project's folder, and are empty in the worktree: %1. “git submodule update --init --recursive” there fetches them, if their commits were pushed.")
            .arg(empty.join(", ")));
}

/// A copy of a home must not work in the original's worktree, so it gets a branch of its own.
Result<> moor(const Context &context, Quest &quest)
{
    const QString folder = context.home.worktree(quest.id);
    const Repository project(TRY(context.store.get<Project>(quest.project)).path,
                             context.environment);
    if (TRY(relink(project, folder)))
        return {};
    const bool hasBranch = project.hasBranch(quest.branch);
    if (!hasBranch
        || !TRY(project.text(
                    {"for-each-ref", "--format=%(worktreepath)", "refs/heads/" + quest.branch}))
                .isEmpty()) {
        const QString start =
            TRY(project.resolve(hasBranch ? "refs/heads/" + quest.branch : quest.baseCommit));
        quest.branch = TRY(freeBranchName(context, project, quest));
        TRY(project.run({"branch", "--no-track", quest.branch, start}));
        TRY(context.store.update(quest, &Quest::branch));
    }
    TRY(adoptAsWorktree(project, folder, quest.branch));
    return context.log(
        quest.id, LogKind::Problem,
        Tr::tr(
            "git did not know this folder as a worktree, as after a copy. It is one again, on the branch %1, with its files as they were.")
            .arg(quest.branch));
}

} // namespace

QString carriedPatch(const Home &home, qint64 quest)
{
    return home.attachments(quest) + ".patch";
}

Result<bool> ensureWorktree(const Context &context, Quest &quest, bool isFromElsewhere)
{
    const QString folder = context.home.worktree(quest.id);
    if (isAdrift(context.home, quest))
        TRY(moor(context, quest));
    if (quest.type == QuestType::Checkout || (quest.ownsWorktree && QFileInfo::exists(folder)))
        return false;
    if (QFileInfo::exists(folder))
        return fail(Tr::tr("%1 is in the way of the quest's worktree. Move it, and try again.")
                        .arg(folder));
    const QString projectFolder = TRY(context.store.get<Project>(quest.project)).path;
    const Repository repository(projectFolder, context.environment);
    const QString subfolder = TRY(repository.text({"rev-parse", "--show-prefix"}));
    TRY(makePrivateFolder(QFileInfo(folder).path()));

    Quest made = quest;
    made.ownsWorktree = true;
    made.directory = QDir::cleanPath(resolvedPath(QFileInfo(folder).path()) + '/'
                                     + QFileInfo(folder).fileName() + '/' + subfolder);
    TRY(forgetWorktree(repository, folder));
    const Result<> done = [&]() -> Result<> {
        if (!repository.hasBranch(quest.branch)) {
            Redactor redactor = TRY(Redactor::of(context.home));
            if (!quest.wantedBranch.isEmpty())
                TRY(checkNewBranch(repository, quest.wantedBranch));
            const QString name = quest.wantedBranch.isEmpty()
                                     ? TRY(freeBranchName(context, repository, quest))
                                     : quest.wantedBranch;
            const QString start = TRY(startingCommit(repository, projectFolder, made, redactor));
            TRY(repository.run({"branch", "--no-track", name, start}));
            made.branch = name; // Only now, as a failure deletes it.
        }
        TRY(checkOut(context, repository, made));
        if (const QString patch = carriedPatch(context.home, quest.id);
            quest.branch.isEmpty() && QFileInfo(patch).size() > 0)
            TRY(applyChanges(repository.at(folder), patch,
                             isFromElsewhere ? unfilledSubmodules(repository.at(folder))
                                             : QStringList()));
        QDir().mkpath(made.directory);
        return context.store.update(made, &Quest::ownsWorktree, &Quest::directory, &Quest::branch,
                                    &Quest::base, &Quest::baseCommit);
    }();
    if (!done) {
        discardFreshWorktree(context, quest, made);
        return std::unexpected(done.error());
    }
    quest = made;
    return true;
}

bool isAdrift(const Home &home, const Quest &quest)
{
    const QString folder = home.worktree(quest.id);
    return quest.ownsWorktree && QFileInfo(folder + "/.git").isFile() && !isLinked(folder);
}

Result<int> relinkWorktrees(const Context &context, qint64 project)
{
    int count = 0;
    for (const Quest &quest : TRY(context.store.quests({.project = project}))) {
        if (!isAdrift(context.home, quest))
            continue;
        const Repository repository(TRY(context.store.get<Project>(quest.project)).path);
        count += relink(repository, context.home.worktree(quest.id)).value_or(false) ? 1 : 0;
    }
    return count;
}

void discardFreshWorktree(const Context &context, const Quest &before, const Quest &after)
{
    const Repository repository(context.store.get<Project>(after.project).value_or(Project()).path,
                                context.environment);
    std::ignore = repository.run(
        {"worktree", "remove", "--force", "--force", context.home.worktree(after.id)});
    if (after.branch != before.branch)
        std::ignore = repository.run({"branch", "-D", after.branch});
    Quest restored = before;
    restored.ownsWorktree = false;
    std::ignore = context.store.update(restored, &Quest::ownsWorktree, &Quest::branch, &Quest::base,
                                       &Quest::baseCommit);
}

} // namespace sq
