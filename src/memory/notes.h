#pragma once

#include "memory/compose.h"

namespace sq {

enum class NoteState { None, Running, Current, Outdated };
template <>
inline QStringList namesOf<NoteState>()
{
    return {"none", "running", "current", "outdated"};
}

/// A row of History.
struct SessionStatus
{
    Session session;
    NoteState state = NoteState::None;
    std::optional<Handoff> note;
};

/// Only reads. The session should be freshly measured, to tell whether the user talked afterwards.
Result<SessionStatus> statusOf(const Context &context, const Session &session);

/// Writes or rewrites the session's note, or says why there is none to write.
Result<Handoff> writeNote(const Context &context, qint64 session, const ComposeOptions &options,
                          const Progress &progress = {});
/// The same for the quest's newest session in which something was said.
Result<Handoff> writeLatestNote(const Context &context, qint64 quest, const ComposeOptions &options,
                                const Progress &progress = {});
/// Leaves the note of a session that was summarized anyway. Does nothing if Memory is off.
Result<> leaveNote(const Context &context, const Composition &composition);

/// "Session 41 handed off…"
QString noteLanded(int sessionNumber);

/// Writes the notes of sessions that have ended or gone quiet, and returns how many.
Result<int> sweep(const Context &context);

} // namespace sq
