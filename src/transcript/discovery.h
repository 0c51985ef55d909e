#pragma once

#include "transcript/sessionfile.h"

namespace sq {

/// An agent's configuration folder, which holds its transcripts.
struct AgentFolder
{
    Agent agent = Agent::Claude;
    QString path;
};

/// Every transcript file under the folder, without those of sub-agents where a name tells.
QStringList transcriptFiles(const AgentFolder &folder);

/// The sessions that hold a conversation, newest first, each by its newest file.
QList<SessionFile> findSessions(const QList<AgentFolder> &folders);

} // namespace sq
