#pragma once

#include "git/repository.h"

namespace sq {

enum class FileStatus { Modified, Added, Deleted, Renamed };

struct ChangedFile
{
    /// Why it has no lines to show.
    enum class Opacity { None, Binary, Huge, Unreadable, Repository };

    QString path; ///< From the top of the working tree, like `oldPath`.
    QString oldPath;
    FileStatus status = FileStatus::Modified;
    qint64 added = 0;
    qint64 removed = 0;
    qint64 size = 0;
    qint64 modified = 0; ///< Changes with the file.
    Opacity opacity = Opacity::None;
    bool isGenerated = false;

    // What git needs to compare it.
    QString submodule; ///< Empty, or the path of the one that it is in and a slash.
    QByteArray name;   ///< Within that, as on disk.
    QByteArray before; ///< Its mode and object in the commit, or empty.

    /// Whether it is shown only when that is asked for.
    bool isFolded() const { return isGenerated || added + removed > 3000; }
    bool operator==(const ChangedFile &) const = default;
};

/// What differs from a commit, with untracked files, edits that the index hides, and those in
/// submodules.
struct ChangeList
{
    QString root;
    QString commit;
    QList<ChangedFile> files; ///< By path, with the generated ones last.
    qint64 added = 0;
    qint64 removed = 0;
    qint64 listedAt = 0; ///< When the listing began, by its machine's clock.
};

/// `top` is at the top of its working tree. A file of more than 16 MB is not read.
Result<ChangeList> listChanges(const Repository &top, const QString &commit);

/// The paths of those that have the text, in any letter case: in their name, in what they hold, or
/// on a line that was removed.
Result<QSet<QString>> filesHolding(const Repository &top, const ChangeList &list,
                                   const QString &text, const Cancel &cancel);

} // namespace sq
