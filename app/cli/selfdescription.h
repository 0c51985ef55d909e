#pragma once

#include "cli/verb.h"

/// Texts that are made from the verbs, and so cannot fall behind them.
namespace sq::cli {

/// For bash, and for zsh after `bashcompinit`.
QString completionScript();
/// sidequest-cli(1), in roff.
QString manualPage();

} // namespace sq::cli
