#pragma once

#include "handoff/cargo.h"
#include "handoff/courier.h"

/// The source's end of a handoff that leaves its machine.
namespace sq {

struct Departure
{
    HandoffDraft draft;
    bool completesSource = false;
    Crossing crossing;
};

/// Saves the handoff the first time, and from then on what is heard of it. Once that is its
/// delivery, its source is completed as after any other. Fails as NotFound if that has gone.
Result<Handoff> recordDeparture(const Context &context, const Departure &departure);

/// What a quest has that its repository's remotes lack.
struct SourceWork
{
    RepositoryMark repository;
    bool canTravel = false; ///< It is in a working tree that has a commit.
    bool hasUnpushed = false;
    bool hasUncommitted = false;
};
Result<SourceWork> sourceWorkOf(const Context &context, qint64 quest);

struct StowedWork
{
    Stowed stowed;
    QStringList secrets; ///< For each file that likely has one, its path and the names of some.
};
/// `known` is as for packWork(). Secrets are looked for only if that is asked.
Result<StowedWork> stowWorkOf(const Context &context, qint64 quest,
                              const std::optional<QStringList> &known, bool findsSecrets);

} // namespace sq
