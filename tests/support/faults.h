#pragma once

#include "base/process.h"

namespace sq::test {

/// Runs it so that it is killed at that step, or with `fullDisk` finds the disk full from then on.
Finished runWithFault(Command command, int step, bool fullDisk = false);

} // namespace sq::test
