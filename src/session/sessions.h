#pragma once

#include "agents/registry.h"
#include "store/context.h"
#include "transcript/meter.h"

namespace sq {

Stamp stampOf(const Session &session);

/// Numbers the session within its project, saves it, and makes it its quest's current one.
Result<> beginSession(const Context &context, Session &session);

/// Records that the quest's agent is now in this conversation, which after `/clear` is a new
/// session. Either text may be empty if it is not known.
Result<Session> followSession(const Context &context, qint64 quest, const QString &resumeId,
                              const QString &transcript);

/// Reads what the transcript has gained, updates the figures of the session and its quest, and
/// confirms the deliveries that it shows.
Result<Meter> measureSession(const Context &context, Session &session);

/// Marks as confirmed the quest's handoffs that the prompt names.
Result<> confirmMentioned(const Context &context, qint64 quest, const QString &prompt);

/// The quest's newest session in which something was said, measured.
Result<std::optional<Session>> lastSpokenSession(const Context &context, qint64 quest);

} // namespace sq
