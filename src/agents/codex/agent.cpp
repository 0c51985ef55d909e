#include "agents/agent.h"

#include "base/files.h"
#include "base/platform.h"
#include "transcript/sessionfile.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <unistd.h>

namespace sq {
namespace {

std::optional<Activity> announcedActivity(const QString &runFolder)
{
    const QByteArray state = readFile(stateFile(runFolder)).value_or(QByteArray());
    if (state == "idle" || state == "done" || state == "error")
        return Activity::Idle;
    if (state == "working")
        return Activity::Working;
    return state == "blocked" ? std::optional(Activity::Waiting) : std::nullopt;
}

/// No flag chooses Codex's session id, but its process holds the transcript open.
std::optional<SessionFile> openRollout(qint64 pid)
{
    std::optional<SessionFile> newest;
    for (const QString &path : platform::openFiles(pid)) {
        if (!path.endsWith(".jsonl") || !QFileInfo(path).fileName().startsWith("rollout-"))
            continue;
        const Result<SessionFile> file = peekSession(path);
        if (file && !file->bySubAgent
            && (!newest || QFileInfo(path).lastModified() > QFileInfo(newest->path).lastModified()))
            newest = *file;
    }
    return newest;
}

class CodexAdapter : public Adapter
{
public:
    Traits traits() const override
    {
        return {.folderVariable = "CODEX_HOME",
                .folderInHome = ".codex",
                .choosesOwnId = true,
                .needsTap = true,
                .efforts = {"low", "medium", "high", "xhigh"},
                .contextWindow = 272'000};
    }

    Result<QStringList> arguments(const Launch &launch) const override
    {
        QStringList arguments;
        if (launch.resumes)
            arguments << "resume";
        // The shared server would outlive the quest.
        arguments << "--no-daemon";
        if (!launch.model.isEmpty())
            arguments << "-m" << launch.model;
        if (!launch.effort.isEmpty())
            arguments << "-c" << "model_reasoning_effort=\"" + launch.effort + '"';
        if (launch.resumes)
            arguments << launch.sessionId;
        if (!launch.prompt.isEmpty())
            arguments << "--" << launch.prompt;
        return arguments;
    }

    QString mention(const QString &path) const override
    {
        return path.contains(' ') ? '"' + path + '"' : path;
    }

    AgentReport report(const Probe &probe) const override
    {
        const SessionFile rollout = openRollout(probe.pane.pid).value_or(SessionFile());
        std::optional<InputBox> input = findInputBox(probe.pane.screen, "›!");
        // A picker reads as idle, and marks its choice as the box does.
        if (probe.pane.screen.text().section('\n', -1).contains(
                QRegularExpression("enter .* esc ")))
            input.reset();
        // Nothing marks where the box ends, but its hint shows exactly while it is empty.
        if (input && input->shown.trimmed().isEmpty())
            input->isEmpty = false;
        return {announcedActivity(probe.runFolder), input, rollout.id, rollout.path};
    }

    bool isInUse(const Session &session, const QString &) const override
    {
        return !platform::processesHolding(session.transcript).isEmpty();
    }
};

} // namespace

std::unique_ptr<Adapter> codexAdapter()
{
    return std::make_unique<CodexAdapter>();
}

void tapStates(int descriptor, const QString &file)
{
    const QByteArray opening = "\x1b]7501;state=";
    constexpr qsizetype longestState = 16;
    QByteArray pending;
    QByteArray latest;
    QByteArray chunk(65536, Qt::Uninitialized);
    while (const qsizetype count =
               std::max<qsizetype>(::read(descriptor, chunk.data(), chunk.size()), 0)) {
        pending += chunk.first(count);
        if (const qsizetype at = pending.lastIndexOf(opening); at >= 0) {
            const QByteArray rest = pending.mid(at + opening.size(), longestState);
            const auto *end = std::ranges::find_if(rest, [](char c) { return c < 'a' || c > 'z'; });
            if (const QByteArray state(rest.begin(), end - rest.begin());
                end != rest.end() && std::exchange(latest, state) != state)
                std::ignore = writeFile(file, state);
        }
        pending = pending.right(opening.size() + longestState);
    }
}

} // namespace sq
