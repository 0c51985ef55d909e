#pragma once

#include "base/cancel.h"
#include "store/context.h"

namespace sq {

/// Whether a session runs or something is pending.
Result<bool> needsWatcher(const Context &context);

/// Takes the dispatches to their targets, and returns when none is due. That needs the desk.
using Dispatcher = std::function<Result<>(const Context &)>;

/// Does what must go on with the window closed: held messages, cycles, budgets, supervisors and the
/// sweep. Returns when no session runs and nothing is pending, or at once if another watcher runs.
Result<> watch(const Installation &installation, const Cancel &cancel,
               const Dispatcher &dispatcher = {});

} // namespace sq
