#pragma once

#include "memory/compose.h"

namespace sq {

/// Records the wish, for advanceCycle(). Refuses what could not work, such as a missing agent.
Result<> requestCycle(const Context &context, Cycle cycle);

/// Saves the handoff and, if the agent is between turns with no draft, replaces the session.
/// Otherwise the handoff comes back held, and a later call goes on. Nothing comes back if there
/// is no request or another process has it. A failure drops the request and keeps the session.
Result<std::optional<Handoff>> advanceCycle(const Context &context, qint64 quest,
                                            const Progress &progress = {});

/// Both steps. The watcher finishes a cycle that has to wait.
Result<Handoff> cycleSession(const Context &context, Cycle cycle, const Progress &progress = {});

/// Where a cycle stands, as a sentence.
QString describeCycle(const Handoff &handoff);

} // namespace sq
