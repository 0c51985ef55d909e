#pragma once

#include "git/snapshot.h"

namespace sq {

/// A working tree or one of its submodules, with the commit that it is measured against.
struct MeasuredTree
{
    Snapshot snapshot;
    QString prefix; ///< Empty, or its path and a slash.
    QString commit;
    bool isNew = false; ///< A submodule that the commit does not have, or one within such.
};

/// `top` is at the top of its working tree, and comes first.
Result<QList<MeasuredTree>> treesOf(const Repository &top, const QString &commit);

} // namespace sq
