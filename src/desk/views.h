#pragma once

#include "agents/hooks.h"
#include "agents/profile.h"
#include "base/console.h"
#include "desk/doctor.h"
#include "desk/overview.h"
#include "digest/passages.h"
#include "digest/preview.h"
#include "git/filediff.h"
#include "handoff/departure.h"
#include "handoff/parcel.h"
#include "handoff/retention.h"
#include "memory/handover.h"
#include "memory/notes.h"
#include "memory/resume.h"
#include "quest/github.h"
#include "quest/importchoice.h"
#include "quest/removal.h"
#include "quest/workstatus.h"
#include "recall/views.h"

namespace sq {

// What the desk is asked with and what it answers: plain values, which hold no connection.

/// A quest as it is at this moment, which its records may be yet to catch up with.
struct QuestView
{
    Quest quest;
    Brief brief;
    QString project;
    QString supervisor;
    QList<SessionStatus> sessions;
    QList<LogEntry> log; ///< Oldest first.
    bool isCycling = false;
    QString doubt; ///< If set, its terminal cannot be seen, and the activity is the last that was.
    QList<UsageLimit> limits; ///< As its current session last saw them, if their period goes on.
    Glance glance;
    std::optional<SetUp> setUp;
    std::optional<PullRequest> pull;
    QString host; ///< Its name.
};

/// What a handoff's new quest starts as.
struct Successor
{
    QuestDraft draft;
    bool leavesChanges = false; ///< The source has uncommitted ones, which its worktree would lack.
    bool hasAgent = false;      ///< Its agent is installed.
    // On another machine, where `leavesChanges` counts unpushed commits too.
    bool canCarry = false;
    QString repository; ///< The name of the source's.
    QString unmatched;  ///< Why no project there is that repository.
};

/// What a quest sent and received, newest first, and the quests that led to it.
struct HandoffChain
{
    QList<Handoff> handoffs;
    QList<Ancestry> ancestry;
};

enum class Packing { Document, Work, WorkWithSecrets };

struct ExportReport
{
    bool isWritten = false;
    QStringList secrets; ///< Where the work likely has some.
    QString remark;      ///< What stayed behind.
};

/// What Test Connection finds.
struct HostReport
{
    HostStatus status;
    QList<Finding> tools; ///< If it can be reached.
};

struct ProjectView
{
    Project project;
    QString workspace;
    QString awareness; ///< The file.
    ProjectSettings settings;
};

/// A session that no quest has yet.
struct FoundSession
{
    SessionFile file;
    QString title;
    QString agent; ///< Its name.
    bool isRecent = false;
    Project project; ///< The one that it would join. Without an id, that is yet to be made.
};

struct FoundSessions
{
    QList<FoundSession> sessions;
    QStringList problems; ///< One for each store that could not be read.
    QStringList skipped;  ///< One for each transcript that could not.
};

struct WaitingMessage
{
    Message message;
    QString label;  ///< What it is.
    QString reason; ///< Why it waits.
};

/// The answer to `quest why`.
struct Explanation
{
    std::optional<Activity> activity; ///< Nothing if it cannot be told.
    QStringList signs;                ///< What is seen of the agent, and what else waits.
    QList<WaitingMessage> messages;

    /// All of it, as sentences.
    QStringList reasons() const;
};

enum class DocumentKinds { Both, Handoffs, Journal };

/// A handoff or a journal entry, with what a search shows of a conversation.
struct DocumentHit
{
    SearchHit found;
    QList<Mark> marks; ///< In its excerpt.
    qint64 time = 0;
    qint64 project = 0;
    QString agent;      ///< Whose session a handoff is about.
    qint64 quest = 0;   ///< Where a handoff came from, or else went to.
    qint64 session = 0; ///< Whose lines it cites, if that is still on record.
};

/// A summary that is not stored.
struct SummaryView
{
    Summary summary;
    QString markdown;
};

/// What moves a quest's work on. See quest/finish.h.
enum class Move { Push, PushBase, Update, Merge };

/// An agent and account in which a quest could carry on.
struct Fallback
{
    QString agent;
    QString account; ///< Empty for the default one.
};

struct SpaceUsed
{
    qint64 all = 0;
    qint64 handoffs = 0;
    qint64 worktrees = 0;
};

} // namespace sq
