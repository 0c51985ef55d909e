#pragma once

#include "git/repository.h"

namespace sq {

/// What a repository is known by on another machine.
struct RepositoryMark
{
    QString name;
    QString subfolder;   ///< Where in it the project is.
    QString address;     ///< To clone it from, without a password. Empty if it has no remote.
    QStringList remotes; ///< Each the same however it is reached.
    QStringList firstCommits;
    /// Some of the commits that lead to HEAD. Those that the other side has need not travel.
    QStringList landmarks;

    bool isEmpty() const { return remotes.isEmpty() && firstCommits.isEmpty(); }
};

/// Empty but for the name if the folder is no repository.
RepositoryMark markOf(const Repository &repository, const QString &name);

/// 2 if they share a remote, 1 if only a first commit, and otherwise 0.
int likeness(const Repository &repository, const RepositoryMark &mark);

/// Those of the commits that it has.
Result<QStringList> knownAmong(const Repository &repository, const QStringList &commits);

bool isCommitId(const QString &text);

} // namespace sq
