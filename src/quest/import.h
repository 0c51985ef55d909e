#pragma once

#include "store/context.h"
#include "transcript/discovery.h"

namespace sq {

/// The sessions of every agent and account that no quest has yet, newest first.
Result<QList<SessionFile>> findNewSessions(const Context &context,
                                           const OnUnreadable &onUnreadable = {});

/// Whether the session is one to offer first: of the last 14 days.
inline bool isRecent(const SessionFile &session, const QDateTime &now)
{
    return session.ended >= now.addDays(-14);
}

/// Makes a stopped, active quest of each session, in `project` or else in the project of its
/// folder. A session that a quest has already gives that quest.
Result<QList<Quest>> importSessions(const Context &context, const QList<SessionFile> &sessions,
                                    qint64 project = 0);

/// A small project with a finished session and a backlog quest to hand it to. Returns the former.
Result<Quest> addSample(const Context &context);

} // namespace sq
