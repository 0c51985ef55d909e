#pragma once

#include "agents/agent.h"

namespace sq::opencode {

/// Writes the plugins for a launch, and returns the shell lines that add them to what the user's
/// own variables hold.
Result<QString> pluginLines(const Launch &launch);

} // namespace sq::opencode
