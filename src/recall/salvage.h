#pragma once

#include "store/context.h"
#include "store/recallindex.h"

namespace sq {

/// The index's mark with what is yet to be told, a sentence on each line.
inline constexpr const char *newsMark = "news";

/// Sets a damaged index aside, and starts a new one with what can still be read of the
/// conversations whose transcripts have gone. The caller holds the lock, and has closed the index.
Result<> replaceDamagedIndex(const Context &context);

bool wasSetAsideSince(const Home &home, const QDateTime &time);
/// Removes what was set aside.
Result<> discardDamagedIndex(const Home &home);

} // namespace sq
