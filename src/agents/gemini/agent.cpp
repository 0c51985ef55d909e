#include "agents/agent.h"

#include "agents/gemini/gemini.h"
#include "agents/gemini/running.h"
#include "base/files.h"
#include "base/platform.h"
#include "base/process.h"
#include "transcript/sessionfile.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace sq::gemini {
namespace {

QString findTranscript(const Format &format, const QString &configFolder, const QString &id)
{
    for (const QString &path : format.transcriptsIn(configFolder)) {
        if (path.contains(id.left(8))
            && peekSession(path, {&format}).value_or(SessionFile()).id == id)
            return path;
    }
    return {};
}

/// Nothing announces the file that `/clear` starts. It is a newer one beside the old, whose first
/// prompt is on this terminal's screen.
std::optional<SessionFile> successorOf(const Format &format, const Probe &probe)
{
    const QFileInfo current(probe.transcript);
    const QString shown = probe.screen.text().simplified();
    for (const QFileInfo &info :
         current.dir().entryInfoList({"session-*.jsonl"}, QDir::Files, QDir::Time)) {
        if (info.lastModified() <= current.lastModified())
            break;
        const Result<SessionFile> file = peekConversation(info.filePath(), {&format});
        if (file && file->started.toMSecsSinceEpoch() >= probe.started && !probe.isTaken(file->path)
            && shown.contains(file->firstPrompt().simplified().left(40)))
            return *file;
    }
    return std::nullopt;
}

QStringList argumentsOf(const Launch &launch, bool resumes)
{
    QStringList arguments{resumes ? "--resume" : "--session-id", launch.resumeId};
    if (!launch.model.isEmpty())
        arguments << "-m" << launch.model;
    for (const QString &folder : launch.readable)
        arguments << "--include-directories" << folder;
    return arguments;
}

class GeminiAgent final : public Agent
{
public:
    GeminiAgent()
        : Agent(makeFormat(),
                {.install = "npm install -g @google/gemini-cli",
                 .testedVersion = "0.72.0",
                 .folderVariable = "GEMINI_CLI_HOME",
                 .providerVariables = {"GOOGLE_GEMINI_BASE_URL", "GOOGLE_GENAI_USE_VERTEXAI",
                                       "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION",
                                       "GEMINI_MODEL"},
                 .keyVariables = {"GEMINI_API_KEY", "GOOGLE_API_KEY"},
                 .marks = "GEMINI_CLI(_NO_RELAUNCH)?",
                 .models = {"pro", "flash"},
                 .contextWindow = 1'048'576,
                 .inlinesMentions = true})
    {
    }

    /// Its variable stands for the home, and not for the folder itself.
    QString configFolder(const QString &chosen, const QString &userHome) const override
    {
        return chosen.isEmpty() ? userHome + "/.gemini" : resolvedPath(chosen + "/.gemini");
    }

    std::optional<Seat> seat() const override { return makeSeat(); }

    bool isUsageLimit(const QString &error) const override
    {
        static const QRegularExpression own("(?i)resource[ _]exhausted");
        return Agent::isUsageLimit(error) || own.match(error).hasMatch();
    }

    Result<Invocation> invocation(const Launch &launch) const override
    {
        const QString trust = TRY(trustLines(launch));
        const QString resume = execLine(launch.command, argumentsOf(launch, true));
        // It drops a prompt that comes with --resume.
        if (launch.resumes)
            return Invocation{.script = trust + resume, .carriesOpening = false};
        QStringList words = launch.command + argumentsOf(launch, false);
        if (const QString prompt = TRY(launch.opening.withQuotes(*this)); !prompt.isEmpty())
            words << "-i" << prompt;
        // After its trust dialog it starts again with --session-id, finds that taken, and exits.
        return Invocation{trust + shellCommand(words)
                          + "\nstatus=$?\n[ $status = 42 ] || exit $status\n" + resume};
    }

    /// It looks only among the chats of the folder that it runs in, by a register of folders.
    Result<bool> prepareResume(const QString &transcript, const QString &directory) const override
    {
        const QString store = QDir::cleanPath(transcript + "/../..");
        const QString former = readText(store + "/.project_root").value_or(directory).trimmed();
        if (resolvedPath(former) == resolvedPath(directory))
            return true;
        const QString file = QDir::cleanPath(store + "/../../projects.json");
        QJsonObject all = QJsonDocument::fromJson(readFile(file).value_or(QByteArray())).object();
        QJsonObject projects = all["projects"].toObject();
        if (QFileInfo::exists(former) || !projects.contains(former) || projects.contains(directory))
            return false;
        const QJsonValue name = projects.take(former);
        projects[directory] = name;
        all["projects"] = projects;
        TRY(writeFile(file, QJsonDocument(all).toJson()));
        // It drops an entry unless each of its marks agrees.
        for (const QString &folder :
             {store, QDir::cleanPath(store + "/../../history/" + name.toString())}) {
            if (QFileInfo::exists(folder + "/.project_root"))
                TRY(writeFile(folder + "/.project_root", directory.toUtf8()));
        }
        return true;
    }

    QString mention(const QString &path) const override
    {
        static const QRegularExpression special(R"(([\s,;!?()\[\]{}'"\\]))");
        return '@' + QString(path).replace(special, R"(\\1)");
    }

    /// Adding the handoff folder to the workspace would open a trust dialog at every launch. Gemini
    /// may always read its own temporary folder, which holds the chats.
    Result<QString> readablePath(const QString &file, const QString &transcript) const override
    {
        if (transcript.isEmpty())
            return file;
        const QString folder = QDir::cleanPath(transcript + "/../../handoffs");
        for (const QFileInfo &old : QDir(folder).entryInfoList({"*.md"}, QDir::Files)) {
            if (old.lastModified().daysTo(QDateTime::currentDateTime()) > 1)
                QFile::remove(old.filePath());
        }
        const QString copy = folder + '/' + QFileInfo(file).fileName();
        TRY(writeFile(copy, TRY(readFile(file))));
        return copy;
    }

    Report report(const Probe &probe) const override
    {
        Report report = readState(probe);
        if (!QFileInfo::exists(probe.transcript)) {
            report.transcript = findTranscript(format(), probe.configFolder, probe.resumeId);
        } else if (const std::optional<SessionFile> successor = successorOf(format(), probe)) {
            report.resumeId = successor->id;
            report.transcript = successor->path;
        }
        return report;
    }

    bool isInUse(const Probe &probe) const override
    {
        return !platform::processesWithArgument(probe.resumeId).isEmpty();
    }
};

} // namespace

const Agent &agent()
{
    static const GeminiAgent described;
    return described;
}

} // namespace sq::gemini
