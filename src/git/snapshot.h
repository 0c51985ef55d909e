#pragma once

#include "git/repository.h"

#include <QTemporaryDir>

namespace sq {

/// What a working tree holds on disk, whatever its index is told to overlook. It works in a copy of
/// the index, and changes nothing.
class Snapshot
{
public:
    enum class Care {
        Usual,
        /// Reads every file, as one can change and keep its size and its time.
        Utmost,
    };

    struct File
    {
        QByteArray path; ///< From the top of the working tree, as on disk.
        qint64 size = 0;
    };

    /// `repository` is at the top of its working tree.
    static Result<Snapshot> take(const Repository &repository, Care care = Care::Usual);

    /// Those that may differ from the commit, and the untracked ones. It reads none of them.
    Result<QList<File>> candidates(const QString &commit) const;
    /// What `git diff` with these options says of the tracked files, by none of the user's
    /// settings.
    Result<QByteArrayList> diff(const QString &commit, const QStringList &options) const;
    QByteArrayList untracked() const { return m_untracked; }
    /// Those that do differ from HEAD, with the untracked and the staged ones.
    Result<QStringList> uncommitted() const;
    /// Changes behind a filter, and the folders of submodules that hold files but are not checked
    /// out.
    Result<QStringList> outOfGitsSight() const;
    /// A patch from the commit to the files, of which only `wanted` are read, with `prefix` before
    /// each path and without submodules. It ends a little past `limit`.
    Result<QByteArray> patch(const QString &commit, const QList<File> &wanted,
                             const QStringList &options, const QString &prefix,
                             qsizetype limit) const;

    /// Folders that are repositories of their own, and that git neither tracks nor ignores.
    QStringList nestedRepositories() const { return m_nested; }
    /// The paths that the index has as submodules.
    QStringList submodules() const { return m_submodules; }

private:
    explicit Snapshot(const Repository &repository);
    Result<> copyIndex(Care care);

    Repository m_repository;
    std::shared_ptr<QTemporaryDir> m_folder = std::make_shared<QTemporaryDir>();
    Repository m_copy;        ///< With the copy of the index.
    QByteArrayList m_tracked; ///< As `ls-files --stage` has them, if they are on disk.
    QByteArrayList m_untracked;
    QStringList m_nested;
    QStringList m_submodules;
};

} // namespace sq
