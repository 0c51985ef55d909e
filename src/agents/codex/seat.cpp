#include "agents/codex/running.h"
#include "agents/headless.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace sq::codex {
namespace {

/// After a “$” it keeps a word from naming a skill, whose file would go into the request.
constexpr QChar wordJoiner(0x2060);

/// All that could act, or add to the request. Codex has no one switch for it.
QStringList withNothingAdded(const Config &config)
{
    QStringList arguments;
    for (const char *feature : {"apps", "browser_use", "code_mode_host", "computer_use", "goals",
                                "hooks", "image_generation", "memories", "multi_agent", "plugins",
                                "shell_snapshot", "shell_tool", "sleep_tool", "tool_suggest",
                                "unbounded_connection_retries", "unified_exec", "view_image"})
        arguments << overriding(QString("features.") + feature, false);
    for (const char *key :
         {"agents.enabled", "include_environment_context", "include_permissions_instructions",
          "skills.include_instructions", "tools.experimental_request_user_input.enabled"})
        arguments << overriding(key, false);
    QJsonObject servers;
    for (const QString &name : config.mcpServers)
        servers[name] = QJsonObject{{"enabled", false}};
    return arguments + overriding("mcp_servers", servers) + overriding("web_search", "disabled")
           + overriding("notify", QJsonArray()) + overriding("project_doc_max_bytes", 0)
           + overriding("developer_instructions", "") + overriding("approval_policy", "never");
}

/// The last tools come with the model, so they are taken out of Codex's list of models. If that
/// cannot be had they are offered, and fail for want of their host and of leave to write.
Result<QStringList> withBareModels(Command codex, const Cancel &cancel)
{
    codex.arguments += {"debug", "models"};
    codex.cancel = cancel;
    const QJsonDocument listed = QJsonDocument::fromJson(run(codex).value_or(Finished()).output);
    QJsonArray models;
    for (const auto &value : listed["models"].toArray()) {
        QJsonObject model = value.toObject();
        for (const char *key : {"apply_patch_tool_type", "multi_agent_version", "tool_mode"})
            model.remove(QLatin1String(key));
        model["experimental_supported_tools"] = QJsonArray();
        models << model;
    }
    if (models.isEmpty())
        return QStringList();
    const QString file = codex.directory + "/models.json";
    TRY(writeFile(file, QJsonDocument(QJsonObject{{"models", models}}).toJson()));
    return overriding("model_catalog_json", file);
}

/// The user's own Codex, headless: with no tools, hooks, servers or rollout.
class HeadlessCodex final : public HeadlessModel
{
public:
    HeadlessCodex(const Command &command, Config config)
        : HeadlessModel(agent().profile().name, command), m_config(std::move(config))
    {
    }

    Result<ModelAnswer> ask(const Question &question) override;

private:
    Result<Command> commandFor(const Question &question, const QString &folder) const;

    Config m_config;
};

Result<Command> HeadlessCodex::commandFor(const Question &question, const QString &folder) const
{
    static const QRegularExpression skill(R"(\$(?=[\w:-]))");
    const QString instructions = folder + "/instructions.md";
    TRY(writeFile(instructions, question.instructions.toUtf8()));
    Command codex = command();
    codex.directory = folder;
    const QStringList bareModels = TRY(withBareModels(codex, question.cancel));
    codex.arguments += {"exec", "--ephemeral", "--skip-git-repo-check", "--ignore-rules", "--json",
                        "-s",   "read-only"};
    codex.arguments << withNothingAdded(m_config) << bareModels
                    << overriding("model_instructions_file", instructions);
    if (!question.route.model.isEmpty())
        codex.arguments << "-m" << question.route.model;
    if (!question.route.effort.isEmpty())
        codex.arguments << overriding("model_reasoning_effort", question.route.effort);
    codex.arguments << "-";
    codex.input =
        QString(question.material.text()).replace(skill, QString('$') + wordJoiner).toUtf8();
    return codex;
}

Result<ModelAnswer> HeadlessCodex::ask(const Question &question)
{
    const QTemporaryDir folder;
    if (!folder.isValid())
        return fail(folder.errorString());
    Stream stream;
    QString error;
    const auto read = [&](const QJsonValue &event) {
        if (event["type"] == "item.completed" && event["item"]["type"] == "agent_message")
            stream.text = event["item"]["text"].toString().remove(wordJoiner);
        else if (event["type"] == "turn.completed")
            stream.stopReason = "completed";
        else if (event["type"] == "turn.failed")
            error = event["error"]["message"].toString();
    };
    const Command codex = TRY(commandFor(question, folder.path()));
    const Finished finished = TRY(follow(codex, question, read));
    if (finished.exitCode != 0 || stream.stopReason.isEmpty())
        return failure(finished, error);
    // It does not tell which model is its default.
    QStringList names{question.route.model, m_config.model, agent().profile().name};
    names.removeAll(QString());
    return answerOf(stream, {"completed"}, names.first());
}

Result<std::unique_ptr<Model>> openHeadless(const Installation &installation, const Cancel &)
{
    const Command command = TRY(bareCommand(installation, agent().profile().id));
    const Config config = TRY(Config::read(command.environment));
    return std::make_unique<HeadlessCodex>(command, config);
}

Result<Endpoint> headlessEndpoint(const Installation &installation, const Cancel &)
{
    const Installation setUp = TRY(asSetUpFor(installation, agent().profile().id));
    return TRY(Config::read(setUp.usersEnvironment())).endpoint;
}

/// A session may have run on a local model, or in another account with a server of its own.
bool hasHeard(const Installation &installation, const Whereabouts &where)
{
    static const QRegularExpression inAccount(
        R"(\A(.+)/(sessions/\d+/\d+/\d+|archived_sessions)/)");
    QFile rollout(where.transcript);
    if (!rollout.open(QIODevice::ReadOnly))
        return false;
    const QJsonDocument first = QJsonDocument::fromJson(rollout.readLine(megabyte));
    if (first["type"] != "session_meta")
        return false;
    const Result<Installation> setUp = asSetUpFor(installation, agent().profile().id);
    if (!setUp)
        return false;
    QProcessEnvironment environment = setUp->usersEnvironment();
    const Result<Config> ours = Config::read(environment);
    if (const QRegularExpressionMatch match = inAccount.match(where.transcript); match.hasMatch())
        environment.insert(agent().profile().folderVariable, match.captured(1));
    const Result<Config> theirs = Config::read(environment);
    return ours && theirs && ours->endpoint.server() == theirs->endpoint.server()
           && ours->provider == first["payload"]["model_provider"].toString("openai");
}

} // namespace

Seat makeSeat()
{
    return {.id = agent().profile().id,
            .label = agent().profile().name,
            .open = openHeadless,
            .endpoint = headlessEndpoint,
            .hasHeard = hasHeard};
}

} // namespace sq::codex
