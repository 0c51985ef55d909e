#pragma once

#include "transcript/sessionfile.h"

namespace sq {

/// What to import, and as what.
struct ImportChoice
{
    QList<SessionFile> sessions;
    /// Others that were offered with them, so that the projects come out as they were shown.
    QList<SessionFile> passedOver;
    qint64 project = 0;        ///< If set, all of them go there.
    bool completesOld = false; ///< Those that are not recent become completed quests.
};

} // namespace sq
