#include "quest/worktree.h"

#include "base/files.h"
#include "base/text.h"
#include "quest/github.h"
#include "redact/redactor.h"

#include "git/changes.h"
#include "git/submodules.h"
#include "git/worktreelink.h"
#include "quest/removal.h"
#include <QDir>

namespace sq {
namespace {

QString freeBranchName(const Repository &repository, const Quest &quest, const Redacted &title)
{
    const QString topic = quest.type == QuestType::Review
                              ? QString("review-%1").arg(quest.pullRequest)
                              : slugify(title.elided(40), "work");
    const QString stem = QString("quest-%1-%2").arg(quest.id).arg(topic);
    QString name = stem;
    for (int attempt = 2; repository.hasBranch(name); ++attempt)
        name = stem + '-' + QString::number(attempt);
    return name;
}

/// The commit that a new branch starts at. Also settles what its changes are measured against.
Result<QString> startingCommit(const Repository &repository, const QString &folder, Quest &quest,
                               Redactor &redactor)
{
    const QString base = TRY(repository.resolve(!quest.baseCommit.isEmpty() ? quest.baseCommit
                                                : quest.base.isEmpty()      ? "HEAD"
                                                                            : quest.base));
    if (quest.base.isEmpty() && base == repository.resolve("HEAD").value_or(""))
        quest.base = TRY(repository.text({"branch", "--show-current"}));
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
            "These submodules could not be copied from the project's folder, and are empty in the worktree: %1. “git submodule update --init --recursive” there fetches them.")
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
        quest.branch =
            freeBranchName(project, quest, TRY(Redactor::of(context.home)).redact(quest.title));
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

/// Past a rebase or a merge, the base branch's own commits are not the quest's changes.
QString forkPoint(const Repository &worktree, const Quest &quest, const QString &start,
                  const QString &head)
{
    // Earlier releases stored no base for a worktree that began at the project's own branch.
    const QString branch = quest.base.isEmpty() ? "main-worktree/HEAD" : quest.base;
    QString fork = worktree.text({"merge-base", "--", branch, head}).value_or(start);
    // The base has all of it, so only the log tells where the quest last caught up with that.
    if (fork == head)
        fork = worktree
                   .text({"log", "--walk-reflogs", "-1", "--format=%H", "--basic-regexp",
                          "--grep-reflog=(start): ", "--grep-reflog=: Fast-forward$"})
                   .value_or(start);
    return worktree.run({"merge-base", "--is-ancestor", start, fork}) ? fork : start;
}

} // namespace

QString carriedPatch(const Home &home, qint64 quest)
{
    return home.attachments(quest) + ".patch";
}

Result<bool> ensureWorktree(const Context &context, Quest &quest)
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
            made.branch = freeBranchName(repository, quest, redactor.redact(quest.title));
            const QString start = TRY(startingCommit(repository, projectFolder, made, redactor));
            TRY(repository.run({"branch", "--no-track", made.branch, start}));
        }
        TRY(checkOut(context, repository, made));
        if (const QString patch = carriedPatch(context.home, quest.id);
            quest.branch.isEmpty() && QFileInfo(patch).size() > 0)
            TRY(applyChanges(repository.at(folder), patch));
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
    const Repository repository(context.store.get<Project>(after.project).value_or(Project()).path);
    std::ignore = repository.run(
        {"worktree", "remove", "--force", "--force", context.home.worktree(after.id)});
    if (after.branch != before.branch)
        std::ignore = repository.run({"branch", "-D", after.branch});
    Quest restored = before;
    restored.ownsWorktree = false;
    std::ignore = context.store.update(restored, &Quest::ownsWorktree, &Quest::branch, &Quest::base,
                                       &Quest::baseCommit);
}

Result<QString> changesOf(const Context &context, const Quest &quest)
{
    if (quest.type != QuestType::Checkout && !quest.ownsWorktree)
        return fail(Tr::tr("The quest gets its worktree when it starts."));
    if (!QFileInfo(quest.directory).isDir())
        return fail(Tr::tr("The folder %1 has gone.").arg(quest.directory));
    const Repository repository(quest.directory, context.usersEnvironment());
    const Result<> known = repository.check();
    if (failedAs(known, Error::Kind::NotFound))
        return fail(Tr::tr("%1 is not a git repository. Run “git init” there to see changes.")
                        .arg(quest.directory));
    TRY(known);
    const Result<QString> head = repository.resolve("HEAD");
    if (!head) // Before the first commit, everything is new.
        return describeChanges(repository,
                               TRY(repository.text({"hash-object", "-t", "tree", "--stdin"})));
    const QString start = repository.resolve(quest.baseCommit).value_or(*head);
    return describeChanges(repository,
                           quest.ownsWorktree ? forkPoint(repository, quest, start, *head) : start);
}

} // namespace sq
