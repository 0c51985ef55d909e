#include "agents/agent.h"

#include "base/files.h"
#include "base/platform.h"
#include "transcript/discovery.h"

#include <QDir>
#include <QRegularExpression>

namespace sq {
namespace {

std::optional<Activity> activityInTitle(const QString &title)
{
    if (title.startsWith("◇"))
        return Activity::Idle;
    if (title.startsWith("✋"))
        return Activity::Waiting;
    return title.startsWith("✦") || title.startsWith("⏲") ? std::optional(Activity::Working)
                                                          : std::nullopt;
}

/// Gemini parks the cursor anywhere, and draws earlier prompts like its input box. The real one
/// is the lowest, with no dialog or reply below it, and shows its hint exactly while it is empty.
std::optional<InputBox> lowestBox(Screen screen)
{
    static const QRegularExpression opening(R"(\A [>*!](?:\s|\z))");
    static const QRegularExpression other(R"(\A\s*[╭│╰✦])");
    int row = int(screen.rows.size()) - 1;
    for (; row >= 0 && !opening.match(screen.rows[row].text).hasMatch(); --row) {
        if (other.match(screen.rows[row].text).hasMatch())
            return std::nullopt;
    }
    if (row < 0)
        return std::nullopt;
    const bool isShell = screen.rows[row].text[1] == '!';
    while (screen.rows.value(row + 1).text.startsWith("   ")
           && !screen.rows[row + 1].text.trimmed().isEmpty())
        ++row;
    screen.cursor = {0, row};
    std::optional<InputBox> box = findInputBox(screen, ">*!");
    if (box)
        box->isEmpty = !isShell && box->shown.simplified() == "Type your message or @path/to/file";
    return box;
}

/// On a resume it shows an empty box for a moment before it draws the earlier replies, and drops
/// what is typed there. After a restart the old process's replies are still on the screen.
bool mayStillResume(const Pane &pane)
{
    // A reply that quotes this is indented further.
    static const QRegularExpression restart("\\n ?Gemini CLI is restarting");
    const QString shown = pane.screen.text();
    const qsizetype lastReply = shown.lastIndexOf("✦ ");
    return lastReply < 0 ? !pane.isQuiet() : lastReply < shown.lastIndexOf(restart);
}

QString findTranscript(const QString &configFolder, const QString &id)
{
    for (const QString &path : transcriptFiles({Agent::Gemini, configFolder})) {
        if (path.contains(id.left(8)) && peekSession(path).value_or(SessionFile()).id == id)
            return path;
    }
    return {};
}

/// Nothing announces the file that `/clear` starts. It is a newer one beside the old, whose first
/// prompt is on this terminal's screen.
std::optional<SessionFile> successorOf(const Probe &probe)
{
    const QFileInfo current(probe.session.transcript);
    const QString shown = probe.pane.screen.text().simplified();
    for (const QFileInfo &info :
         current.dir().entryInfoList({"session-*.jsonl"}, QDir::Files, QDir::Time)) {
        if (info.lastModified() <= current.lastModified())
            break;
        const Result<SessionFile> file = peekConversation(info.filePath());
        if (file && file->started.toMSecsSinceEpoch() >= probe.session.started
            && !probe.isTaken(file->path)
            && shown.contains(file->firstPrompt().simplified().left(40)))
            return *file;
    }
    return std::nullopt;
}

class GeminiAdapter : public Adapter
{
public:
    Traits traits() const override
    {
        return {.folderVariable = "GEMINI_CLI_HOME",
                .folderInHome = ".gemini",
                .variableNamesHome = true,
                .dropsPromptOnResume = true,
                // After its trust dialog it starts again with --session-id, and finds that taken.
                .failedRestart = 42,
                .models = {"pro", "flash"},
                .contextWindow = 1'048'576};
    }

    Result<QStringList> arguments(const Launch &launch) const override
    {
        QStringList arguments{launch.resumes ? "--resume" : "--session-id", launch.sessionId};
        if (!launch.model.isEmpty())
            arguments << "-m" << launch.model;
        for (const QString &folder : launch.readable)
            arguments << "--include-directories" << folder;
        if (!launch.prompt.isEmpty())
            arguments << "-i" << launch.prompt;
        return arguments;
    }

    QString mention(const QString &path) const override
    {
        static const QRegularExpression special(R"(([\s,;!?()\[\]{}'"\\]))");
        return '@' + QString(path).replace(special, R"(\\1)");
    }

    /// Adding the handoff folder to the workspace would open a trust dialog at every launch. Gemini
    /// may always read its own temporary folder, which holds the chats.
    Result<QString> readablePath(const QString &file, const Session &session) const override
    {
        if (session.transcript.isEmpty())
            return file;
        const QString folder = QDir::cleanPath(session.transcript + "/../../handoffs");
        for (const QFileInfo &old : QDir(folder).entryInfoList({"*.md"}, QDir::Files)) {
            if (old.lastModified().daysTo(QDateTime::currentDateTime()) > 1)
                QFile::remove(old.filePath());
        }
        const QString copy = folder + '/' + QFileInfo(file).fileName();
        TRY(writeFile(copy, TRY(readFile(file))));
        return copy;
    }

    AgentReport report(const Probe &probe) const override
    {
        AgentReport report{activityInTitle(probe.pane.title), lowestBox(probe.pane.screen)};
        if (report.input && report.input->isEmpty && mayStillResume(probe.pane))
            report.input.reset();
        if (!QFileInfo::exists(probe.session.transcript)) {
            report.transcript = findTranscript(probe.session.configFolder, probe.session.resumeId);
        } else if (const std::optional<SessionFile> successor = successorOf(probe)) {
            report.sessionId = successor->id;
            report.transcript = successor->path;
        }
        return report;
    }

    bool isInUse(const Session &session, const QString &) const override
    {
        return !platform::processesWithArgument(session.resumeId).isEmpty();
    }
};

} // namespace

std::unique_ptr<Adapter> geminiAdapter()
{
    return std::make_unique<GeminiAdapter>();
}

} // namespace sq
