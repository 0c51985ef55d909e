#pragma once

#include "session/tmux.h"
#include "store/questrecords.h"

namespace sq {

struct Launch
{
    QString runFolder; ///< For files that the agent is started from.
    QString cli;
    QString sessionId; ///< To resume, or to give a new session where the agent lets us choose.
    bool resumes = false;
    QString model;
    QString effort;
    QString handoffFolder;
    QStringList readable; ///< Other folders that it may read.
    QString prompt;
};

/// A running agent, as seen from outside.
struct Probe
{
    Pane pane;
    QString runFolder;
    Session session;
    /// Whether another session has this transcript.
    std::function<bool(const QString &)> isTaken;
};

struct AgentReport
{
    /// Nothing while the agent does not say, as in its first-run dialogs.
    std::optional<Activity> activity;
    std::optional<InputBox> input;
    QString sessionId; ///< Like the transcript, empty if unknown.
    QString transcript;
};

/// All that differs between agents, apart from their transcripts' formats.
class Adapter
{
public:
    struct Traits
    {
        QString folderVariable; ///< Moves the configuration folder, and so selects an account.
        QString folderInHome;
        bool variableNamesHome = false; ///< It stands for the home, not for the folder itself.
        bool choosesOwnId = false;
        bool hasHooks = false;
        /// A launch prompt that mentions a handoff puts its text into the first request.
        bool readsMentionAtLaunch = false;
        bool dropsPromptOnResume = false;
        /// If set, it exits with this status where it should have restarted, and is then resumed.
        int failedRestart = 0;
        bool needsTap = false; ///< Its state comes in its output; see tapStates().
        QStringList efforts;
        QStringList models;       ///< Suggestions.
        qint64 contextWindow = 0; ///< Assumed until the agent tells.
    };

    virtual ~Adapter() = default;
    Adapter() = default;
    Q_DISABLE_COPY_MOVE(Adapter)

    virtual Traits traits() const = 0;
    /// Also writes the files that the arguments name.
    virtual Result<QStringList> arguments(const Launch &launch) const = 0;
    /// The path as a word of a prompt, such that the agent reads the file.
    virtual QString mention(const QString &path) const = 0;
    /// A path at which the running agent can read the file without asking the user.
    virtual Result<QString> readablePath(const QString &file, const Session &) const
    {
        return file;
    }
    virtual AgentReport report(const Probe &probe) const = 0;
    /// Whether some process has the session open.
    virtual bool isInUse(const Session &session, const QString &configFolder) const = 0;
};

std::unique_ptr<Adapter> adapterFor(Agent agent);
std::unique_ptr<Adapter> claudeAdapter();
std::unique_ptr<Adapter> codexAdapter();
std::unique_ptr<Adapter> geminiAdapter();

/// Reads an agent's output to its end, and keeps the latest state that it announces in `file`.
void tapStates(int descriptor, const QString &file);
inline QString stateFile(const QString &runFolder)
{
    return runFolder + "/state";
}

} // namespace sq
