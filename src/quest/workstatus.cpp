#include "quest/workstatus.h"

#include "git/branches.h"
#include "git/snapshot.h"

namespace sq {
namespace {

/// For a remote's branch, the one here that follows it.
QString targetOf(const Basis &basis)
{
    if (basis.top.hasBranch(basis.base))
        return basis.base;
    const QString namesake = basis.base.section('/', 1);
    const bool follows =
        !basis.upstream.isEmpty() && branches::upstreamOf(basis.top, namesake) == basis.upstream;
    return follows ? namesake : QString();
}

/// Whether a merge would leave the other as it is, as after a squash.
Result<bool> addsNothingTo(const Basis &basis, const QString &other)
{
    const branches::TrialMerge trial = TRY(branches::tryMerge(basis.top, other, basis.head));
    return trial.conflicts.isEmpty()
           && trial.tree == TRY(basis.top.text({"rev-parse", other + "^{tree}"}));
}

/// After a squash, the base can go on to change the same lines.
bool wasSquashed(const Basis &basis, const QString &newest, const QStringList &conflicts)
{
    constexpr qsizetype mostTried = 10;
    const QStringList commits =
        basis.top
            .text({"--literal-pathspecs", "rev-list", "--first-parent", "--reverse",
                   basis.head + ".." + newest, "--", conflicts.first()})
            .value_or(QString())
            .split('\n', Qt::SkipEmptyParts);
    return std::ranges::any_of(commits.mid(0, mostTried), [&](const QString &commit) {
        return addsNothingTo(basis, commit).value_or(false);
    });
}

Result<> compareWithBase(const Basis &basis, WorkStatus &status)
{
    const Repository &top = basis.top;
    status.target = targetOf(basis);
    status.newest = status.target.isEmpty() ? basis.base : status.target;
    if (!basis.upstream.isEmpty() && !top.isAncestor(basis.upstream, status.newest)
        && top.isAncestor(status.newest, basis.upstream))
        status.newest = basis.upstream.section('/', 2);
    const QString newest = TRY(top.resolve(status.newest));
    const QStringList counts =
        TRY(top.text({"rev-list", "--left-right", "--count", newest + "..." + basis.head}))
            .split('\t');
    status.behind = counts.value(0).toInt();
    status.ahead = counts.value(1).toInt();
    // Histories with nothing in common cannot be tried, which the merge itself will say.
    if (status.ahead > 0 && status.behind > 0)
        status.conflicts =
            branches::tryMerge(top, basis.head, newest).value_or(branches::TrialMerge()).conflicts;
    if (basis.fork == basis.head)
        return {};
    status.isMerged =
        status.conflicts.isEmpty()
            ? status.ahead == 0
                  || (status.behind > 0 && addsNothingTo(basis, newest).value_or(false))
            : wasSquashed(basis, newest, status.conflicts);
    return {};
}

} // namespace

Result<WorkStatus> statusOfWork(const Context &context, const Quest &quest, const Basis &basis)
{
    const Repository &top = basis.top;
    WorkStatus status;
    status.branch = TRY(top.currentBranch());
    status.uncommitted = TRY(branches::uncommitted(top));
    status.isHalfWay = TRY(branches::isHalfWay(top));
    const bool hasRemote = !TRY(top.text({"remote"})).isEmpty();
    if (!basis.base.isEmpty() && top.resolve(basis.base)) {
        status.base = basis.base;
        TRY(compareWithBase(basis, status));
    }
    // What the base has yet to push is not the quest's.
    if (hasRemote && !status.branch.isEmpty() && !basis.head.isEmpty()
        && (basis.fork != basis.head || !quest.ownsWorktree))
        status.unpushed = branches::unpushed(top, status.branch).value_or(0);
    if (hasRemote && !status.target.isEmpty())
        status.targetUnpushed = branches::unpushed(top, status.target).value_or(0);

    const PullRequest pull = TRY(context.store.findOrNew<PullRequest>(quest.id));
    if (pull.state == PullState::Merged && pull.head == basis.head)
        status.isMerged = true;
    if (status.isMerged)
        status.conflicts.clear();
    status.isMerged = status.isMerged && status.uncommitted.isEmpty() && !status.isHalfWay;
    if (status.uncommitted.isEmpty() && basis.fork != basis.head && !basis.head.isEmpty()) {
        const Snapshot snapshot = TRY(Snapshot::take(top));
        const QStringList hidden = TRY(snapshot.uncommitted());
        status.isMerged = status.isMerged && hidden.isEmpty();
        status.overlooked = hidden + snapshot.nestedRepositories();
    }
    return status;
}

} // namespace sq
