#pragma once

#include "base/platform.h"
#include "store/context.h"

namespace sq {

/// The lock of the one watcher, for a process that holds that of its own format. A watcher of an
/// earlier format that has it is ended, at a moment when it is typing and starting nothing.
Result<platform::FileLock> takeOverWatch(const Context &context);

} // namespace sq
