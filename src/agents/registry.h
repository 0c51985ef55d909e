#pragma once

#include "agents/agent.h"
#include "agents/agentsettings.h"
#include "transcript/sessionfile.h"

namespace sq {

/// Those of agents.def, in its order.
const QList<const Agent *> &allAgents();
QStringList agentIds();
const Agent &defaultAgent();
/// An id that this version does not know, such as one from a later version, stays unknown.
Result<const Agent *> findAgent(const QString &id);
/// The same, or customAgent() for one that the user has defined.
Result<const Agent *> findAgent(const Home &home, const QString &id);
/// The id itself if it is unknown.
QString agentName(const QString &id);

Formats allFormats();
/// A transcript of any agent that holds a conversation.
Result<SessionFile> findConversation(const QString &path);

/// With settings that know the agents' seats.
Installation installationAt(const Home &home, const QString &cli);
/// From SIDEQUEST_HOME and the folder of the running program.
Installation currentInstallation();
Seats seatsOf(const Installation &installation);

/// Without the marks of an agent, a quest or a tmux that the environment belongs to. An agent that
/// takes itself for another session's child may write no transcript.
QProcessEnvironment withoutMarks(QProcessEnvironment environment);

} // namespace sq
