#pragma once

#include "git/repository.h"

/// What differs from a commit, with untracked files, edits that the index hides, and those in
/// submodules. Files are measured before any is read.
namespace sq {

/// For a person. A file that is too large, or one of too many, is only named.
Result<QString> describeChanges(const Repository &repository, const QString &commit);

struct CopiedChanges
{
    QByteArray patch;
    QStringList repositories; ///< Nested ones, which no patch can hold.
    QStringList submodules;   ///< That the patch changes.
};

/// For `git apply`. Refuses more than 100 MB.
Result<CopiedChanges> copyChanges(const Repository &repository, const QString &commit);

} // namespace sq
