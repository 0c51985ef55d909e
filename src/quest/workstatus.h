#pragma once

#include "quest/basis.h"

namespace sq {

/// How far a quest's work has come on its way into its base. It knows of the remote only what the
/// last fetch or push brought.
struct WorkStatus
{
    QString branch; ///< Empty when detached.
    QString base;   ///< Empty if there is none.
    /// The branch here that a merge would move, or empty if the base is none.
    QString target;
    QString newest; ///< The base or its upstream, whichever is further.
    QStringList uncommitted;
    /// What no commit would take: repositories of their own, and edits that an index flag or a
    /// filter hides. Looked for only once all else is committed.
    QStringList overlooked;
    int ahead = 0;
    int behind = 0;
    QStringList conflicts; ///< Between its commits and `newest`.
    bool isHalfWay = false;
    int unpushed = 0;
    int targetUnpushed = 0;
    /// The base has all of it, merged or squashed, and nothing is uncommitted.
    bool isMerged = false;
};

Result<WorkStatus> statusOfWork(const Context &context, const Quest &quest, const Basis &basis);

} // namespace sq
