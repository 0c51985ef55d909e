#pragma once

#include "store/context.h"
#include "store/recallindex.h"

/// What the user has said must not be in the index: what is forgotten, and the secrets that they
/// have named. The index notes which rules it follows only once its files do, so a kill puts
/// nothing off for good.
namespace sq {

Result<bool> followsRules(const Context &context, const RecallIndex &index);
/// The caller holds the lock.
Result<> applyRules(const Context &context, const RecallIndex &index);

} // namespace sq
