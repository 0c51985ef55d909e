#pragma once

#include "session/tmux.h"
#include "store/context.h"

namespace sq {

/// Fails, with what to do, if the quest has no folder to work in at present.
Result<> checkHasFolder(const Quest &quest);

/// Starts the user's shell in the quest's folder, unless it has one.
Result<> openShell(const Context &context, const Quest &quest);

/// Runs one of the project's commands there, in place of whatever the console has. The console
/// stays when that has ended, with its status.
Result<> runInConsole(const Context &context, const Quest &quest, Console console,
                      const QString &command);

enum class Spare { Nothing, BusyShell };
/// All but the agent's.
Result<> closeConsoles(const Context &context, qint64 quest, Spare spare);

/// With the program that the settings name, or else the first usual editor that is installed.
Result<> openInEditor(const Installation &installation, const QStringList &paths);

} // namespace sq
