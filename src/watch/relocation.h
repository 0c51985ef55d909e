#pragma once

#include "store/context.h"

namespace sq {

/// If the home or the program is not where it last was, mends what names the old place: worktrees,
/// hooks, and the way to running sessions. Returns a sentence for each thing that it did.
Result<QStringList> followMove(const Context &context);

} // namespace sq
