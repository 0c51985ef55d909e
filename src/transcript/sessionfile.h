#pragma once

#include "base/result.h"
#include "transcript/format.h"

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
    const Format *format = nullptr;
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
    QString baseId; ///< The transcript whose history this one continues, up to `baseEnd`.
    qint64 baseEnd = 0;

    QString thread; ///< If set, the newest transcript of a thread stands for all of them.
    bool followsBranch = false; ///< `branch` is the one at the end, and not only at the start.

    QString firstPrompt() const { return openingPrompts.value(0).text; }
};

/// Tells the format from the content. Fails for a file that is missing, empty, too large or
/// in none of the formats.
Result<SessionFile> peekSession(const QString &path, const Formats &formats);

/// Takes the user's latest name for the session from the records that start within the range, and
/// returns whether there is one. peekSession() looks for it only near the end.
bool findRename(SessionFile &file, qint64 from, qint64 to);

/// The same as peekSession(), and fails too if there is no conversation of the user's in it.
Result<SessionFile> peekConversation(const QString &path, const Formats &formats);

} // namespace sq
