#include "agents/agent.h"

#include "agents/jsonsettings.h"
#include "agents/qwen/qwen.h"
#include "base/files.h"
#include "base/platform.h"
#include "transcript/sessionfile.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

namespace sq::qwen {
namespace {

/// Moves its sessions, and leaves its settings where they are.
const char *const runtimeVariable = "QWEN_RUNTIME_DIR";

class QwenHooks final : public Hooks
{
public:
    HookEvent read(const QJsonObject &event) const override
    {
        HookEvent told = Hooks::read(event);
        told.contextWindow = event["context_limit"].toInteger();
        if (event["hook_event_name"] == "UserPromptExpansion") {
            told.kind = HookEvent::Kind::Prompt;
            told.prompt =
                '/' + event["command_name"].toString() + ' ' + event["command_args"].toString();
        } else if (event["source"] == "branch") {
            told.kind = HookEvent::Kind::Resume;
        }
        return told;
    }
};

/// Where Qwen Code looks for the transcript when it runs in that folder.
QString placeFor(const QString &transcript, QString directory)
{
    static const QRegularExpression other("[^a-zA-Z0-9]");
    // By UTF-16 unit, as it counts them.
    for (QChar &unit : directory)
        unit = unit.unicode() < 128 ? unit : QChar('-');
    return QDir::cleanPath(transcript + "/../../../" + directory.replace(other, "-") + "/chats/"
                           + QFileInfo(transcript).fileName());
}

/// The link keeps the path that Sidequest knows good, should the launch fail.
Result<bool> moveSession(const QString &transcript, const QString &place)
{
    TRY(makePrivateFolder(QFileInfo(place).path()));
    if (QFileInfo(place).isSymLink())
        QFile::remove(place);
    if (!QFile::rename(transcript, place))
        return false;
    TRY(writeLink(transcript, place));
    if (QFileInfo::exists(subAgentFolder(transcript))) {
        TRY(makePrivateFolder(QFileInfo(subAgentFolder(place)).path()));
        QDir().rename(subAgentFolder(transcript), subAgentFolder(place));
    }
    return true;
}

/// It resumes a session that began in another folder only if this file says that it is here now.
Result<> writeRuntimeStatus(const QString &place, const QString &id, const QString &directory)
{
    const QJsonObject status{{"schema_version", 1},
                             {"pid", std::numeric_limits<int>::max()}, // Of no process.
                             {"session_id", id},
                             {"work_dir", directory},
                             {"hostname", QSysInfo::machineHostName()},
                             {"started_at", 0},
                             {"qwen_version", QJsonValue()}};
    return writeFile(QFileInfo(place).path() + '/' + id + ".runtime.json",
                     QJsonDocument(status).toJson());
}

class QwenAgent final : public Agent
{
public:
    QwenAgent()
        : Agent(makeFormat(),
                {.install = "npm install -g @qwen-code/qwen-code",
                 .testedVersion = "0.24.4",
                 .folderVariable = "QWEN_HOME",
                 .providerVariables = {"OPENAI_BASE_URL", "OPENAI_MODEL", "QWEN_MODEL",
                                       runtimeVariable},
                 .keyVariables = {"OPENAI_API_KEY", "DASHSCOPE_API_KEY",
                                  "BAILIAN_CODING_PLAN_API_KEY"},
                 .marks = "QWEN_CODE|QWEN_PROJECT_DIR|QWEN_CODE_(SESSION_ID|AGENT_ID|PROMPT_ID|"
                          "PROJECT_DIR|CLI|MODEL(_IDENTITY)?|NO_RELAUNCH|LAUNCHER_PID|"
                          "STARTUP_VERSION|(MESSAGING|MANAGED_NPM|PRIVATE)_.*)",
                 .models = {"qwen3-coder-plus"},
                 .contextWindow = 200'000})
    {
    }

    const Hooks *hooks() const override { return &m_hooks; }
    Report report(const Probe &probe) const override { return reportOn(probe); }

    QStringList stores(const QString &configFolder,
                       const QProcessEnvironment &environment) const override
    {
        const QJsonValue settings =
            readJsonSettings(configFolder + "/settings.json").value_or(QJsonObject());
        QStringList found{configFolder};
        for (QString chosen : {environment.value(runtimeVariable),
                               settings["advanced"]["runtimeOutputDir"].toString()}) {
            chosen = withoutTilde(chosen);
            if (QDir::isAbsolutePath(chosen))
                found << resolvedPath(chosen);
        }
        return found;
    }

    Result<Invocation> invocation(const Launch &launch) const override
    {
        const QString prompt = TRY(launch.opening.withQuotes(*this));
        const QString script = TRY(launchScript(launch, prompt));
        return Invocation{script};
    }

    Result<> submit(const QString &inbox, const QString &text) const override
    {
        const QJsonDocument command(QJsonObject{{"type", "submit"}, {"text", text}});
        // The first line end closes a line that an earlier failure cut short.
        const QByteArray line = '\n' + command.toJson(QJsonDocument::Compact) + '\n';
        QFile file(inbox + '/' + inputFile);
        if (!file.open(QIODevice::Append | QIODevice::ExistingOnly | QIODevice::Unbuffered)
            || file.write(line) != line.size())
            return fail(Tr::tr("Could not write %1: %2").arg(file.fileName(), file.errorString()));
        return {};
    }

    /// It looks only among the chats of the folder that it runs in.
    Result<bool> prepareResume(const QString &transcript, const QString &directory) const override
    {
        const QString path = resolvedPath(transcript);
        const QString here = resolvedPath(directory);
        const QString place = placeFor(path, here);
        const Result<SessionFile> file = peekSession(path, {&format()});
        if (!file)
            return false;
        if (place != path) {
            // The session stays with a folder that has only been copied.
            const bool isTaken =
                QFileInfo::exists(file->directory) && resolvedPath(file->directory) != here;
            if (isTaken || !TRY(moveSession(path, place)))
                return false;
        }
        if (file->directory != here)
            TRY(writeRuntimeStatus(place, QFileInfo(place).baseName(), here));
        return true;
    }

    bool isInUse(const Probe &probe) const override
    {
        const auto holdsIt = [&](const QFileInfo &file) {
            const QByteArray status = readFile(file.filePath()).value_or(QByteArray());
            return QJsonDocument::fromJson(status)["sessionId"] == probe.resumeId
                   && platform::isRunning(file.baseName().toLongLong());
        };
        return std::ranges::any_of(QDir(probe.configFolder + "/sessions").entryInfoList({"*.json"}),
                                   holdsIt);
    }

private:
    QwenHooks m_hooks;
};

} // namespace

const Agent &agent()
{
    static const QwenAgent described;
    return described;
}

} // namespace sq::qwen
