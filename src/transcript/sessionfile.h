#pragma once

#include "base/names.h"
#include "base/result.h"

#include <QDateTime>

#include <optional>

namespace sq {

struct OpeningPrompt
{
    QString text; ///< Not redacted.
    bool isPlan = false;
};

/// What the two ends of a transcript tell about it.
struct SessionFile
{
    QString path;
    Agent agent = Agent::Claude;
    /// Set if the file is one indented JSON value, and not one a line.
    std::optional<std::string> messageIndent;
    qint64 size = 0;
    QString id;
    QString directory;
    QString branch;
    QString title; ///< Not redacted. Often empty.
    /// The first prompt; and the next few, while they are too short to name the session.
    QList<OpeningPrompt> openingPrompts;
    bool hasMessages = false;
    bool bySubAgent = false;
    QDateTime started;
    QDateTime ended;
    QString baseId; ///< Codex: the file whose history this one continues, up to `baseEnd`.
    qint64 baseEnd = 0;

    /// Whether `branch` is the one at the end, and not only the one at the start.
    bool followsBranch() const { return agent == Agent::Claude; }
    QString firstPrompt() const { return openingPrompts.value(0).text; }
};

/// Tells the format from the content. Fails for a file that is missing, empty, too large or
/// none of the agents'.
Result<SessionFile> peekSession(const QString &path);

/// The same, and fails too if there is no conversation of the user's in it.
Result<SessionFile> peekConversation(const QString &path);

/// The files of the session's sub-agents.
QStringList subAgentFiles(const QString &transcript);

/// The Codex file that `file` continues, or an empty string if it has gone.
QString baseFile(const SessionFile &file);

} // namespace sq
