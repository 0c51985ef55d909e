#pragma once

#include "transcript/entry.h"

#include <QString>

namespace sq {

/// The turns of phrase, in English and Chinese, by which a text says outright what it is. They
/// choose and rank quotations, and never make a claim. Each has examples in tst_cues.
enum class Cue {
    Filler,      ///< A whole message that says no more than "go on".
    YesOrNo,     ///< A reply that opens with one.
    Rule,        ///< A sentence in which the user states one that goes on binding.
    Dangling,    ///< A sentence whose object is in the one before it.
    Insistence,  ///< A demand or correction, however loose.
    CallingOff,  ///< The user drops what was just planned.
    Decision,    ///< The agent names its choice and the reason.
    DeadEnd,     ///< The agent says that an attempt failed.
    Resolution,  ///< A sentence which states as a fact that something is mended.
    Intention,   ///< A sentence in which the agent says what it is about to do.
    Conclusion,  ///< A heading over what a text comes to.
    Trouble,     ///< A label over what was wrong, which misleads without what was done.
    Caveat,      ///< A paragraph or lead-in that limits what was said before it.
    LeaningOn,   ///< A paragraph that means nothing without the one before it.
    WorkLeft,    ///< A heading over what is still to do.
    OfTheMoment, ///< A part of a summary that held only when it was written.
    Count,
};

namespace cues {

bool has(Cue cue, std::string_view text);
bool has(Cue cue, const QString &text);

/// A prompt without the lines by which Sidequest points an agent at a handoff.
std::string withoutDeliveryNotes(std::string_view prompt);

/// A quick test that every Decision and DeadEnd passes.
bool mayStateSomething(std::string_view reply);

/// Marks a message whose start or end may hold a cue, and gives it a shape that it shares with
/// those that differ only in numbers, paths and names from code.
Sifted sift(Kind kind, std::string_view text);

} // namespace cues
} // namespace sq
