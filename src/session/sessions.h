#pragma once

#include "agents/registry.h"
#include "store/context.h"

namespace sq {

Stamp stampOf(const Session &session);
/// Records that the quest's agent is now in this conversation, which after `/clear` is a new
/// session. Either text may be empty if it is not known.
Result<Session> followSession(const Context &context, qint64 quest, const QString &resumeId,
                              const QString &transcript);
/// Records where the session's transcript is now, which may take a search. Comes before any
/// verdict that it has been deleted.
Result<Session> followTranscript(const Context &context, Session session);
/// The quest's current session if something was said in it, or else the newest in which it was.
Result<std::optional<Session>> lastSpokenSession(const Context &context, qint64 quest);

/// A session with what its transcript has gained since it was recorded.
struct Measurement
{
    Session session;
    Meter meter;
    int contextPercent = 0;
    QList<StoredMeter> advanced;     ///< Its own and its sub-agents' meters, if they have moved.
    bool isNew = false;              ///< There is something to record.
    QHash<quint64, qint64> requests; ///< Those that the meters have passed.
    QString movedFrom;               ///< The recorded transcript, if the session has another now.
};

/// Only reads. `onPrompt` gets each prompt that is new.
Result<Measurement> measure(const Context &context, const Session &session,
                            const std::function<void(const QString &)> &onPrompt = {});
/// Use catchUp(), which also confirms the messages that those prompts show.
Result<> record(const Context &context, const Measurement &measurement);

} // namespace sq
