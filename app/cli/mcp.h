#pragma once

#include "cli/verb.h"

namespace sq::cli {

/// Offers some of the verbs as Model Context Protocol tools, until standard input ends.
Result<Output> serveMcp(Call &call);

} // namespace sq::cli
