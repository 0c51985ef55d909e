#pragma once

#include "agents/agent.h"
#include "store/context.h"

namespace sq {

/// Takes in one event from an agent. `quest` is 0 for one that Sidequest did not start. Quick, and
/// never fails: a database that is locked or gone costs only what this event would have told.
HookReply answerHook(const Installation &installation, qint64 quest, const HookEvent &event);

} // namespace sq
