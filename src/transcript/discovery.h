#pragma once

#include "transcript/sessionfile.h"

namespace sq {

/// An agent's configuration folder, which holds its transcripts.
struct AgentFolder
{
    const Format *format = nullptr;
    QString path;
};

/// The JSON files in `inner` of each folder in `parent`: how several agents file their sessions.
QStringList filesInEach(const QString &parent, const QString &inner);

/// Whether a file that is no transcript is none by design: it is empty, or other JSON that the
/// agent keeps beside its transcripts.
bool isSideFile(const QString &path, const Format &format);

/// The folder that it ran in or, if it does not tell, the one that holds its transcript.
QString folderOf(const SessionFile &session);

/// Is told of a store or a file that is there but cannot be read.
using OnUnreadable = std::function<void(const Error &)>;

/// The sessions that hold a conversation, newest first, each by its newest file. One that a
/// database has described has no size until it is peeked at. `onUnreadable` is told of stores, and
/// `onSkipped` of transcripts; neither of a file that only holds no conversation.
QList<SessionFile> findSessions(const QList<AgentFolder> &folders,
                                const OnUnreadable &onUnreadable = {},
                                const OnUnreadable &onSkipped = {});

} // namespace sq
