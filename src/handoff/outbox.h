#pragma once

#include "session/monitor.h"

namespace sq {

/// Moves the quest's waiting notes on: into its description if it is not running, else into its
/// terminal if that is safe. Returns what it saw there.
Result<Observation> flushOutbox(const Context &context, const QuestLock &lock);

/// Completes the sources that were waiting for a delivery which has now been made.
Result<> completeDeliveredSources(const Context &context);

/// Follows a typed note until it is confirmed, the time is up or the wait is cancelled.
Result<Handoff> awaitDelivery(const Context &context, qint64 handoff, int milliseconds,
                              const Cancel &cancel = {});

/// For a note that was typed but never confirmed.
Result<Handoff> sendAgain(const Context &context, qint64 handoff);

/// Where a delivery stands, as a sentence.
QString describeDelivery(const Handoff &handoff);

} // namespace sq
