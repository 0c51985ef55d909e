#pragma once

#include "session/sessions.h"
#include "session/tmux.h"

namespace sq {

/// What is held for an unknown reason then needs the user.
constexpr std::chrono::milliseconds longestDoubt = std::chrono::minutes(1);

/// What can be seen of a quest's agent at one moment.
struct Observation
{
    /// Nothing if its terminal cannot be seen, from which nothing follows.
    std::optional<Activity> activity;
    QString doubt;            ///< Why it cannot.
    Hold hold = Hold::None;   ///< None when the agent is stopped, or ready with an empty input.
    std::optional<Pane> pane; ///< A stopped quest can still have one.
    Report report;
    Measurement measured; ///< Of the session that runs, as far as that is recorded.

    bool isRunning() const { return activity && activity != Activity::Stopped; }
    bool isStopped() const { return activity == Activity::Stopped; }
    bool isReady() const { return isRunning() && hold == Hold::None; }
    /// For a command that must not act on a guess.
    Result<> checkSeen() const { return activity ? Result<>() : fail(doubt, Error::Kind::Unseen); }
};

/// Only reads, and needs no lock. reconcile() records what it finds.
Result<Observation> observe(const Context &context, const Quest &quest);
/// What the session's agent makes of the pane.
Report reportOn(const Context &context, const Session &session, const Pane &pane);

inline QString launchScript(const Home &home, qint64 quest)
{
    return home.runFolder(quest) + "/launch.sh";
}

} // namespace sq
