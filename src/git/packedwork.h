#pragma once

#include "base/files.h"
#include "git/identity.h"

namespace sq {

/// The most that commits and changes may have together, packed.
constexpr qint64 mostWork = 100 * megabyte;

/// A working tree's commits and uncommitted changes, to be set up in another clone.
struct PackedWork
{
    RepositoryMark repository;
    QString head;
    QString base;      ///< The branch that it is meant for.
    QString fork;      ///< Where it left that.
    QByteArray bundle; ///< Empty if the other side has `head`.
    QByteArray patch;  ///< Against `head`.
    int commits = 0;
    bool hasPushed =
        false; ///< Some of those are on a remote, which the other side has not fetched.
    QStringList leftBehind; ///< What no patch can hold.

    QByteArray toBytes() const;
    static Result<PackedWork> fromBytes(const QByteArray &bytes);
};

/// As a sentence, or an empty string.
inline QString describeLeftBehind(const QStringList &paths)
{
    return paths.isEmpty()
               ? QString()
               : Tr::tr("These submodules or changes stayed behind: %1.").arg(paths.join(", "));
}

/// Leaves out the commits that lead to `known`, or without those the ones that a remote has. What
/// is too large is refused before it is read. `top` is at the top of its working tree.
Result<PackedWork> packWork(const Repository &top, const std::optional<QStringList> &known);

/// By path, the lines that its commits and changes add; and under an empty one, the commits'
/// messages. For work that was packed without `known`.
Result<QMap<QString, QByteArray>> addedTextOf(const Repository &top, const PackedWork &work);

/// Adds its commits to the repository's objects, and changes no branch and no file. If they need
/// earlier ones, or some would pass for unpushed, it fetches from the repository's own remotes.
Result<> unpackCommits(const Repository &repository, const PackedWork &work);

/// Makes a clone in a folder that does not exist: from the mark's address, or without one from the
/// work. `fromFolder` allows an address that is a folder of this machine.
Result<> cloneRepository(const QString &folder, const RepositoryMark &mark,
                         const std::optional<PackedWork> &work, bool fromFolder,
                         QProcessEnvironment environment);

} // namespace sq
