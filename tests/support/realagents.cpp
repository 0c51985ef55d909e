#include "support/realagents.h"

#include "base/process.h"

#include <QNetworkInterface>
#include <QStandardPaths>

namespace sq::test {

namespace {

QString setupText(const QString &agent)
{
    return textOf(sourcePath("tests/agents/setups/" + agent + ".json"));
}

QStringList listOf(const QJsonValue &array)
{
    return array.toVariant().toStringList();
}

} // namespace

AgentSetup AgentSetup::of(const QString &agent)
{
    const QJsonDocument setup = QJsonDocument::fromJson(setupText(agent).toUtf8());
    return {.node = setup["node"].toInt(),
            .flags = listOf(setup["flags"]),
            .trustKeys = listOf(setup["trustKeys"]),
            .refuseKeys = listOf(setup["refuseKeys"]),
            .picker = setup["picker"].toString(),
            .newSession = setup["newSession"].toString(),
            .newSessionKeys = listOf(setup["newSessionKeys"])};
}

QStringList runnableAgents()
{
    static const int node =
        must(run({.program = "node", .arguments = {"--print", "parseInt(process.versions.node)"}}))
            .output.toInt();
    QStringList agents = agentIds();
    agents.removeIf([](const QString &agent) { return AgentSetup::of(agent).node > node; });
    return agents;
}

void addAgentRows()
{
    QTest::addColumn<QString>("agent");
    for (const QString &agent : agentIds())
        QTest::newRow(qPrintable(agent)) << agent;
}

RealAgents::RealAgents(const QString &homeName) : Sandbox(homeName)
{
    if (qEnvironmentVariableIsEmpty("SIDEQUEST_AGENTS")
        || !std::ranges::all_of(QNetworkInterface::allAddresses(), &QHostAddress::isLoopback))
        qFatal("Run this through tests/agents/isolated.sh.");
    const QString folder = project();
    const QString key = "dummy-key-for-the-loopback-model-0000";
    link("rg", QStandardPaths::findExecutable("rg", {"/usr/bin"}));
    for (const QString &agent : agentIds()) {
        link(agent, installed("node_modules/.bin/" + agent));
        const QJsonDocument setup = QJsonDocument::fromJson(setupText(agent)
                                                                .replace("%URL%", model.url())
                                                                .replace("%KEY%", key)
                                                                .replace("%KEY_END%", key.right(20))
                                                                .replace("%PROJECT%", folder)
                                                                .replace("%HOME%", path("home"))
                                                                .replace("%AGENTS%", installed("."))
                                                                .toUtf8());
        for (const QString &name : setup["environment"].toObject().keys())
            qputenv(qPrintable(name), setup["environment"][name].toString().toUtf8());
        for (const QString &name : setup["files"].toObject().keys()) {
            const QJsonValue content = setup["files"][name];
            must(writeFile(path("home/" + name), content.isObject()
                                                     ? QJsonDocument(content.toObject()).toJson()
                                                     : listOf(content).join('\n').toUtf8() + '\n'));
        }
    }
    ok({"config", "set", "seats.primary", "built-in"});
}

bool RealAgents::isTakenOver(const QString &quest) const
{
    return eventually([&] { return log(quest).contains("Session 2 has taken over"); })
           && becomes(quest, "idle");
}

QString RealAgents::installed(const QString &relative)
{
    return qEnvironmentVariable("SIDEQUEST_AGENTS") + '/' + relative;
}

QStringList RealAgents::flags(const QString &agent)
{
    return QStringList{"--active", "--agent", agent} + AgentSetup::of(agent).flags;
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
