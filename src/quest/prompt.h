#pragma once

#include "agents/agent.h"
#include "store/context.h"

namespace sq {

/// The line that points a reader of the description at a handoff.
QString storedReference(const QString &file);
/// The one line that points a running agent at a handoff. It starts with a word and ends in plain
/// text.
Result<QString> handoffNote(const Session &session, const QString &file);

struct PromptParts
{
    QStringList handoffs; ///< Their files.
    QString primer;
    std::optional<Brief> brief; ///< Its issues, attachments and projects, for a new session.
    QString guidance;           ///< From Sidequest and not the user.
    QString instruction;
};

/// The launch prompt: the handoffs, the context, then the instruction. What is too long for an
/// argument goes into a file in `folder`. Empty if there is nothing to act on.
Result<QString> launchPrompt(const Adapter &adapter, const PromptParts &parts,
                             const QString &folder);

/// The description without the lines of storedReference().
QString withoutReferences(QString description);

} // namespace sq
