#pragma once

#include "transcript/entry.h"

/// The turns of phrase by which a sentence shows what kind of thing it says, in English and
/// Chinese. They only rank: what no cue catches can still be kept for being unusual.
namespace sq::cues {

/// The user forbids, demands or says when the work is done.
/// A prompt without the lines by which Sidequest points an agent at a handoff.
std::string withoutDeliveryNotes(std::string_view prompt);

bool isRule(std::string_view text);
bool isCorrection(std::string_view text);
/// The user calls off what was just planned.
bool isCancellation(std::string_view text);
/// The whole message says no more than "go on".
bool isFiller(std::string_view text);

bool isDecision(std::string_view text);
bool givesReason(std::string_view text);
bool isDeadEnd(std::string_view text);
bool isFinding(std::string_view text);
bool isOpenQuestion(std::string_view text);
bool isNextStep(std::string_view text);
bool isBlocked(std::string_view text);
bool isResolution(std::string_view text);

/// Marks a message that has any cue, and gives it a shape that it shares with those that differ
/// only in numbers, paths and names from code.
Sifted sift(Kind kind, std::string_view text);

} // namespace sq::cues
