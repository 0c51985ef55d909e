#include "quest/finish.h"

#include "git/branches.h"
#include "git/submodules.h"

namespace sq {
namespace {

using branches::listed;

Result<> checkHasBase(const Quest &quest, const Basis &basis, const WorkStatus &status)
{
    if (!quest.ownsWorktree)
        return fail(
            Tr::tr("A checkout quest works in the project's own folder, so it has no base."));
    if (status.base.isEmpty())
        return fail((basis.base.isEmpty()
                         ? Tr::tr("The quest has no base branch.")
                         : Tr::tr("The quest's base, %1, no longer exists.").arg(basis.base))
                    + ' ' + Tr::tr("Edit the quest to give it one."));
    return checkIsSettled(status);
}

std::unexpected<Error> conflict(const QString &other, const QStringList &paths)
{
    return fail(
        Tr::tr("Nothing was changed: the quest conflicts with %1 in %2.").arg(other, listed(paths)),
        Error::Kind::Conflict);
}

std::unexpected<Error> commitFirst(const QStringList &paths)
{
    return fail(Tr::tr("Nothing was merged: commit the changes in %1 first.").arg(listed(paths)),
                Error::Kind::Uncommitted);
}

/// So that the base's own commits never count as the quest's changes, once it has them all.
Result<> recordFork(const Context &context, const Quest &quest, const QString &commit)
{
    return context.store.update(Quest{.id = quest.id, .baseCommit = commit}, &Quest::baseCommit);
}

Result<> checkIsClean(const Context &context, const Quest &quest, const Repository &checkout,
                      const QString &branch)
{
    if (TRY(branches::isHalfWay(checkout)))
        return fail(
            Tr::tr(
                "Nothing was merged: %1 has an unfinished merge, rebase or conflict. Finish that first.")
                .arg(checkout.directory()));
    const QStringList dirty = TRY(branches::uncommitted(checkout, false));
    if (dirty.isEmpty())
        return {};
    const std::optional<Quest> owner = TRY(context.store.questOnBranch(quest.project, branch));
    const QString advice =
        owner
            ? Tr::tr(
                  "That is the quest “%1”. Once it is completed, this one merges into its base instead.")
                  .arg(owner->title)
            : Tr::tr("Commit or stash them there, and merge again.");
    return fail(
        Tr::tr("Nothing was merged: %1 is checked out in %2, with uncommitted changes in %3.")
            .arg(branch, checkout.directory(), listed(dirty))
        + ' ' + advice);
}

/// Returns what is left to say of it, after a space.
Result<QString> mergeIn(const Repository &checkout, const QString &commit, const QString &message)
{
    const QString before = TRY(checkout.resolve("HEAD"));
    TRY(branches::merge(checkout, commit, message));
    const QStringList behind =
        followPins(checkout, before, checkout.worktrees().value_or(QStringList()));
    if (behind.isEmpty())
        return QString();
    return ' '
           + Tr::tr(
                 "These submodules in %1 could not follow, so a commit there would take their change back: %2. Run “git submodule update --recursive” first.")
                 .arg(checkout.directory(), listed(behind));
}

QString remarkOnWhatIsLeft(const WorkStatus &status)
{
    const QStringList left = status.uncommitted + status.overlooked;
    return left.isEmpty() ? QString() : ' ' + Tr::tr("Still uncommitted: %1.").arg(listed(left));
}

Result<QString> pushBranch(const Repository &top, const QString &branch)
{
    TRY(branches::push(top, branch));
    const QString remote = TRY(branches::pushRemoteOf(top, branch));
    return Tr::tr("Pushed %1 to %2.").arg(branch, remote);
}

} // namespace

Result<> checkIsSettled(const WorkStatus &status)
{
    if (status.isHalfWay)
        return fail(Tr::tr(
            "The quest's folder has an unfinished merge, rebase or conflict. Finish that in the shell, or let the agent."));
    if (status.branch.isEmpty())
        return fail(Tr::tr("The quest's folder is on no branch. Check one out in the shell."));
    return {};
}

Result<QString> commitWork(const Context &context, const Quest &quest, const QString &message)
{
    if (message.trimmed().isEmpty())
        return fail(Tr::tr("A commit needs a message."));
    const Basis basis = TRY(basisOf(context, quest));
    const WorkStatus status = TRY(statusOfWork(context, quest, basis));
    TRY(checkIsSettled(status));
    if (status.uncommitted.isEmpty())
        return fail(Tr::tr("There is nothing to commit."));
    TRY(branches::commitAll(basis.top, message));
    const QString commit = TRY(basis.top.text({"rev-parse", "--short", "HEAD"}));
    return Tr::tr("Committed %1 on %2.").arg(commit, status.branch)
           + remarkOnWhatIsLeft(TRY(statusOfWork(context, quest, TRY(basisOf(context, quest)))));
}

Result<QString> pushWork(const Context &context, const Quest &quest)
{
    const Basis basis = TRY(basisOf(context, quest));
    const WorkStatus status = TRY(statusOfWork(context, quest, basis));
    TRY(checkIsSettled(status));
    return TRY(pushBranch(basis.top, status.branch)) + remarkOnWhatIsLeft(status);
}

Result<QString> pushBase(const Context &context, const Quest &quest)
{
    const Basis basis = TRY(basisOf(context, quest));
    const WorkStatus status = TRY(statusOfWork(context, quest, basis));
    if (status.target.isEmpty())
        return fail(Tr::tr("The quest has no base branch."));
    // The agent has no business in the base's folder.
    const Result<QString> pushed = pushBranch(basis.top, status.target);
    return pushed ? pushed : fail(pushed.error().message);
}

Result<QString> updateFromBase(const Context &context, const Quest &quest)
{
    const Basis before = TRY(basisOf(context, quest));
    QString remark;
    if (const QString &upstream = before.upstream; !upstream.isEmpty()) {
        const Result<QByteArray> fetched = before.top.run(
            {"fetch", "--quiet", "--no-recurse-submodules", "--", upstream.section('/', 2, 2)});
        if (!fetched)
            remark =
                ' '
                + Tr::tr("The remote could not be asked for more: %1").arg(fetched.error().message);
    }
    const Basis basis = TRY(basisOf(context, quest));
    const WorkStatus status = TRY(statusOfWork(context, quest, basis));
    TRY(checkHasBase(quest, basis, status));
    if (!basis.upstream.isEmpty() && !basis.top.isAncestor(basis.upstream, status.newest))
        remark += ' '
                  + Tr::tr("%1 has other commits, which come only once they are in %2.")
                        .arg(basis.upstream.section('/', 2), status.newest);
    if (status.behind == 0)
        return Tr::tr("The quest has all that %1 has.").arg(status.newest) + remark;
    if (!status.conflicts.isEmpty())
        return conflict(status.newest, status.conflicts);
    const QString newest = TRY(basis.top.resolve(status.newest));
    // A fast-forward minds only the edits to the files that it brings. With any edits, git could
    // not take back a merge that a hook refuses.
    QStringList dirty = TRY(branches::uncommitted(basis.top, false));
    if (status.ahead == 0) {
        const QStringList brought =
            TRY(basis.top.paths({"diff-tree", "-r", "-z", "--name-only", "HEAD", newest}));
        dirty.removeIf([&](const QString &path) { return !brought.contains(path); });
    }
    if (!dirty.isEmpty())
        return commitFirst(dirty);
    remark += TRY(
        mergeIn(basis.top, newest, QString("Merge %1 into %2").arg(status.newest, status.branch)));
    TRY(recordFork(context, quest, newest));
    return Tr::tr("Merged %n commit(s) of %1 into the quest.", nullptr, status.behind)
               .arg(status.newest)
           + remark;
}

Result<QString> mergeIntoBase(const Context &context, const Quest &quest)
{
    const Basis basis = TRY(basisOf(context, quest));
    const Repository &top = basis.top;
    const WorkStatus status = TRY(statusOfWork(context, quest, basis));
    TRY(checkHasBase(quest, basis, status));
    const QString &target = status.target;
    if (target.isEmpty() || target == status.branch)
        return fail(
            Tr::tr(
                "The quest's base, %1, is no branch here that it could be merged into. Create a pull request instead.")
                .arg(status.base));
    if (!status.uncommitted.isEmpty())
        return commitFirst(status.uncommitted);
    if (status.isMerged)
        return Tr::tr("The quest is merged already.");
    if (status.ahead == 0)
        return fail(Tr::tr("The quest has no commit that %1 lacks.").arg(target));
    const QString tip = TRY(top.resolve("refs/heads/" + target));
    if (const QStringList paths = TRY(branches::tryMerge(top, tip, basis.head)).conflicts;
        !paths.isEmpty())
        return conflict(target, paths);

    const QString message = QString("Merge branch '%1'").arg(status.branch);
    const QString folder =
        TRY(top.text({"for-each-ref", "--format=%(worktreepath)", "refs/heads/" + target}));
    QString remark = remarkOnWhatIsLeft(status);
    // A bare repository lists itself for its HEAD.
    if (isCheckedOut(folder) && !folder.isEmpty()) {
        TRY(checkIsClean(context, quest, top.at(folder), target));
        remark += TRY(mergeIn(top.at(folder), basis.head, message));
    } else {
        TRY(branches::mergeUnseen(top, target, basis.head, message));
    }
    TRY(recordFork(context, quest, basis.fork));
    return Tr::tr("Merged %1 into %2.").arg(status.branch, target) + remark;
}

Result<QString> requestToResolve(const Context &context, const Quest &quest)
{
    const Basis basis = TRY(basisOf(context, quest));
    const WorkStatus status = TRY(statusOfWork(context, quest, basis));
    TRY(checkHasBase(quest, basis, status));
    if (status.conflicts.isEmpty())
        return fail(Tr::tr("The quest has no conflict with %1.").arg(status.newest));
    return QString(
               "This branch conflicts with %1 in: %2. Commit what you have, merge %1 into this branch, resolve the conflicts so that the changes of both sides are kept, run the tests, and commit the merge. Do not rebase or push.")
        .arg(status.newest, status.conflicts.mid(0, 50).join(", "));
}

Result<QString> requestToPull(const Context &context, const Quest &quest)
{
    const Repository top = TRY(topOf(context, quest));
    const QString branch = TRY(top.currentBranch());
    const QString remote = TRY(branches::pushRemoteOf(top, branch));
    return QString(
               "My push was rejected, because %1 has commits on %2 that are not here. Fetch them, merge them into this branch, resolve any conflicts, run the tests, and commit the merge. Do not rebase or push.")
        .arg(remote, branch);
}

} // namespace sq
