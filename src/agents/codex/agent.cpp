#include "agents/agent.h"

#include "agents/codex/codex.h"
#include "agents/codex/rollouts.h"
#include "agents/codex/running.h"
#include "base/platform.h"
#include "base/process.h"
#include "transcript/sessionfile.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace sq::codex {
namespace {

std::optional<Activity> activityOf(const QString &state)
{
    if (state == "idle" || state == "done" || state == "error")
        return Activity::Idle;
    if (state == "working")
        return Activity::Working;
    return state == "blocked" ? std::optional(Activity::Waiting) : std::nullopt;
}

/// No flag chooses Codex's session id, but its process holds the transcript open.
std::optional<SessionFile> openRollout(const Probe &probe, const Format &format)
{
    QStringList paths;
    for (const qint64 pid : probe.processes)
        paths += platform::openFiles(pid);
    std::optional<SessionFile> newest;
    for (const QString &path : std::as_const(paths)) {
        if (!path.endsWith(".jsonl") || !QFileInfo(path).fileName().startsWith("rollout-"))
            continue;
        const Result<SessionFile> file = peekSession(path, {&format});
        if (file && !file->bySubAgent
            && (!newest || QFileInfo(path).lastModified() > QFileInfo(newest->path).lastModified()))
            newest = *file;
    }
    return newest;
}

class CodexAgent final : public Agent
{
public:
    CodexAgent()
        : Agent(makeFormat(), {.install = "npm install -g @openai/codex",
                               .testedVersion = "0.177.3",
                               .folderVariable = "CODEX_HOME",
                               .providerVariables = {"OPENAI_BASE_URL"},
                               .keyVariables = {"OPENAI_API_KEY", "CODEX_API_KEY"},
                               .marks = "CODEX_(THREAD_ID|SANDBOX.*)",
                               .efforts = {"low", "medium", "high", "xhigh", "max", "ultra"},
                               .contextWindow = 272'000})
    {
    }

    QString newResumeId() const override { return {}; }
    std::optional<Seat> seat() const override { return makeSeat(); }

    Result<Invocation> invocation(const Launch &launch) const override
    {
        QStringList arguments;
        if (launch.resumes)
            arguments << "resume" << "-C" << launch.directory; // Or it asks, if that has moved.
        // The shared server would outlive the quest.
        if (!launch.hasFlag("--no-daemon")) // It takes each flag only once.
            arguments << "--no-daemon";
        arguments << overriding("mcp_servers.sidequest", launch.mcpServer());
        if (!launch.model.isEmpty() && !launch.hasFlag("-m") && !launch.hasFlag("--model"))
            arguments << "-m" << launch.model;
        if (!launch.effort.isEmpty())
            arguments << overriding("model_reasoning_effort", launch.effort);
        if (launch.resumes)
            arguments << launch.resumeId;
        if (const QString prompt = TRY(launch.opening.withQuotes(*this)); !prompt.isEmpty())
            arguments << "--" << prompt;
        QString script = execLine(launch.command, arguments);
        // Or it asks. To move the file back would not do, as its database has the thread too.
        if (launch.resumes && isArchived(launch.resumeId, launch.configFolder))
            script.prepend(shellCommand(launch.command
                                        + QStringList{"--no-daemon", "unarchive", launch.resumeId})
                           + '\n');
        return Invocation{.script = script, .announces = true};
    }

    Report report(const Probe &probe) const override
    {
        const SessionFile rollout = openRollout(probe, format()).value_or(SessionFile());
        std::optional<InputBox> input = findInputBox(probe.screen, "›!");
        if (!input) // The effort “ultra” has a mark of its own.
            input = findInputBox(probe.screen, "»!");
        // A picker reads as idle, and marks its choice as the box does.
        if (probe.screen.text().section('\n', -1).contains(QRegularExpression("enter .* esc ")))
            input.reset();
        // Nothing marks where the box ends, but its hint shows exactly while it is empty.
        if (input && input->shown.trimmed().isEmpty())
            input->isEmpty = false;
        const QString signal =
            probe.announced.isEmpty()
                ? Tr::tr("It has announced no state in its output.")
                : Tr::tr("The last state that it announced in its output is “%1”.")
                      .arg(probe.announced);
        return {activityOf(probe.announced), signal, input, rollout.id, rollout.path};
    }

    bool isInUse(const Probe &probe) const override
    {
        return !platform::processesHolding(probe.transcript).isEmpty();
    }
};

} // namespace

const Agent &agent()
{
    static const CodexAgent described;
    return described;
}

} // namespace sq::codex
