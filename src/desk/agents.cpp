#include "desk/asking.h"

#include "agents/registry.h"

namespace sq {
namespace {

Result<AgentStatus> statusNamed(const Installation &installation, const QString &name)
{
    for (const AgentStatus &agent : TRY(findAgents(installation))) {
        if (agent.profile.id == name)
            return agent;
    }
    return fail(Tr::tr("There is no agent named “%1”.").arg(name), Error::Kind::NotFound);
}

Result<> checkUnused(const Store &store, const QString &agent)
{
    for (const Quest &quest : TRY(store.all<Quest>())) {
        if (quest.agent == agent && quest.state != QuestState::Completed)
            return fail(Tr::tr("The quest “%1” uses this agent. Change or complete it first.")
                            .arg(quest.title));
    }
    for (const Supervisor &supervisor : TRY(store.all<Supervisor>())) {
        if (supervisor.fallbackAgent == agent)
            return fail(Tr::tr("The supervisor “%1” falls back to this agent. Change it first.")
                            .arg(supervisor.name));
    }
    return {};
}

} // namespace

QList<AgentProfile> Desk::agents()
{
    QList<AgentProfile> profiles;
    for (const Agent *agent : allAgents())
        profiles << agent->profile();
    return profiles;
}

QStringList Desk::agentIds()
{
    return sq::agentIds();
}

AgentProfile Desk::agent(const QString &id)
{
    const Result<const Agent *> known = findAgent(id);
    return known ? (*known)->profile() : AgentProfile{.id = id, .name = id, .isCustom = true};
}

Result<QStringList> Desk::agentChoices() const
{
    ON_HOST(0, agentChoices);
    QStringList ids = agentIds();
    for (const AgentSettings &settings : TRY(readAgentSettings(m_installation.home))) {
        if (!ids.contains(settings.name))
            ids << settings.name;
    }
    return ids;
}

Result<bool> Desk::hasAgent(const QString &name) const
{
    ON_HOST(0, hasAgent, name);
    return TRY(agentSettings(name)).resolve(m_installation.usersEnvironment()).has_value();
}

Result<QList<AgentStatus>> Desk::agentStatuses(bool withVersions) const
{
    QList<AgentStatus> agents = TRY(findAgents(m_installation));
    if (withVersions)
        askVersions(agents, m_installation, m_cancel);
    return agents;
}

Result<AgentSettings> Desk::agentSettings(const QString &name) const
{
    return settingsOfAgent(m_installation.home, name.trimmed().toLower());
}

Result<AgentStatus> Desk::setAgent(AgentSettings settings) const
{
    settings.name = settings.name.trimmed().toLower();
    settings.command = settings.command.trimmed();
    TRY(saveAgentSettings(m_installation.home, settings));
    QList<AgentStatus> saved(1, TRY(statusNamed(m_installation, settings.name)));
    askVersions(saved, m_installation, m_cancel);
    return saved.first();
}

Result<AgentStatus> Desk::removeAgent(const QString &given) const
{
    const QString name = given.trimmed().toLower();
    const AgentStatus before = TRY(statusNamed(m_installation, name));
    if (before.profile.isCustom)
        TRY(checkUnused(TRY(open())->store, name));
    TRY(removeAgentSettings(m_installation.home, name));
    return before.profile.isCustom ? before : statusNamed(m_installation, name);
}

} // namespace sq
