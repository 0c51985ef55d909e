#pragma once

#include "base/names.h"
#include "base/result.h"
#include "transcript/meter.h"

#include <QJsonArray>

namespace sq {

enum class QuestState { Backlog, Active, Completed };
template <>
inline QStringList namesOf<QuestState>()
{
    return {"backlog", "active", "archived"};
}

enum class QuestType { Checkout, Worktree, Review };
template <>
inline QStringList namesOf<QuestType>()
{
    return {"checkout", "worktree", "review"};
}

enum class LogKind { Info, Problem, Supervisor };
template <>
inline QStringList namesOf<LogKind>()
{
    return {"info", "problem", "supervisor"};
}

/// What the quest log shows of a quest. Its long texts are in its Brief.
struct Quest
{
    qint64 id = 0;
    qint64 project = 0;
    QString title;
    QuestState state = QuestState::Backlog;
    QuestType type = QuestType::Checkout;
    QString agent; ///< Its id, which this version may not know.
    QString account;
    QString model;
    QString effort;
    qint64 supervisor = 0;
    QString base;
    QString baseCommit; ///< Where its changes start.
    int pullRequest = 0;
    QString branch;
    QString wantedBranch; ///< The user's name for the branch that it will get.
    QString directory;
    bool ownsWorktree = false; ///< Sidequest made `directory`.
    qint64 budget = 0;
    qint64 budgetMark = 0; ///< What was spent when the budget last warned or stopped it.
    qint64 session = 0;    ///< The one that runs, or ran last.
    Activity activity = Activity::Stopped;
    int contextPercent = 0;
    qint64 spent = 0;
    qint64 created = 0;
    qint64 updated = 0;

    bool hasStarted() const { return session != 0 || ownsWorktree; }
    /// Whether it has a folder to work in at present, by its record.
    bool hasFolder() const { return id != 0 && (type == QuestType::Checkout || ownsWorktree); }

    static constexpr const char *table = "quests";
    static QString missing() { return Tr::tr("There is no quest %1."); }
    void columns(auto &&column)
    {
        column("project", project);
        column("title", title);
        column("state", state);
        column("type", type);
        column("agent", agent);
        column("account", account);
        column("model", model);
        column("effort", effort);
        column("supervisor", supervisor);
        column("base", base);
        column("base_commit", baseCommit);
        column("pull_request", pullRequest);
        column("branch", branch);
        column("wanted_branch", wantedBranch);
        column("directory", directory);
        column("owns_worktree", ownsWorktree);
        column("budget", budget);
        column("budget_mark", budgetMark);
        column("session", session);
        column("activity", activity);
        column("context_percent", contextPercent);
        column("spent", spent);
        column("created", created);
        column("updated", updated);
    }
};

/// What a quest's agent is told. It has its quest's id.
struct Brief
{
    qint64 id = 0;
    QString description;
    QJsonArray issues;           ///< Objects with `number`, `title`, `body` and `url`.
    QStringList contextProjects; ///< Their folders.
    QStringList attachments;
    QStringList journals; ///< Their files.

    static constexpr const char *table = "briefs";
    static QString missing() { return Tr::tr("There is no quest %1."); }
    void columns(auto &&column)
    {
        column("description", description);
        column("issues", issues);
        column("context_projects", contextProjects);
        column("attachments", attachments);
        column("journals", journals);
    }
};

struct Session
{
    qint64 id = 0;
    qint64 quest = 0;
    qint64 project = 0;
    int number = 0;
    QString agent;
    QString account;
    QString configFolder; ///< As it was at the launch.
    QString resumeId;     ///< What the agent resumes it by.
    QString transcript;
    QString title;
    qint64 started = 0;
    qint64 lastWork = 0;
    bool closed = false;
    qint64 turns = 0;
    qint64 spent = 0;
    qint64 contextWindow = 0; ///< As a hook reported it.
    QString failure;          ///< What ended its latest turn or its process, if that went wrong.
    qint64 importedSize = 0;  ///< Of the transcript; 0 once somebody has talked in it since.
    qint64 sweptSize = 0;     ///< Of the transcript, when the sweep last dealt with it.
    qint64 notingProcess = 0; ///< Set while its note is written, and left so by a kill.

    static constexpr const char *table = "sessions";
    static QString missing() { return Tr::tr("There is no session %1."); }
    void columns(auto &&column)
    {
        column("quest", quest);
        column("project", project);
        column("number", number);
        column("agent", agent);
        column("account", account);
        column("config_folder", configFolder);
        column("agent_id", resumeId);
        column("transcript", transcript);
        column("title", title);
        column("started", started);
        column("last_work", lastWork);
        column("closed", closed);
        column("turns", turns);
        column("spent", spent);
        column("context_window", contextWindow);
        column("failure", failure);
        column("imported_size", importedSize);
        column("swept_size", sweptSize);
        column("noting_process", notingProcess);
    }
};

struct StoredMeter
{
    qint64 id = 0;
    QString path;
    Meter meter;
    qint64 session = 0;    ///< The one whose recorded requests include all that it has read.
    qint64 nameBeside = 0; ///< A hash of Format::nameBeside().

    static constexpr const char *table = "meters";
    void columns(auto &&column)
    {
        column("path", path);
        column("position", meter.offset);
        column("context", meter.context);
        column("context_window", meter.window);
        column("spent", meter.spent);
        column("last_reply", meter.lastReply);
        column("last_reply_spent", meter.lastReplySpent);
        column("turns", meter.turns);
        column("last_prompt", meter.lastPrompt);
        column("interrupted", meter.interrupted);
        column("api_error", meter.apiError);
        column("session", session);
        column("name_beside", nameBeside);
        column("mark", meter.mark);
        column("usual_window", meter.usualWindow);
        column("total", meter.total);
        column("last_prompt_time", meter.lastPromptTime);
        column("renamed_at", meter.renamedAt);
        column("limit1_used", meter.limits[0].usedPercent);
        column("limit1_minutes", meter.limits[0].minutes);
        column("limit1_resets", meter.limits[0].resets);
        column("limit1_seen", meter.limits[0].seen);
        column("limit2_used", meter.limits[1].usedPercent);
        column("limit2_minutes", meter.limits[1].minutes);
        column("limit2_resets", meter.limits[1].resets);
        column("limit2_seen", meter.limits[1].seen);
    }
};

/// The part of the environment that a quest was started with which is stored. It has its quest's
/// id.
struct KeptEnvironment
{
    qint64 id = 0;
    QStringList variables; ///< NAME=value, or NAME alone if its value may hold a key.

    static constexpr const char *table = "environments";
    void columns(auto &&column) { column("variables", variables); }
};

struct LogEntry
{
    qint64 id = 0;
    qint64 quest = 0;
    qint64 time = 0;
    LogKind kind = LogKind::Info;
    QString text;

    static constexpr const char *table = "quest_log";
    void columns(auto &&column)
    {
        column("quest", quest);
        column("time", time);
        column("kind", kind);
        column("text", text);
    }
};

/// As much of a Session as tells whose it is, and far quicker to read.
struct SessionOwner
{
    qint64 id = 0;
    qint64 quest = 0;
    qint64 project = 0;
    QString agent;
    QString resumeId;
    QString transcript;

    static constexpr const char *table = "sessions";
    void columns(auto &&column)
    {
        column("quest", quest);
        column("project", project);
        column("agent", agent);
        column("agent_id", resumeId);
        column("transcript", transcript);
    }
};

} // namespace sq
