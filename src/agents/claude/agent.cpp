#include "agents/agent.h"

#include "base/files.h"
#include "base/platform.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace sq {
namespace {

QJsonObject readObject(const QString &path)
{
    return QJsonDocument::fromJson(readFile(path).value_or(QByteArray())).object();
}

QJsonObject settingsFor(const Launch &launch)
{
    const QJsonObject hook{
        {"type", "command"}, {"command", shellCommand({launch.cli, "hook"})}, {"timeout", 10}};
    QJsonObject hooks;
    for (const char *event : {"SessionStart", "UserPromptSubmit", "Stop", "StopFailure"})
        hooks[event] = QJsonArray{QJsonObject{{"hooks", QJsonArray{hook}}}};
    QJsonArray allowed{"mcp__sidequest__resume", "mcp__sidequest__search"};
    static const QRegularExpression special(R"(([\\*?\[\]]))");
    for (QString folder : QStringList(launch.handoffFolder) + launch.readable)
        allowed << "Read(/" + folder.replace(special, R"(\\1)") + "/**)";
    return {{"hooks", hooks}, {"permissions", QJsonObject{{"allow", allowed}}}};
}

Result<> copyPlugin(const QString &folder)
{
    const QString source = ":/agents/claude/resources/plugin";
    for (QDirIterator files(source, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         files.hasNext();) {
        const QString file = files.next();
        TRY(writeFile(folder + file.mid(source.size()), TRY(readFile(file))));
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

class ClaudeAdapter : public Adapter
{
public:
    Traits traits() const override
    {
        return {.folderVariable = "CLAUDE_CONFIG_DIR",
                .folderInHome = ".claude",
                .hasHooks = true,
                .readsMentionAtLaunch = true,
                .efforts = {"low", "medium", "high", "xhigh", "max"},
                .models = {"sonnet", "opus", "haiku"},
                .contextWindow = 200'000};
    }

    Result<QStringList> arguments(const Launch &launch) const override
    {
        const QString settings = launch.runFolder + "/claude-settings.json";
        const QString servers = launch.runFolder + "/mcp.json";
        const QString plugin = launch.runFolder + "/plugin";
        const QJsonObject server{{"command", launch.cli}, {"args", QJsonArray{"mcp"}}};
        TRY(writeFile(settings, QJsonDocument(settingsFor(launch)).toJson()));
        TRY(writeFile(servers,
                      QJsonDocument(QJsonObject{{"mcpServers", QJsonObject{{"sidequest", server}}}})
                          .toJson()));
        TRY(copyPlugin(plugin));

        QStringList arguments{"--mcp-config",
                              servers,
                              "--settings",
                              settings,
                              "--plugin-dir",
                              plugin,
                              launch.resumes ? "--resume" : "--session-id",
                              launch.sessionId};
        if (!launch.model.isEmpty())
            arguments << "--model" << launch.model;
        if (!launch.effort.isEmpty())
            arguments << "--effort" << launch.effort;
        if (!launch.prompt.isEmpty())
            arguments << "--" << launch.prompt;
        return arguments;
    }

    QString mention(const QString &path) const override
    {
        static const QRegularExpression plain(R"(\A[\w/.+-]+\z)");
        return plain.match(path).hasMatch() ? '@' + path : "@\"" + path + '"';
    }

    AgentReport report(const Probe &probe) const override
    {
        static const QHash<QString, Activity> activities{
            {"idle", Activity::Idle}, {"busy", Activity::Working}, {"waiting", Activity::Waiting}};
        const QJsonObject status = readObject(
            QString("%1/sessions/%2.json").arg(probe.session.configFolder).arg(probe.pane.pid));
        AgentReport report{.input = findInputBox(probe.pane.screen, "❯!"),
                           .sessionId = status["sessionId"].toString()};
        if (const auto found = activities.find(status["status"].toString());
            found != activities.end())
            report.activity = *found;
        const QString id = report.sessionId.isEmpty() ? probe.session.resumeId : report.sessionId;
        if (id != probe.session.resumeId || !QFileInfo::exists(probe.session.transcript))
            report.transcript = findTranscript(probe.session.configFolder, id);
        return report;
    }

    bool isInUse(const Session &session, const QString &configFolder) const override
    {
        return std::ranges::any_of(
            QDir(configFolder + "/sessions").entryInfoList({"*.json"}), [&](const QFileInfo &file) {
                return readObject(file.filePath())["sessionId"] == session.resumeId
                       && platform::isRunning(file.baseName().toLongLong());
            });
    }
};

} // namespace

std::unique_ptr<Adapter> claudeAdapter()
{
    return std::make_unique<ClaudeAdapter>();
}

} // namespace sq
