#pragma once

#include "git/repository.h"

/// Commits, merges and pushes. Each does all of its work or none, and none forces, resets or
/// stashes. `repository` is at the top of its working tree.
namespace sq::branches {

/// The first few, for a message.
QString listed(const QStringList &paths);
/// As `git status` has them, without repositories of their own.
Result<QStringList> uncommitted(const Repository &repository, bool withUntracked = true);
/// Whether a merge, a rebase or the like has stopped half-way.
Result<bool> isHalfWay(const Repository &repository);
/// The full name of what a branch follows, or an empty string.
QString upstreamOf(const Repository &repository, const QString &branch);
/// Where `git push` would take it.
Result<QString> pushRemoteOf(const Repository &repository, const QString &branch);
/// How many of its commits that remote is not known to have.
Result<int> unpushed(const Repository &repository, const QString &branch);

struct TrialMerge
{
    QString tree;
    QStringList conflicts;
};
/// Touches no file and no branch.
Result<TrialMerge> tryMerge(const Repository &repository, const QString &ours,
                            const QString &theirs);

/// Every change, with the untracked files.
Result<> commitAll(const Repository &repository, const QString &message);
/// Into the branch that is checked out.
Result<> merge(const Repository &repository, const QString &commit, const QString &message);
/// Into one that is checked out nowhere.
Result<> mergeUnseen(const Repository &repository, const QString &branch, const QString &commit,
                     const QString &message);
/// Fails as Rejected if the remote has commits that the branch lacks.
Result<> push(const Repository &repository, const QString &branch);

} // namespace sq::branches
