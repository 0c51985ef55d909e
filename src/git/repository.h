#pragma once

#include "base/process.h"

#include <QDateTime>

#include <filesystem>

namespace sq {

struct GitState
{
    QString root;
    QString branch;          ///< Empty when detached.
    QString commit;          ///< Short; empty before the first commit.
    QStringList uncommitted; ///< Relative to the root.
    int unpushed = 0;        ///< Commits that no remote has.
    bool hasRemote = false;
    QStringList conflicts; ///< Those of `uncommitted` that a merge has left unresolved.
};

/// A working tree, asked through the user's git. Nothing here reads git's prose, which is
/// translated.
class Repository
{
public:
    /// The environment is where git's hooks and filters find their programs.
    explicit Repository(QString directory, const QProcessEnvironment &environment =
                                               QProcessEnvironment::systemEnvironment());

    QString directory() const { return m_directory; }
    /// Another folder, asked in the same environment.
    Repository at(const QString &directory) const;
    /// Whose commands are ended when that is requested. Only for those that change nothing.
    Repository until(const Cancel &cancel) const;
    /// With an index file other than its own.
    Repository withIndex(const QString &file) const;

    /// In which git runs no hook, and no filter of the repository's own configuration: either could
    /// be a script among files that came from elsewhere.
    QProcessEnvironment inertEnvironment() const;

    /// Standard output, or an error with git's own words. It stops reading a little past `limit`.
    Result<QByteArray> run(const QStringList &arguments, const QByteArray &input = {},
                           qsizetype limit = std::numeric_limits<qsizetype>::max()) const;
    /// For a command whose exit status is an answer, or whose output counts even if it fails.
    Result<Finished> attempt(const QStringList &arguments, const QByteArray &input = {},
                             qsizetype limit = std::numeric_limits<qsizetype>::max()) const;
    /// What run() gives, as trimmed text.
    Result<QString> text(const QStringList &arguments) const;
    /// The items of an output separated by NULs.
    Result<QStringList> paths(const QStringList &arguments) const;
    /// The same as they are on disk, where a name need not be UTF-8.
    Result<QByteArrayList> items(const QStringList &arguments, const QByteArray &input = {}) const;

    /// Fails as NotFound if there is no repository, and otherwise with why git refuses it.
    Result<> check() const;
    Result<QString> root() const;
    /// A file or folder in git's own folder, as an absolute path.
    Result<QString> ownPath(const QString &name) const;
    /// Runs no program that the repository's configuration names: a transcript can name any folder.
    Result<GitState> state() const;
    QStringList branches() const;
    /// The folders of all its working trees.
    Result<QStringList> worktrees() const;
    bool hasBranch(const QString &branch) const;
    /// The full hash of a branch, tag or commit.
    Result<QString> resolve(const QString &revision) const;
    /// Empty when detached.
    Result<QString> currentBranch() const;
    /// Of a file that git has named. Qt cannot name one that is not in UTF-8.
    std::filesystem::path pathOf(const QByteArray &name) const;
    bool isAncestor(const QString &earlier, const QString &later) const;
    /// A value of its configuration, or an empty string.
    QString setting(const QString &key) const;
    /// The paths that .gitmodules has, by the submodules' names.
    QMap<QString, QString> submodules() const;
    /// Files changed by the commits of the current branch that were made in the period.
    QStringList committedBetween(const QDateTime &from, const QDateTime &to) const;

private:
    Result<QStringList> uncommittedInSubmodules() const;

    QString m_directory;
    QProcessEnvironment m_environment;
    Cancel m_cancel;
};

/// Whether the folder is the top of a working tree.
bool isCheckedOut(const QString &folder);

} // namespace sq
