#pragma once

#include "base/installation.h"

/// How an agent finds sidequest-cli, which may move while its hooks still name it.
namespace sq {

/// Points the home's link at this program, and returns the link.
Result<QString> linkProgram(const Installation &installation);

/// The start of a shell command that runs it: by the link, or if that is stale from the PATH.
QString programCommand(const Home &home);

} // namespace sq
