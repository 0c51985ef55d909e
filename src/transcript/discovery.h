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

/// The sessions that hold a conversation, newest first, each by its newest file.
QList<SessionFile> findSessions(const QList<AgentFolder> &folders);

} // namespace sq
