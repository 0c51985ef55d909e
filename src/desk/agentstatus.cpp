#include "desk/agentstatus.h"

#include "agents/registry.h"
#include "base/process.h"

#include <QRegularExpression>
#include <QVersionNumber>

#include <future>

namespace sq {
namespace {

AgentStatus statusOf(const AgentProfile &profile, const AgentSettings &settings,
                     const QProcessEnvironment &environment)
{
    const Result<QStringList> command = settings.resolve(environment);
    if (command)
        return {profile, settings, command->first()};
    return {profile,
            settings,
            {},
            settings.command.isEmpty()
                ? Tr::tr("Not found. Install it with: %1").arg(profile.install)
                : command.error().message};
}

Result<QString> versionOf(const Installation &installation, const QString &agent,
                          const Cancel &cancel)
{
    Command command = TRY(bareCommand(installation, agent));
    command.arguments << "--version";
    command.directory = QDir::homePath();
    command.timeoutSeconds = 20;
    command.cancel = cancel;
    command.outputLimit = 10'000;
    command.isApart = true;
    const Finished finished = TRY(run(command));
    static const QRegularExpression number(R"(\d+\.\d+\.\d+(?:-[\w.]*\w)?)");
    // A crash names Node's version.
    return finished.exitCode == 0 ? number.match(QString::fromUtf8(finished.output)).captured()
                                  : QString();
}

} // namespace

bool AgentStatus::isNewerThanTested() const
{
    return QVersionNumber::fromString(version) > QVersionNumber::fromString(profile.testedVersion);
}

QString AgentStatus::caution() const
{
    if (program.isEmpty() || profile.isCustom)
        return {};
    if (version.isEmpty())
        return Tr::tr("It did not tell its version. See that “%1 --version” runs.").arg(program);
    if (!isNewerThanTested())
        return {};
    return Tr::
        tr("Version %1 is newer than the tested %2. If it has changed its screen or files, messages to it stay held, and a handoff may miss what is new.")
            .arg(version, profile.testedVersion);
}

Result<QList<AgentStatus>> findAgents(const Installation &installation)
{
    const QProcessEnvironment environment = installation.usersEnvironment();
    const QList<AgentSettings> saved = TRY(readAgentSettings(installation.home));
    QList<AgentStatus> agents;
    for (const Agent *agent : allAgents()) {
        const QString &id = agent->profile().id;
        const auto own = std::ranges::find(saved, id, &AgentSettings::name);
        agents << statusOf(agent->profile(), own != saved.end() ? *own : AgentSettings{id},
                           environment);
    }
    for (const AgentSettings &settings : saved) {
        if (!findAgent(settings.name))
            agents << statusOf({.id = settings.name, .name = settings.name, .isCustom = true},
                               settings, environment);
    }
    return agents;
}

void askVersions(QList<AgentStatus> &agents, const Installation &installation, const Cancel &cancel)
{
    std::vector<std::future<void>> asking;
    for (AgentStatus &agent : agents) {
        if (!agent.program.isEmpty() && !agent.profile.isCustom)
            asking.push_back(std::async(std::launch::async, [&] {
                agent.version =
                    versionOf(installation, agent.profile.id, cancel).value_or(QString());
            }));
    }
    std::ranges::for_each(asking, &std::future<void>::get);
}

} // namespace sq
