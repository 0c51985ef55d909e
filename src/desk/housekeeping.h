#pragma once

#include "store/context.h"

namespace sq {

/// What an open window does at its start and now and then: it catches up with what happened
/// meanwhile, such as a reboot, makes sure of the watcher, prunes, and sweeps.
Result<> keepHouse(const Context &context);

} // namespace sq
