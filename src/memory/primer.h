#pragma once

#include "store/context.h"

namespace sq {

constexpr qsizetype primerCharacters = 8000;

/// What a new session is told before its first message. For an agent that Sidequest did not
/// start, `session` has only its project. Empty if Memory is off.
Result<Redacted> primerFor(const Context &context, const Session &session);

QString awarenessFile(const Home &home, const Project &project);
/// Rewrites the file that holds the project's current primer.
Result<> writeAwareness(const Context &context, qint64 project);

} // namespace sq
