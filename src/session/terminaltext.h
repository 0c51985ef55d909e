#pragma once

#include "session/tmux.h"
#include "store/context.h"

/// Keeps a custom agent's TerminalRecord, redacted. For any other agent these do nothing.
namespace sq {

/// `prompt` is what its command line was given, if anything.
Result<> beginTerminalRecord(const Context &context, Session session, const QString &directory,
                             const QString &prompt);
/// For a message that was typed and entered.
Result<> recordTyped(const Context &context, const Session &session, const QString &text);
/// Brings the record up to what the terminal shows.
Result<> recordTerminal(const Context &context, const Session &session);

} // namespace sq
