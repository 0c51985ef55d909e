#pragma once

#include "store/indexrecords.h"

#include <QDateTime>

#include <functional>

namespace sq {

/// What is not set matches all.
struct RecallQuery
{
    QString words;
    qint64 project = 0;
    QString agent;
    std::optional<Speaker> speaker;
    QDateTime since;
    QDateTime until;
    int limit = 20;
    QString place; ///< In place of `project`: a name or a folder, which need not be a project's.
};

/// Who asks through MCP: the agent of a quest, or else one that works in a folder.
struct Asker
{
    qint64 quest = 0;
    QString directory;
};

/// A stretch of a text.
struct Mark
{
    qsizetype start = 0;
    qsizetype length = 0;
};

struct RecallHit
{
    QString transcript; ///< The file that `line` is in.
    qint64 line = 0;
    QString conversation; ///< The session's newest file, which mostly is the same.
    QString where;        ///< The line as `conversation` cites it: "L12", or "L12 of part 2".
    Speaker speaker = Speaker::User;
    QString excerpt; ///< One line, redacted.
    QList<Mark> marks;
    qint64 time = 0;
    QString agent;
    QString title;     ///< Its quest's, or else the session's own.
    QString directory; ///< Where it ran.
    QString folder;    ///< Its project's, or the one that an import would make a project of.
    QString project;   ///< The name of that.
    qint64 quest = 0;
    qint64 session = 0;
    bool isDeleted = false; ///< The transcript has gone, and only the index has it.
    qint64 host = 0;
};

/// A conversation as a writer would get it, or some of its lines.
struct TranscriptView
{
    QString text;
    QString agent;
    int lostLines = 0;
};

inline constexpr const char *indexSetting = "privacy.index";
/// Whether the user allows the index, by that setting.
enum class Indexing { Unasked, On, Off };

struct IndexStatus
{
    Indexing indexing = Indexing::Unasked;
    int sessions = 0;
    int deleted = 0; ///< Those of the sessions whose transcripts have gone.
    qint64 bytes = 0;
    QStringList unreadable; ///< A sentence for each session or store that was skipped.
    QStringList news;       ///< What this update has to tell once, such as a rebuilding.
};

struct Recollection
{
    QList<RecallHit> hits;
    IndexStatus index;
};

/// Bytes of transcripts. Called on the thread that does the work, and only if there is some.
using IndexProgress = std::function<void(qint64 done, qint64 total)>;

/// A session or a project that the index leaves out. One of the two paths is set.
struct Forgotten
{
    QString transcript;
    QString folder;
    QString agent; ///< With `resumeId`, it finds a session again whose file has moved.
    QString resumeId;
    QStringList worktrees; ///< The project's other folders, which tell nothing once they have gone.
    qint64 host = 0;
};

} // namespace sq
