#pragma once

#include "session/locks.h"
#include "session/observation.h"

namespace sq {

/// Records what the session's transcript has gained, and confirms the messages that it shows.
Result<Measurement> catchUp(const Context &context, const Session &session);
/// lastSpokenSession(), caught up.
Result<std::optional<Session>> lastConversation(const Context &context, qint64 quest);

/// Observes the quest, and brings its records into line with that: its activity, its session and
/// figures, and the messages of an agent that has stopped. What cannot be seen changes nothing.
Result<Observation> reconcile(const Context &context, const QuestLock &lock);
/// The same unless somebody else is busy with the quest, and so doing it. Returns the quest.
Result<Quest> reconciled(const Context &context, qint64 quest);

/// Ends the quest's agent, if it runs, and stores the messages that never reached it.
Result<> stopAgent(const Context &context, const QuestLock &lock);

} // namespace sq
