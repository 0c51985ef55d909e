#pragma once

#include "handoff/cargo.h"
#include "handoff/courier.h"

namespace sq {

/// All that a target's machine is told of a handoff.
struct Parcel
{
    Crossing origin; ///< With the token.
    Handoff handoff; ///< Its titles, its writer and what it carries.
    QString markdown;
    qint64 target = 0; ///< Or else a new quest, as in HandoffRequest.
    std::optional<QuestDraft> newQuest;
    QuestFields fields;
    bool takesDefaults = false;
    QString cloneInto;
    RepositoryMark repository; ///< The source's.
    bool hasWork = false;
    Stowed work;
    Stowed files;       ///< The new quest's attachments.
    bool isOwn = false; ///< As in Arrival.
};

/// Says why the parcel would be refused, as far as that shows before it has its document and
/// cargo. Returns those of its landmarks that are here, if a project for its work is.
Result<std::optional<QStringList>> prospectOf(const Context &context, const Parcel &parcel);

/// Takes it in, unless it is in already. Nothing can cancel that once it has begun.
Result<Handoff> receive(const Context &context, const Parcel &parcel);

/// What has become of the parcel with this token, after up to so many milliseconds of waiting for
/// its agent. Nothing if it is not here.
Result<std::optional<Handoff>> arrivalOf(const Context &context, const QString &token, int wait);

} // namespace sq
