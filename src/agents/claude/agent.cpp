#include "agents/agent.h"

#include "agents/claude/claude.h"
#include "base/files.h"
#include "base/platform.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace sq::claude {
namespace {

QJsonObject readObject(const QString &path)
{
    return QJsonDocument::fromJson(readFile(path).value_or(QByteArray())).object();
}

/// Our hooks, and leave to read our folders. Returns the arguments that bring them.
Result<QStringList> addSettings(const Launch &launch, const QString &plugin)
{
    QStringList allowed = Launch::readingTools("mcp__sidequest__");
    static const QRegularExpression special(R"(([\\*?\[\]]))");
    for (QString folder : QStringList(launch.handoffFolder) + launch.readable)
        allowed << "Read(/" + folder.replace(special, R"(\\1)") + "/**)";
    // With no --agent, as sessions of every release call it.
    QJsonObject settings{
        {"hooks", hookSettings(launch.cliCommand + " hook",
                               {"SessionStart", "UserPromptSubmit", "Stop", "StopFailure"})}};

    // Only the last --settings counts, and the user's own, or their script's, may have deny rules.
    const QString pluginHooks = plugin + "/hooks/hooks.json";
    if (launch.hasFlag("--settings") || QFileInfo(launch.command.value(0)).fileName() != "claude") {
        TRY(writeFile(pluginHooks, QJsonDocument(settings).toJson()));
        return QStringList("--allowedTools") + allowed;
    }
    QFile::remove(pluginHooks);
    const QString file = launch.runFolder + "/claude-settings.json";
    settings["permissions"] = QJsonObject{{"allow", QJsonArray::fromStringList(allowed)}};
    TRY(writeFile(file, QJsonDocument(settings).toJson()));
    return QStringList{"--settings", file};
}

/// That of the outermost process which has one: above it is a wrapper, and below it are its tools.
QJsonObject statusOf(const Probe &probe)
{
    for (const qint64 pid : probe.processes) {
        const QString file = QString("%1/sessions/%2.json").arg(probe.configFolder).arg(pid);
        if (QFileInfo::exists(file))
            return readObject(file);
    }
    return {};
}

/// By search, as the name of a project's folder is Claude Code's own affair.
QString findTranscript(const QString &configFolder, const QString &id)
{
    for (QDirIterator folders(configFolder + "/projects", QDir::Dirs | QDir::NoDotAndDotDot);
         folders.hasNext();) {
        if (QString path = folders.next() + '/' + id + ".jsonl"; QFileInfo::exists(path))
            return path;
    }
    return {};
}

class ClaudeAgent final : public Agent
{
public:
    ClaudeAgent()
        : Agent(makeFormat(),
                {.install = "npm install -g @anthropic-ai/claude-code",
                 .testedVersion = "2.1.358",
                 .folderVariable = "CLAUDE_CONFIG_DIR",
                 .providerVariables = {"ANTHROPIC_BASE_URL", "ANTHROPIC_MODEL",
                                       "CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX",
                                       "CLAUDE_CODE_USE_FOUNDRY", "ANTHROPIC_FOUNDRY_RESOURCE",
                                       "ANTHROPIC_VERTEX_PROJECT_ID", "CLOUD_ML_REGION",
                                       "AWS_PROFILE", "AWS_REGION"},
                 .keyVariables = {"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN",
                                  "CLAUDE_CODE_OAUTH_TOKEN"},
                 .marks = "CLAUDECODE|CLAUDE_(PID|PROJECT_DIR|ENV_FILE|PLUGIN_ROOT)|"
                          "CLAUDE_CODE_(CHILD_SESSION|SESSION_.*|ENTRYPOINT|SSE_PORT|MESSAGING_.*)",
                 .efforts = {"low", "medium", "high", "xhigh", "max"},
                 .models = {"sonnet", "opus", "haiku"},
                 .contextWindow = 200'000,
                 .inlinesMentions = true})
    {
    }

    const Hooks *hooks() const override { return m_hooks.get(); }
    std::optional<Seat> seat() const override
    {
        return Seat{"claude-code", profile().name, openHeadless, headlessEndpoint, chosenProvider};
    }

    bool isUsageLimit(const QString &error) const override
    {
        static const QRegularExpression own(
            "(?i)(session|weekly)[ _-]?limit|hit your|credit balance|billing_error");
        return Agent::isUsageLimit(error) || own.match(error).hasMatch();
    }

    Result<Invocation> invocation(const Launch &launch) const override
    {
        const QString servers = launch.runFolder + "/mcp.json";
        const QString plugin = launch.runFolder + "/plugin";
        const QJsonObject server = launch.mcpServer();
        TRY(writeFile(servers,
                      QJsonDocument(QJsonObject{{"mcpServers", QJsonObject{{"sidequest", server}}}})
                          .toJson()));
        TRY(copyResource("claude/plugin", plugin));

        QStringList arguments{"--mcp-config", servers};
        arguments += TRY(addSettings(launch, plugin));
        arguments << "--plugin-dir" << plugin << (launch.resumes ? "--resume" : "--session-id")
                  << launch.resumeId;
        if (!launch.model.isEmpty())
            arguments << "--model" << launch.model;
        if (!launch.effort.isEmpty())
            arguments << "--effort" << launch.effort;
        if (const QString prompt = TRY(launch.opening.withMentions(*this)); !prompt.isEmpty())
            arguments << "--" << prompt;
        return Invocation{execLine(launch.command, arguments)};
    }

    QString mention(const QString &path) const override
    {
        static const QRegularExpression plain(R"(\A[\w/.+-]+\z)");
        return plain.match(path).hasMatch() ? '@' + path : "@\"" + path + '"';
    }

    /// In a mention “#” begins a range of lines, and nothing escapes a quote.
    Result<QString> readablePath(const QString &file, const QString &) const override
    {
        static const QRegularExpression special(R"([#"\\\n])");
        if (!special.match(file).hasMatch())
            return file;
        const QFileInfo info(file);
        const QString link = sidePath(info.path(), ".files");
        TRY(prepareFor(link));
        TRY(writeLink(link, info.path()));
        return link + '/' + info.fileName();
    }

    Report report(const Probe &probe) const override
    {
        // "shell" is idle, with a background command alive.
        static const QHash<QString, Activity> activities{{"idle", Activity::Idle},
                                                         {"shell", Activity::Idle},
                                                         {"busy", Activity::Working},
                                                         {"waiting", Activity::Waiting}};
        const QJsonObject status = statusOf(probe);
        const QString said = status["status"].toString();
        Report report{.signal = said.isEmpty() ? Tr::tr("No status file was found for its process.")
                                               : Tr::tr("Its status file says “%1”.").arg(said),
                      .input = findInputBox(probe.screen, "❯!"),
                      .resumeId = status["sessionId"].toString()};
        if (activities.contains(said))
            report.activity = activities[said];
        const QString id = report.resumeId.isEmpty() ? probe.resumeId : report.resumeId;
        if (id != probe.resumeId || !QFileInfo::exists(probe.transcript))
            report.transcript = findTranscript(probe.configFolder, id);
        return report;
    }

    bool isInUse(const Probe &probe) const override
    {
        return std::ranges::any_of(QDir(probe.configFolder + "/sessions").entryInfoList({"*.json"}),
                                   [&](const QFileInfo &file) {
                                       return readObject(file.filePath())["sessionId"]
                                                  == probe.resumeId
                                              && platform::isRunning(file.baseName().toLongLong());
                                   });
    }

private:
    const std::unique_ptr<Hooks> m_hooks = makeHooks();
};

} // namespace

const Agent &agent()
{
    static const ClaudeAgent described;
    return described;
}

} // namespace sq::claude
