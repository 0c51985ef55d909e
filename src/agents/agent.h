#pragma once

#include "agents/hooks.h"
#include "agents/opening.h"
#include "agents/profile.h"
#include "agents/screen.h"
#include "base/names.h"
#include "transcript/format.h"
#include "writer/seats.h"

namespace sq {

/// What an agent is to be started with.
struct Launch
{
    QStringList command;             ///< The program's absolute path, and the user's own arguments.
    QProcessEnvironment environment; ///< What it would get, were the script to set nothing.
    QString configFolder;
    QString directory;                   ///< Where it works.
    QString project;                     ///< The folder whose trust that shares, if any.
    QString runFolder;                   ///< For files that the agent is started from.
    QString cli;                         ///< The path of sidequest-cli.
    QString cliCommand;                  ///< The start of a shell command that runs it.
    QMap<QString, QString> cliVariables; ///< By which that knows its home, quest and launch.
    QString resumeId; ///< Of the session to resume, or from Agent::newResumeId().
    bool resumes = false;
    QString model;
    QString effort;
    QString handoffFolder;
    QStringList readable; ///< Other folders that it may read.
    Opening opening;

    /// Sidequest's MCP server, as `command`, `args` and `env`.
    QJsonObject mcpServer() const;
    /// Those of its tools that need no leave, as they only read, each after the prefix.
    static QStringList readingTools(const QString &prefix);
    /// Whether the user's own arguments have it.
    bool hasFlag(const QString &flag) const;
};

struct Invocation
{
    QString script;             ///< Shell lines that end by becoming the agent: see execLine().
    bool carriesOpening = true; ///< If not, the handoffs are typed once it is ready.
    bool announces = false;     ///< Its output is to be followed for Probe::announced.
    QString prompt;             ///< Of an agent that keeps no transcript of it.
};

QString execLine(const QStringList &command, const QStringList &arguments);
/// An empty value unsets the variable.
QString exportLine(const QString &name, const QString &value);
/// Copies a file or folder of `src/agents/<id>/resources/`, which `resource` names from `<id>` on.
Result<> copyResource(const QString &resource, const QString &target);

/// A running agent, as seen from outside.
struct Probe
{
    /// Its terminal's first process, which may be a wrapper script, and then all below that.
    QList<qint64> processes;
    QString bridge; ///< The folder that bridgeLines() makes for this launch.
    QString title;
    Screen screen;
    bool isQuiet = false; ///< It has printed nothing for two seconds or more.
    QString announced;    ///< The state of its latest OSC 7501.
    QString configFolder;
    // Its session, as far as that is known.
    QString resumeId;
    QString transcript;
    qint64 started = 0;
    /// Whether another session has this transcript.
    std::function<bool(const QString &)> isTaken;
};

struct Report
{
    /// Nothing while the agent does not say, as in its first-run dialogs.
    std::optional<Activity> activity;
    QString signal; ///< Where that came from, as a sentence for `quest why`.
    std::optional<InputBox> input;
    QString resumeId; ///< Like the transcript, empty if unknown.
    QString transcript;
    QString inbox;         ///< If set, Agent::submit() reaches it there, and no keys are needed.
    bool isOpaque = false; ///< It will never tell its state.
};

/// All that is one agent's. It holds no state, and is called from several threads at once.
class Agent
{
public:
    /// The profile gets its id and name from the format.
    Agent(std::unique_ptr<Format> format, AgentProfile profile);
    virtual ~Agent() = default;
    Q_DISABLE_COPY_MOVE(Agent)

    const Format &format() const { return *m_format; }
    const AgentProfile &profile() const { return m_profile; }

    /// Also writes the files that the script names.
    virtual Result<Invocation> invocation(const Launch &launch) const = 0;
    /// Only reads. What it is not sure of, it leaves out.
    virtual Report report(const Probe &probe) const = 0;
    /// Whether some process has the session open. The probe has only its session and folder.
    virtual bool isInUse(const Probe &probe) const = 0;
    /// The path as one word of a prompt.
    virtual QString mention(const QString &path) const;

    /// Gives it a message through Report::inbox. By default that is the bridge's.
    virtual Result<> submit(const QString &inbox, const QString &text) const;
    /// A path at which the agent that writes `transcript` can read the file without asking.
    /// At a launch there is no transcript yet.
    virtual Result<QString> readablePath(const QString &file, const QString &transcript) const;
    /// Readies the session of a transcript to go on in a folder, which may have moved. Returns
    /// false if it cannot.
    virtual Result<bool> prepareResume(const QString &, const QString &) const { return true; }
    /// `chosen` is the value of AgentProfile::folderVariable. By default that, or else `~/.<id>`.
    virtual QString configFolder(const QString &chosen, const QString &userHome) const;
    /// Where to look for its sessions, which its settings and variables may put elsewhere. Each is
    /// for Format::transcriptsIn() and sessionsIn().
    virtual QStringList stores(const QString &configFolder, const QProcessEnvironment &) const
    {
        return {configFolder};
    }
    /// For a new session: a UUID, or nothing if the agent chooses its own.
    virtual QString newResumeId() const;
    /// Whether the error says that its account may not be used for now.
    virtual bool isUsageLimit(const QString &error) const;
    /// An agent gets its primer from these if they give one, and else in its opening.
    virtual const Hooks *hooks() const { return nullptr; }
    /// Itself as a writer, if it can be one.
    virtual std::optional<Seat> seat() const { return std::nullopt; }

private:
    std::unique_ptr<Format> m_format;
    AgentProfile m_profile;
};

} // namespace sq
