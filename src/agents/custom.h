#pragma once

#include "agents/agent.h"

namespace sq {

/// Stands for every agent that is only a command line. Launch::command has its placeholders.
const Agent &customAgent();

/// All that is known of a custom agent's session. Sidequest writes it, in place of a transcript.
struct TerminalRecord
{
    QString id;
    QString directory;
    QDateTime started;
    QStringList prompts; ///< What Sidequest gave it.
    QString screen;

    static Result<TerminalRecord> read(const QString &path);
    Result<> write(const QString &path) const;
};

} // namespace sq
