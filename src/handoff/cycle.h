#pragma once

#include "memory/compose.h"
#include "session/observation.h"

namespace sq {

/// Records the wish, for advanceCycle(). Refuses what could not work, such as a missing agent.
Result<> requestCycle(const Context &context, const Cycle &cycle);
/// Whether the quest's request should be tried now, by what was seen of its agent.
Result<bool> isCycleDue(const Context &context, qint64 quest, const Observation &seen);
/// Saves the handoff and, if the agent is between turns with no draft, replaces the session. A
/// failure keeps the session; unless it may pass, the request goes, and its message to the log.
Result<> advanceCycle(const Context &context, qint64 quest);
/// Both steps. A cycle that has to wait comes back held, and the watcher finishes it.
Result<Handoff> cycleSession(const Context &context, const Cycle &cycle,
                             const Progress &progress = {});

} // namespace sq
