#pragma once

#include "agents/agent.h"

namespace sq::gemini {

const Agent &agent();
Seat makeSeat();

/// Its activity, signal and input box.
Report readState(const Probe &probe);

/// Shell lines by which it trusts a worktree, and Sidequest's own folders, as far as the user
/// trusts the project.
Result<QString> trustLines(const Launch &launch);

} // namespace sq::gemini
