#pragma once

#include "agents/registry.h"
#include "base/console.h"
#include "base/process.h"

namespace sq {

struct Pane
{
    QString id; ///< tmux's, such as "%3".
    qint64 pid = 0;
    bool dead = false;
    int exitStatus = 0;    ///< 128 and more for a signal.
    qint64 lastOutput = 0; ///< In seconds since 1970.
    QString title;
    Screen screen; ///< Filled by Tmux::look() only.

    /// Whether it has printed nothing for two seconds or more.
    bool isQuiet() const;
};

/// What is to run in a quest's terminal.
struct Start
{
    qint64 session = 0;
    QString script;
    QStringList tap; ///< A command that gets what it prints. Its last word is followed by its pid.
    /// If it replaces a program: asked, last of all, whether that one may still go.
    std::function<bool(const Pane &)> mayReplace;
};

/// Sidequest's own tmux server, with one session for each console of a quest. It starts with the
/// first session and ends with the last. "Nothing runs" is said only when that is certain; a doubt
/// is an error.
class Tmux
{
public:
    explicit Tmux(const Installation &installation, Console console = Console::Agent);

    /// Whether a server may be running though tmux cannot be found.
    bool isOutOfReach() const;
    /// Whether a server runs whose socket has been removed.
    bool hasLostSocket() const;

    /// By quest. Empty if no server runs.
    Result<QHash<qint64, Pane>> panes() const;
    Result<std::optional<Pane>> look(qint64 quest) const;
    /// What the pane has shown, as text, with wrapped lines joined. `rows` limits how far back.
    Result<QString> history(qint64 quest, int rows = 0) const;

    /// What the quest's terminal was opened with, keys included, as long as it is open.
    Result<std::optional<QProcessEnvironment>> environmentOf(qint64 quest) const;

    /// Runs the script with this environment. It takes the place of what the quest is running, but
    /// only once it has survived its start; it fails as Busy if that may no longer go. After a
    /// failure it does not run, unless the kind is Unsettled.
    Result<> start(qint64 quest, const Start &start) const;
    /// Ends a start() that was killed half-way, so that one program is left. Returns the session
    /// that it was started for, or 0 if there is none.
    Result<qint64> finishStart(qint64 quest) const;
    /// Gives the program five seconds to close its files and go.
    Result<> stop(qint64 quest) const;

    /// Does nothing if the program has exited.
    Result<> paste(qint64 quest, const QString &text) const;
    /// Presses Enter once for each paste, however often and by whichever process it is called.
    Result<> submitPaste(qint64 quest) const;

    /// A tmux client that shows the quest.
    Result<Command> attachCommand(qint64 quest) const;

private:
    QString sessionName(qint64 quest) const;
    QString targetOf(qint64 quest) const;
    /// Each list is one command; together they are one request.
    Result<Finished> send(const QList<QStringList> &commands, const QByteArray &input = {}) const;
    Result<QString> output(const QList<QStringList> &commands, const QByteArray &input = {}) const;
    /// Nothing if there is no such server or session.
    Result<std::optional<QString>> outputIfRunning(const QList<QStringList> &commands) const;
    Result<std::optional<Pane>> lookAt(const QString &target) const;
    Result<> prepareServer() const;
    Result<> open(qint64 quest, const Start &start) const;
    Result<> replace(qint64 quest, const Start &start, const Pane &old) const;
    Result<> keepOnly(qint64 quest, const QString &pane) const;
    Result<> awaitStart(const QString &target, int milliseconds) const;

    Home m_home;
    Console m_console;
    QProcessEnvironment m_environment;
};

} // namespace sq
