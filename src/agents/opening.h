#pragma once

#include "redact/ownsecrets.h"

#include <QStringList>

namespace sq {

class Agent;

/// What a session is told at its launch.
struct Opening
{
    QStringList handoffs; ///< Their files.
    QStringList context;  ///< Paragraphs: the primer, issues, attachments.
    QString guidance;     ///< From Sidequest and not the user.
    QString instruction;
    QString folder;          ///< Takes what is too long for an argument.
    QStringList attachments; ///< The user's own files in it.
    OwnSecrets ownSecrets;

    /// The launch prompt: the handoffs, the context, then the instruction. Empty if there is
    /// nothing to act on. For an agent that puts a file which it mentions into its first request.
    Result<QString> withMentions(const Agent &agent) const;
    /// The same with the handoffs' text in it.
    Result<QString> withQuotes(const Agent &agent) const;
};

/// What brings a handoff to a running agent: one line that points at it, which starts with a word,
/// and then its text unless the agent would put that into the request by itself.
Result<QString> messageFor(const QString &handoff, const Agent &agent, const QString &transcript,
                           const OwnSecrets &ownSecrets);

/// Foreign text such that no agent puts a file that it names with "@" into the request.
QString defused(QString text);

} // namespace sq
