#pragma once

#include "delivery/reconcile.h"

namespace sq {

/// Reconciles the quest, and types its next message if that is safe. Returns what it saw.
Result<Observation> flushOutbox(const Context &context, const QuestLock &lock);
/// Tries a message that was just posted, and leaves it to the watcher if it cannot go yet.
Result<> attemptDelivery(const Context &context, const Message &message);
/// Follows a message until it is delivered, is held for something that may take long, the time is
/// up or the job is cancelled.
Result<Message> awaitDelivery(const Context &context, const Message &message, int milliseconds);

/// Both of those, for the user's own words.
Result<Message> deliverText(const Context &context, const Message &message, int milliseconds);

/// For a message that was typed but never confirmed.
Result<> sendAgain(const Context &context, const Message &message);
/// Send It Now: the user's word stands for the signs that Sidequest cannot read. It still refuses
/// while the agent is seen to ask something or to have a draft.
Result<> sendNow(const Context &context, const Message &message);

} // namespace sq
