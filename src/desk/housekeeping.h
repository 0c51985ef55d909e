#pragma once

#include "store/context.h"

namespace sq {

/// What an open window, or a host for its connection, does now and then: it catches up with what
/// happened meanwhile, such as a reboot, with pull requests and with imported sessions, makes sure
/// of the watcher, sweeps, and prunes.
Result<> keepHouse(const Context &context);

} // namespace sq
