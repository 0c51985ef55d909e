#include "support/realagents.h"

#include <QNetworkInterface>

namespace sq::test {

RealAgents::RealAgents(const QString &homeName) : Sandbox(homeName)
{
    if (qEnvironmentVariableIsEmpty("SIDEQUEST_AGENTS")
        || !std::ranges::all_of(QNetworkInterface::allAddresses(), &QHostAddress::isLoopback))
        qFatal("Run this through tests/agents/isolated.sh.");
    const QString folder = project();
    for (const QString &name : agentIds())
        link(name, installed("node_modules/.bin/" + name));
    const QString key = "dummy-key-for-the-loopback-model-0000";
    for (const char *name : {"ANTHROPIC_API_KEY", "GEMINI_API_KEY", "MOCK_KEY"})
        qputenv(name, key.toUtf8());
    for (const char *name : {"ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL"})
        qputenv(name, model.url().toUtf8());
    for (const char *name : {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_AUTOUPDATER"})
        qputenv(name, "1");

    const auto put = [this](const QString &file, const QString &text) {
        must(writeFile(path("home/" + file), text.toUtf8()));
    };
    put(".claude.json",
        QString(
            R"({"hasCompletedOnboarding": true, "customApiKeyResponses": {"approved": ["%1"]}, "projects": {"%2": {"hasTrustDialogAccepted": true}}})")
            .arg(key.right(20), folder));
    put(".claude/settings.json", R"({"permissions": {"ask": ["Bash"]}})");
    put(".codex/config.toml", QString(R"(model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, apps = false }
model_providers.mock = { name = "mock", base_url = "%1/v1", env_key = "MOCK_KEY", wire_api = "responses" }
[projects."%2"]
trust_level = "trusted"
)")
                                  .arg(model.url(), folder));
    put(".gemini/settings.json",
        R"({"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": false},
        "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}})");
    put(".gemini/trustedFolders.json", QString(R"({"%1": "TRUST_FOLDER"})").arg(folder));
    ok({"config", "set", "seats.primary", "built-in"});
}

QString RealAgents::installed(const QString &relative)
{
    return qEnvironmentVariable("SIDEQUEST_AGENTS") + '/' + relative;
}

QStringList RealAgents::flags(const QString &agent)
{
    const QStringList common{"--active", "--agent", agent};
    return agent == "gemini" ? common + QStringList{"--model", "gemini-2.5-flash"} : common;
}

QString RealAgents::started(const QString &agent, const QString &prompt)
{
    QString id = quest("Work of " + agent, flags(agent) << "--description" << prompt);
    const auto hasAnswered = [&] { return ok({"quest", "show", id})["tokens"].toInt() > 0; };
    if (!eventually(hasAnswered, 90) || !becomes(id, "idle"))
        qFatal("%s did not answer:\n%s\n%s", qPrintable(agent), qPrintable(screen(id)),
               qPrintable(cli({"quest", "show", id}).out));
    return id;
}

} // namespace sq::test
