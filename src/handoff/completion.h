#pragma once

#include "store/context.h"

namespace sq {

/// Completes the quest if a handoff that asked for that is now delivered, and nobody has talked to
/// it since; if somebody has, its log says so. While it cannot be seen, that is put off.
Result<> completeIfDelivered(const Context &context, qint64 source);

} // namespace sq
