#pragma once

#include "store/context.h"

namespace sq {

/// The context with the environment that the quest was started with. While its terminal is open,
/// tmux has all of that. Afterwards it is this one with what keepEnvironment() stored.
Result<Context> inEnvironmentOf(const Context &context, const Quest &quest);

/// Stores PATH, and the variables that choose each agent's folder and provider. Never a key.
Result<> keepEnvironment(const Context &context, qint64 quest);

} // namespace sq
