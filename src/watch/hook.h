#pragma once

#include "agents/agent.h"
#include "store/context.h"

namespace sq {

/// Takes in one event from an agent. Quick, and never fails: a database that is locked or gone
/// costs only what this event would have told.
HookReply answerHook(const Installation &installation, HookCaller caller, const HookEvent &event);

} // namespace sq
