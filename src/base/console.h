#pragma once

namespace sq {

/// The terminals that a quest can have, each a tmux session of its own.
enum class Console { Agent, SetUp, Shell, Run };

} // namespace sq
