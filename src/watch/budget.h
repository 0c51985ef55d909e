#pragma once

#include "store/context.h"

namespace sq {

/// Warns once at 80% of the quest's token budget. When it is spent and the turn has ended, stops
/// the session and writes its note. A resumed quest gets one more turn each time.
Result<> enforceBudget(const Context &context, Quest quest);

} // namespace sq
