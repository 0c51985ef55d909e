#pragma once

#include "agents/registry.h"
#include "base/process.h"

namespace sq {

struct Pane
{
    qint64 pid = 0;
    bool dead = false;
    int exitStatus = 0;    ///< 128 and more for a signal.
    qint64 lastOutput = 0; ///< In seconds since 1970.
    QString title;
    Screen screen; ///< Filled by Tmux::look() only.

    /// Whether it has printed nothing for two seconds or more.
    bool isQuiet() const;
};

/// Sidequest's own tmux server, with one session a quest. It starts with the first session and
/// ends with the last.
class Tmux
{
public:
    explicit Tmux(const Installation &installation)
        : m_home(installation.home), m_environment(withoutMarks(installation.environment))
    {
    }

    /// By quest. Empty if no server runs.
    Result<QHash<qint64, Pane>> panes() const;
    Result<std::optional<Pane>> look(qint64 quest) const;
    /// Everything that the pane has shown, as text, with wrapped lines joined.
    Result<QString> history(qint64 quest) const;

    /// Runs the shell script with this process's environment, and pipes what it prints to `tap`,
    /// if that names a command. It takes the place of what the quest is running, but only once it
    /// has survived its start.
    Result<> start(qint64 quest, qint64 session, const QString &script,
                   const QStringList &tap) const;
    /// Ends a start() that was killed half-way, so that one program is left. Returns the session
    /// that it was started for, or 0 if there is none.
    Result<qint64> finishStart(qint64 quest) const;
    Result<> stop(qint64 quest) const;

    /// Does nothing if the program has exited.
    Result<> paste(qint64 quest, const QString &text) const;
    /// Presses Enter once for each paste, however often and by whichever process it is called.
    Result<> submitPaste(qint64 quest) const;

    /// The arguments of a tmux client that shows the quest.
    QStringList attachArguments(qint64 quest) const;

private:
    /// Each list is one command; together they are one request.
    Result<Finished> send(const QList<QStringList> &commands, const QByteArray &input = {}) const;
    Result<QString> output(const QList<QStringList> &commands, const QByteArray &input = {}) const;
    /// Nothing if there is no such server or session.
    Result<std::optional<QString>> outputIfRunning(const QList<QStringList> &commands) const;
    Result<> prepareServer() const;
    Result<> keepOnly(qint64 quest, const QString &pane) const;
    Result<> awaitStart(const QString &target, int milliseconds) const;

    Home m_home;
    QProcessEnvironment m_environment;
};

} // namespace sq
