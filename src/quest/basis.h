#pragma once

#include "git/repository.h"
#include "store/context.h"

namespace sq {

/// Where a quest's work stands in its repository.
struct Basis
{
    Repository top; ///< At the top of its working tree, in the user's environment.
    QString head;   ///< Empty before the first commit.
    /// What it is measured against and merged into: a branch, or whatever else the user named.
    /// Empty for a checkout.
    QString base;
    QString upstream; ///< The full name of the remote branch that `base` follows, or is.
    QString fork;     ///< Where its own changes begin.
};

/// The branch of a quest whose work it has taken over is passed over, for that quest's own base.
Result<Basis> basisOf(const Context &context, const Quest &quest);

/// Only the first field of that.
Result<Repository> topOf(const Context &context, const Quest &quest);

} // namespace sq
