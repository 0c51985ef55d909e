#pragma once

#include "quest/importchoice.h"
#include "store/context.h"
#include "transcript/discovery.h"

namespace sq {

/// The sessions of every agent and account that no quest has yet, newest first.
Result<QList<SessionFile>> findNewSessions(const Context &context,
                                           const OnUnreadable &onUnreadable = {},
                                           const OnUnreadable &onSkipped = {});

/// Whether the session is one to offer first: of the last 14 days.
inline bool isRecent(const SessionFile &session, const QDateTime &now)
{
    return session.ended >= now.addDays(-14);
}

/// Makes a stopped quest of each session. A session that a quest has already gives that quest.
Result<QList<Quest>> importSessions(const Context &context, const ImportChoice &choice);

/// A small project with a finished session and a backlog quest to hand it to. Returns the former.
Result<Quest> addSample(const Context &context);

} // namespace sq
