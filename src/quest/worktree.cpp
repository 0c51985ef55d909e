#include "quest/worktree.h"

#include "base/files.h"
#include "base/text.h"
#include "git/repository.h"
#include "quest/github.h"
#include "redact/redactor.h"

#include <QDir>

namespace sq {
namespace {

bool hasBranch(const Repository &repository, const QString &branch)
{
    return !branch.isEmpty() && repository.resolve("refs/heads/" + branch).has_value();
}

QString freeBranchName(const Repository &repository, const Quest &quest, const Redacted &title)
{
    const QString topic = quest.type == QuestType::Review
                              ? QString("review-%1").arg(quest.pullRequest)
                              : slugify(title.elided(40), "work");
    const QString stem = QString("quest-%1-%2").arg(quest.id).arg(topic);
    QString name = stem;
    for (int attempt = 2; hasBranch(repository, name); ++attempt)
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

/// Commits of the revision that are on no other branch, here or on a remote.
int commitsOnlyOn(const Repository &repository, const QString &revision, const QString &ownBranch)
{
    return repository
        .text({"rev-list", "--count", revision, "--not", "--exclude=" + ownBranch, "--branches",
               "--remotes", "--"})
        .value_or("1")
        .toInt();
}

Result<QString> reasonToKeep(const Context &context, const Quest &quest, const QString &folder)
{
    const Repository worktree(folder);
    if (QFileInfo(folder).isSymLink() || !QFileInfo(folder + "/.git").isFile()
        || worktree.root().value_or(QString()) != resolvedPath(folder))
        return Tr::tr("git no longer knows it as a worktree");
    if (const auto other = TRY(context.store.openQuestWithin(resolvedPath(folder), quest.id)))
        return Tr::tr("the quest “%1” works in it").arg(other->title);
    const QStringList changed =
        TRY(worktree.paths({"status", "--porcelain", "-z", "--no-renames", "--untracked-files=all",
                            "--ignore-submodules=none"}));
    if (!changed.isEmpty())
        return Tr::tr("it has uncommitted changes in %n file(s), such as %1", nullptr,
                      int(changed.size()))
            .arg(changed.first().mid(3));
    if (!worktree.run({"symbolic-ref", "-q", "HEAD"}) && commitsOnlyOn(worktree, "HEAD", "-") > 0)
        return Tr::tr("it has commits that are on no branch");
    return QString();
}

} // namespace

QString carriedPatch(const Home &home, qint64 quest)
{
    return home.attachments(quest) + ".patch";
}

Result<bool> ensureWorktree(const Context &context, Quest &quest)
{
    const QString folder = context.home.worktree(quest.id);
    if (quest.type == QuestType::Checkout || (quest.ownsWorktree && QFileInfo::exists(folder)))
        return false;
    if (QFileInfo::exists(folder))
        return fail(Tr::tr("%1 is in the way of the quest's worktree. Move it, and try again.")
                        .arg(folder));
    const QString projectFolder = TRY(context.store.get<Project>(quest.project)).path;
    const Repository repository(projectFolder);
    const QString root = TRY(repository.root());
    TRY(makePrivateFolder(QFileInfo(folder).path()));

    Quest made = quest;
    made.ownsWorktree = true;
    made.directory =
        QDir::cleanPath(resolvedPath(QFileInfo(folder).path()) + '/' + QFileInfo(folder).fileName()
                        + '/' + QDir(root).relativeFilePath(projectFolder));
    const Result<> done = [&]() -> Result<> {
        if (hasBranch(repository, quest.branch)) {
            // Its folder was removed, and git may still list it.
            std::ignore = repository.run({"worktree", "remove", folder});
        } else {
            Redactor redactor = TRY(Redactor::of(context.home));
            made.branch = freeBranchName(repository, quest, redactor.redact(quest.title));
            const QString start = TRY(startingCommit(repository, projectFolder, made, redactor));
            TRY(repository.run({"branch", "--no-track", made.branch, start}));
        }
        TRY(repository.run({"worktree", "add", folder, made.branch}));
        if (const QString patch = carriedPatch(context.home, quest.id);
            quest.branch.isEmpty() && QFileInfo(patch).size() > 0)
            TRY(Repository(folder).run({"apply", "--binary", "--whitespace=nowarn", patch}));
        QDir().mkpath(made.directory);
        return context.store.update(made, &Quest::ownsWorktree, &Quest::directory, &Quest::branch,
                                    &Quest::baseCommit);
    }();
    if (!done) {
        discardFreshWorktree(context, quest, made);
        return std::unexpected(done.error());
    }
    quest = made;
    return true;
}

void discardFreshWorktree(const Context &context, const Quest &before, const Quest &after)
{
    const Repository repository(context.store.get<Project>(after.project).value_or(Project()).path);
    std::ignore =
        repository.run({"worktree", "remove", "--force", context.home.worktree(after.id)});
    if (after.branch != before.branch)
        std::ignore = repository.run({"branch", "-D", after.branch});
    Quest restored = before;
    restored.ownsWorktree = false;
    std::ignore =
        context.store.update(restored, &Quest::ownsWorktree, &Quest::branch, &Quest::baseCommit);
}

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
    if (unmergedCommits > 0)
        lines << Tr::tr("The branch %1 stays, with its %n unmerged commit(s).", nullptr,
                        unmergedCommits)
                     .arg(branch);
    return lines.join('\n');
}

Result<Removal> planRemoval(const Context &context, const Quest &quest)
{
    Removal removal{.quest = quest.id, .title = quest.title, .branch = quest.branch};
    const QString folder = context.home.worktree(quest.id);
    if (!quest.ownsWorktree || !QFileInfo::exists(folder))
        return removal;
    removal.folder = folder;
    removal.keptBecause = TRY(reasonToKeep(context, quest, folder));
    if (!removal.isPossible())
        return removal;
    const Repository worktree(folder);
    removal.ignored = TRY(worktree.paths(
        {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"}));
    if (hasBranch(worktree, quest.branch))
        removal.unmergedCommits =
            commitsOnlyOn(worktree, "refs/heads/" + quest.branch, quest.branch);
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
    if (now.isPossible())
        TRY(repository.run({"worktree", "remove", now.folder}));
    const bool isBase = TRY(context.store.hasQuestBasedOn(quest.project, quest.branch));
    // git itself refuses a branch that is checked out or not merged.
    if (now.isPossible() && now.unmergedCommits == 0 && !isBase)
        std::ignore = repository.run({"branch", "-d", "--", quest.branch});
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

Result<QString> changesOf(const Quest &quest)
{
    if (quest.type != QuestType::Checkout && !quest.ownsWorktree)
        return fail(Tr::tr("The quest gets its worktree when it starts."));
    if (!QFileInfo(quest.directory).isDir())
        return fail(Tr::tr("The folder %1 has gone.").arg(quest.directory));
    const Repository repository(quest.directory);
    const Result<QString> root = repository.root();
    if (!root && root.error().message.contains("not a git repository"))
        return fail(Tr::tr("%1 is not a git repository. Run “git init” there to see changes.")
                        .arg(quest.directory));
    TRY(withoutValue(root));
    // Past a rebase or a merge, the base branch's own commits are not the quest's changes.
    QString base = quest.baseCommit.isEmpty() ? "HEAD" : quest.baseCommit;
    if (const Result<QString> fork = repository.text({"merge-base", "--", quest.base, "HEAD"});
        fork && quest.ownsWorktree && *fork != repository.resolve("HEAD").value_or("")
        && repository.run({"merge-base", "--is-ancestor", base, *fork}))
        base = *fork;
    return QString::fromUtf8(TRY(repository.changesSince(base, false)));
}

} // namespace sq
