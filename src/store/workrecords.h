#pragma once

#include "base/names.h"
#include "base/result.h"

namespace sq {

/// The user's own commands and defaults for a project. It has its project's id.
struct ProjectSettings
{
    qint64 id = 0;
    QString setUp;
    int setUpSeconds = 1800;
    QString run;
    QString branchPattern;
    // What a new quest starts as. Each may be empty.
    QString type;
    QString base;
    QString agent;
    QString account;
    QString model;
    QString effort;

    static constexpr const char *usualPattern = "quest-{id}-{title}";
    QString patternInForce() const
    {
        return branchPattern.isEmpty() ? usualPattern : branchPattern;
    }
    static constexpr const char *table = "project_settings";
    void columns(auto &&column)
    {
        column("setup", setUp);
        column("setup_seconds", setUpSeconds);
        column("run", run);
        column("branch_pattern", branchPattern);
        column("type", type);
        column("base", base);
        column("agent", agent);
        column("account", account);
        column("model", model);
        column("effort", effort);
    }
};

enum class SetUpState { Stopped, Running, Failed };
template <>
inline QStringList namesOf<SetUpState>()
{
    return {"stopped", "running", "failed"};
}

/// A worktree whose set-up command has yet to succeed. It has its quest's id.
struct SetUp
{
    qint64 id = 0;
    SetUpState state = SetUpState::Stopped;
    qint64 started = 0;
    QString problem;
    QString output; ///< The end of what it printed, once it has failed.

    static constexpr const char *table = "setups";
    void columns(auto &&column)
    {
        column("state", state);
        column("started", started);
        column("problem", problem);
        column("output", output);
    }
};

/// Why a quest needs the user.
enum class Attention { None, Asking, Finished, Limited, Failed };
template <>
inline QStringList namesOf<Attention>()
{
    return {"none", "asking", "finished", "limited", "failed"};
}

/// What a quest's row tells of its work. It has its quest's id, and its texts are redacted.
struct Glance
{
    qint64 id = 0;
    Attention attention = Attention::None;
    QString reason; ///< What it asks, or what went wrong.
    qint64 since = 0;
    qint64 turns = 0; ///< Of its session, when the attention began.
    qint64 read = 0;  ///< When the user last had it in front of them.
    bool isDismissed = false;
    QString said;
    qint64 saidAt = 0;
    QString call;   ///< The command or path of its latest tool call.
    QString notice; ///< For the desktop, until the watcher has shown it.
    qint64 noticed = 0;
    int files = 0;
    qint64 added = 0;
    qint64 removed = 0;

    Attention need() const { return isDismissed ? Attention::None : attention; }
    bool isUnread() const { return need() != Attention::None && read < since; }

    static constexpr const char *table = "glances";
    void columns(auto &&column)
    {
        column("attention", attention);
        column("reason", reason);
        column("since", since);
        column("turns", turns);
        column("read", read);
        column("dismissed", isDismissed);
        column("said", said);
        column("said_at", saidAt);
        column("call", call);
        column("notice", notice);
        column("noticed", noticed);
        column("files", files);
        column("added", added);
        column("removed", removed);
    }
};

enum class PullState { Open, Draft, Merged, Closed };
template <>
inline QStringList namesOf<PullState>()
{
    return {"open", "draft", "merged", "closed"};
}

enum class CheckState { None, Pending, Passing, Failing };
template <>
inline QStringList namesOf<CheckState>()
{
    return {"none", "pending", "passing", "failing"};
}

/// The one that was made of a quest's branch, as GitHub last told of it. It has its quest's id.
struct PullRequest
{
    qint64 id = 0;
    int number = 0;
    QString url;
    PullState state = PullState::Open;
    CheckState checks = CheckState::None;
    QString head; ///< Its latest commit.
    qint64 asked = 0;
    QStringList failed; ///< The names of the checks that fail. Not stored.

    bool isOpen() const
    {
        return number != 0 && (state == PullState::Open || state == PullState::Draft);
    }

    static constexpr const char *table = "pull_requests";
    void columns(auto &&column)
    {
        column("number", number);
        column("url", url);
        column("state", state);
        column("checks", checks);
        column("head", head);
        column("asked", asked);
    }
};

/// The user's remark on a line of a quest's changes, until it is sent.
struct ReviewComment
{
    qint64 id = 0;
    qint64 quest = 0;
    QString path; ///< From the top of the working tree.
    int line = 0;
    bool isOnRemoved = false; ///< The line is one of the file as it was.
    QString code;             ///< The line's text, by which it is found after an edit.
    QString text;

    bool operator==(const ReviewComment &) const = default;

    static constexpr const char *table = "comments";
    void columns(auto &&column)
    {
        column("quest", quest);
        column("place", path);
        column("line", line);
        column("on_removed", isOnRemoved);
        column("code", code);
        column("text", text);
    }
};

} // namespace sq
