#include "agents/claude/claude.h"
#include "net/services.h"

#include "agents/agentsettings.h"
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace sq::claude {
namespace {

/// A variable as Claude Code comes to see it.
struct Variable
{
    QString value;
    QString source;
};

using Variables = QHash<QString, Variable>;

const QLatin1String baseUrl("ANTHROPIC_BASE_URL");

/// Each wins over those before it, and all of them over the environment.
QStringList settingsFiles(const QProcessEnvironment &environment, const QString &folder)
{
    const QString own = agent().configFolder(environment.value(agent().profile().folderVariable),
                                             environment.value("HOME"));
    QStringList files{own + "/settings.json"};
    // The settings in the home are the user's, and no project's.
    if (!folder.isEmpty() && resolvedPath(folder) != resolvedPath(environment.value("HOME")))
        files << folder + "/.claude/settings.json" << folder + "/.claude/settings.local.json";
    const QString managed = "/etc/claude-code";
    files << managed + "/managed-settings.json";
    for (const QFileInfo &part :
         QDir(managed + "/managed-settings.d").entryInfoList({"*.json"}, QDir::Files, QDir::Name))
        files << part.filePath();
    return files;
}

Result<> readInto(Variables &variables, const QString &file)
{
    static const QRegularExpression aboutProvider(
        "CLAUDE_CODE_USE_|ANTHROPIC_BASE_URL|forceLoginGatewayUrl");
    const QString text = QFileInfo(file).isFile() ? TRY(readText(file)) : QString();
    if (!text.contains(aboutProvider))
        return {};
    const QJsonDocument settings = QJsonDocument::fromJson(text.toUtf8());
    if (!settings.isObject())
        return fail(
            Tr::tr("%1 is not valid JSON, so Claude Code's provider is not known.").arg(file));
    const QJsonObject given = settings["env"].toObject();
    for (auto entry = given.begin(); entry != given.end(); ++entry)
        variables[entry.key()] = {entry.value().toVariant().toString().trimmed(), file};
    if (const QString gateway = settings["forceLoginGatewayUrl"].toString(); !gateway.isEmpty())
        variables[baseUrl] = {gateway, file};
    return {};
}

/// The address of a cloud provider is its name.
Result<Endpoint> endpointIn(const Installation &installation, const QString &folder)
{
    static const QList<std::pair<QString, QString>> switches{
        {"CLAUDE_CODE_USE_BEDROCK", "Amazon Bedrock"},
        {"CLAUDE_CODE_USE_MANTLE", "Amazon Bedrock"},
        {"CLAUDE_CODE_USE_VERTEX", "Google Vertex AI"},
        {"CLAUDE_CODE_USE_FOUNDRY", "Microsoft Foundry"},
        {"CLAUDE_CODE_USE_ANTHROPIC_AWS", "Claude Platform on AWS"},
        {"CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD", "Claude Platform on Google Cloud"}};
    static const QStringList yes{"1", "true", "yes", "on"};
    const QProcessEnvironment &environment = installation.environment;
    Variables variables;
    for (const QString &name : environment.keys())
        variables[name] = {environment.value(name).trimmed(), name};
    for (const QString &file : settingsFiles(environment, folder))
        TRY(readInto(variables, file));

    for (const auto &[name, provider] : switches) {
        if (const Variable chosen = variables.value(name); yes.contains(chosen.value.toLower()))
            return Endpoint{provider, chosen.source};
    }
    const Variable gateway = variables.value(baseUrl);
    return gateway.value.isEmpty() ? Endpoint{services::anthropicApi, Tr::tr("the defaults")}
                                   : Endpoint{gateway.value, gateway.source};
}

} // namespace

Result<Endpoint> headlessEndpoint(const Installation &installation, const Cancel &)
{
    const Installation setUp = TRY(asSetUpFor(installation, agent().profile().id));
    Endpoint endpoint = TRY(endpointIn(setUp, {}));
    endpoint.keySource = Tr::tr("Claude Code's own set-up");
    return endpoint;
}

Result<QString> chosenProvider(const Installation &installation, const Whereabouts &where)
{
    // The session may be another account's, and lies in that one's folder.
    QList<Installation> setUps(1, TRY(asSetUpFor(installation, agent().profile().id)));
    if (where.transcript.section('/', -3, -3) == "projects") {
        setUps << Installation(setUps.first());
        setUps.first().environment.insert(agent().profile().folderVariable,
                                          where.transcript.section('/', 0, -4));
    }
    for (const Installation &setUp : setUps) {
        const QString server = TRY(endpointIn(setUp, where.folder)).server();
        if (server != services::anthropicApi)
            return server;
    }
    return QString();
}

} // namespace sq::claude
