#include "agents/copilot/copilot.h"
#include "base/files.h"
#include "base/platform.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace sq::copilot {
namespace {

class CopilotHooks final : public Hooks
{
public:
    HookEvent read(const QJsonObject &event) const override
    {
        // A sub-agent calls them too, with an id of its own for the session's.
        if (event.contains("parent_agent_id"))
            return {};
        // A hook gets a skill's text in the place of its command. See resources/SKILL.md.
        static const QRegularExpression handoff(
            R"((?s)\A[^\n]*"/handoff"[^\n]*\s+<skill-context .*<sidequest-handoff>(.*)</sidequest-handoff>)");
        HookEvent told = Hooks::read(event);
        if (const QRegularExpressionMatch match = handoff.match(told.prompt); match.hasMatch())
            told.prompt = "/handoff " + match.captured(1).remove("$ARGUMENTS");
        return told;
    }

    QJsonObject write(const HookReply &reply) const override
    {
        const bool primes = reply.refusal.isEmpty() && !reply.primer.text().isEmpty();
        return primes ? QJsonObject{{"additionalContext", reply.primer.text()}}
                      : Hooks::write(reply);
    }
};

Result<> writeJson(const QString &path, const QJsonObject &object)
{
    return writeFile(path, QJsonDocument(object).toJson());
}

/// The scripts stand in the file, as the home may move while the agent runs. The names of events
/// with a capital select the form of input that Hooks reads.
Result<> writePlugin(const Launch &launch, const QString &folder)
{
    const auto running = [](const QString &script) {
        return QJsonObject{{"type", "command"}, {"bash", script}};
    };
    const QJsonObject own = running(launch.cliCommand + " hook --agent copilot");
    const QJsonObject unfold = running(TRY(readText(":/agents/copilot/resources/unfold.sh")));
    const QJsonObject hooks{{"SessionStart", QJsonArray{own}},
                            {"UserPromptSubmit", QJsonArray{own, unfold}}};
    TRY(writeJson(folder + "/hooks.json", {{"version", 1}, {"hooks", hooks}}));
    return writeJson(folder + "/plugin.json",
                     {{"name", "sidequest"}, {"version", "1.0.0"}, {"hooks", "hooks.json"}});
}

QString serversOf(const Launch &launch)
{
    QJsonObject server = launch.mcpServer();
    server["tools"] = QJsonArray{"*"};
    const QJsonObject servers{{"mcpServers", QJsonObject{{"sidequest", server}}}};
    return QString::fromUtf8(QJsonDocument(servers).toJson(QJsonDocument::Compact));
}

class CopilotAgent final : public Agent
{
public:
    CopilotAgent()
        : Agent(
              makeFormat(),
              {.install = "npm install -g @github/copilot",
               .testedVersion = "1.0.102",
               .folderVariable = "COPILOT_HOME",
               .providerVariables = {"COPILOT_PROVIDER_BASE_URL", "COPILOT_PROVIDER_TYPE",
                                     "COPILOT_PROVIDER_WIRE_API", "COPILOT_PROVIDER_WIRE_MODEL",
                                     "COPILOT_PROVIDER_MODEL_ID",
                                     "COPILOT_PROVIDER_AZURE_API_VERSION", "COPILOT_MODEL",
                                     "COPILOT_OFFLINE", "COPILOT_GH_HOST"},
               .keyVariables = {"COPILOT_PROVIDER_API_KEY", "COPILOT_PROVIDER_API_KEY_COMMAND",
                                "COPILOT_PROVIDER_BEARER_TOKEN", "COPILOT_PROVIDER_HEADERS",
                                "COPILOT_GITHUB_TOKEN"},
               .marks =
                   "COPILOT_(CLI|CLI_BINARY_VERSION|CLI_RESOLVED_DIST_DIR|LOADER_PID|AGENT_SESSION_ID)",
               .efforts = {"low", "medium", "high", "xhigh", "max"},
               .models = {"auto", "claude-sonnet-5.5", "claude-opus-5.5", "gpt-6.1-sol"},
               .contextWindow = 128'000})
    {
    }

    const Hooks *hooks() const override { return &m_hooks; }

    bool isUsageLimit(const QString &error) const override
    {
        static const QRegularExpression own(R"((?i)\b402\b|AI credits|premium requests)");
        return Agent::isUsageLimit(error) || own.match(error).hasMatch();
    }

    Result<Invocation> invocation(const Launch &launch) const override
    {
        const QString plugin = launch.runFolder + "/copilot-plugin";
        TRY(writePlugin(launch, plugin));
        // A plugin's commands get its name in front. The skills of an added folder do not.
        const QString skills = launch.runFolder + "/copilot-skills";
        TRY(copyResource("copilot/SKILL.md", skills + "/.github/skills/handoff/SKILL.md"));

        QStringList arguments{"--session-id",
                              launch.resumeId,
                              "--plugin-dir",
                              plugin,
                              "--additional-mcp-config",
                              serversOf(launch),
                              "--allow-tool=sidequest(resume)",
                              "--allow-tool=sidequest(search)"};
        for (const QString &folder : QStringList{skills, launch.handoffFolder} + launch.readable) {
            if (QFileInfo(folder).isDir())
                arguments << "--add-dir" << folder;
        }
        // It would go back to the folder that the session was last in.
        if (launch.resumes && !launch.directory.isEmpty())
            arguments << "-C" << launch.directory;
        if (!launch.model.isEmpty())
            arguments << "--model" << launch.model;
        if (!launch.effort.isEmpty())
            arguments << "--reasoning-effort" << launch.effort;
        if (const QString prompt = TRY(launch.opening.withQuotes(*this)); !prompt.isEmpty())
            arguments << "-i" << prompt;
        return Invocation{execLine(launch.command, arguments)};
    }

    Report report(const Probe &probe) const override { return reportOn(probe); }

    bool isInUse(const Probe &probe) const override
    {
        return !probe.resumeId.isEmpty()
               && std::ranges::any_of(holdersOf(sessionFolder(probe.configFolder, probe.resumeId)),
                                      platform::isRunning);
    }

private:
    CopilotHooks m_hooks;
};

} // namespace

const Agent &agent()
{
    static const CopilotAgent described;
    return described;
}

} // namespace sq::copilot
