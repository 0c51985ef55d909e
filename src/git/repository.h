#pragma once

#include "base/process.h"

#include <QDateTime>

namespace sq {

struct GitState
{
    QString root;
    QString branch;          ///< Empty when detached.
    QString commit;          ///< Short; empty before the first commit.
    QStringList uncommitted; ///< Relative to the root.
    int unpushed = 0;        ///< Commits that no remote has.
    bool hasRemote = false;
};

/// A working tree, asked through the user's git.
class Repository
{
public:
    explicit Repository(QString directory) : m_directory(std::move(directory)) {}

    /// Standard output, or an error with git's own words.
    Result<QByteArray> run(const QStringList &arguments, const QByteArray &input = {}) const;
    /// The same as trimmed text.
    Result<QString> text(const QStringList &arguments) const;
    /// The items of an output separated by NULs.
    Result<QStringList> paths(const QStringList &arguments) const;

    Result<QString> root() const;
    Result<GitState> state() const;
    QStringList branches() const;
    /// The full hash of a branch, tag or commit.
    Result<QString> resolve(const QString &revision) const;
    /// Files changed by the commits of the current branch that were made in the period.
    QStringList committedBetween(const QDateTime &from, const QDateTime &to) const;
    /// Everything that differs from the commit, untracked files included, as one patch.
    Result<QByteArray> changesSince(const QString &commit, bool binary) const;

private:
    Result<QByteArray> run(Command command) const;

    QString m_directory;
};

} // namespace sq
