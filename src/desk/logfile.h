#pragma once

#include "base/home.h"

namespace sq {

/// From now on, what Sidequest's logging categories say goes to Home::logFile(), redacted, and not
/// to standard error. Past 1 MB the file becomes `.1`, in place of the one before. Call it once.
void logToFile(const Home &home);

} // namespace sq
