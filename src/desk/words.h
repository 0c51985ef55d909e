#pragma once

#include "desk/views.h"

namespace sq {

/// "Reading through the quest log"…
QString stageLabel(Stage stage);
/// Why a message is held, as the end of a sentence.
QString holdReason(Hold hold);
/// Where a message stands, as a sentence.
QString describeDelivery(const Message &message);
/// The same for a handoff, which may be for another machine.
QString describeDelivery(const Handoff &handoff);
/// The same as one word.
QString deliveryLabel(const Handoff &handoff);
QString deliveryLabel(Delivery state);
/// What every front end offers for a message that has not arrived.
enum class Remedy { None, SendNow, SendAgain };
Remedy remedyFor(const Message &message);

/// Where a cycle stands, as a sentence.
QString describeCycle(const Handoff &handoff);

/// How much of it was left, and when it resets.
QString describeLimit(const UsageLimit &limit);

/// "not committed", "2 behind main"…
QStringList describeWork(const WorkStatus &status);
/// "Pull request 128 · checks pass"
QString describePull(const PullRequest &pull);

/// How many secrets were removed and what they were called, or an empty string.
QString describeRemovals(const HandoffDraft &draft);

/// "reachable"…
QString reachLabel(Reach reach);
/// Its name, its destination, that word, and its version.
QStringList cellsOf(const HostStatus &status);

} // namespace sq
