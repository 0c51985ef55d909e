#pragma once

#include "git/packedwork.h"
#include "handoff/posting.h"

/// The target's end of a handoff that was written on another machine, or comes as a file.
namespace sq {

struct Arrival
{
    Handoff handoff;
    QString markdown;
    Recipient to;
    std::optional<PackedWork> work; ///< For a new quest.
    /// The work is the user's own, from the machine that they sit at. Nothing runs for any other.
    bool isOwn = false;
    std::optional<Crossing> crossing;
};

/// Stores it, makes the worktree of its work, and starts its quest or offers it to the agent. A
/// failure leaves no file, quest or worktree.
Result<Handoff> takeIn(const Context &context, Arrival arrival);
/// Does the rest for one that was stored by a process which was then killed.
Result<Handoff> finishArrival(const Context &context, const Arrival &arrival);

/// The project that is the same repository. Fails as NotFound if none is, or several are.
Result<Project> matchProject(const Context &context, const RepositoryMark &mark);

} // namespace sq
