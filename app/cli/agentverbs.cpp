#include "cli/verb.h"

namespace sq::cli {
namespace {

using Kind = Option::Kind;

/// Without their values, which may be keys.
QStringList variablesOf(const AgentSettings &settings)
{
    QStringList names;
    for (const QString &variable : settings.environment)
        names << variable.section('=', 0, 0);
    return names;
}

QJsonObject describe(const AgentStatus &agent)
{
    return {{"name", agent.profile.id},
            {"title", agent.profile.name},
            {"custom", agent.profile.isCustom},
            {"program", agent.program},
            {"version", agent.version},
            {"tested_version", agent.profile.testedVersion},
            {"newer_than_tested", agent.isNewerThanTested()},
            {"command", agent.chosen.command},
            {"arguments", agent.chosen.arguments},
            {"variables", QJsonArray::fromStringList(variablesOf(agent.chosen))}};
}

QStringList rowOf(const AgentStatus &agent)
{
    const AgentSettings &settings = agent.chosen;
    const QString own = (variablesOf(settings).replaceInStrings(QRegularExpression("\\z"), "=…")
                         << settings.command << settings.arguments)
                            .join(' ')
                            .simplified();
    const QString version =
        agent.isNewerThanTested()
            ? Tr::tr("%1 (tested: %2)").arg(agent.version, agent.profile.testedVersion)
            : agent.version;
    return {agent.profile.id, agent.profile.isCustom ? Tr::tr("custom") : version,
            (agent.program.isEmpty() ? agent.problem : agent.program)
                + (own.isEmpty() ? "" : "  (" + own + ')')};
}

Result<Output> list(Call &call)
{
    QJsonArray all;
    QList<QStringList> rows;
    for (const AgentStatus &agent : TRY(call.desk().agentStatuses(true))) {
        all << describe(agent);
        rows << rowOf(agent);
    }
    return Output{all, table(rows)};
}

Result<Output> set(Call &call)
{
    AgentSettings settings = TRY(call.desk().agentSettings(call.text("name")));
    settings.command = call.given("command").value_or(settings.command);
    settings.arguments = call.given("arguments").value_or(settings.arguments);
    for (const QString &variable : call.list("env")) {
        const QString name = variable.section('=', 0, 0) + '=';
        settings.environment.removeIf([&](const QString &old) { return old.startsWith(name); });
        if (variable != name)
            settings.environment << variable;
    }
    const AgentStatus agent = TRY(call.desk().setAgent(settings));
    return Output{describe(agent), table({rowOf(agent)})};
}

Result<Output> remove(Call &call)
{
    const AgentStatus agent = TRY(call.desk().removeAgent(call.text("name")));
    return Output{describe(agent),
                  (agent.profile.isCustom ? Tr::tr("The custom agent %1 is removed.")
                                          : Tr::tr("%1 is back to its own program and arguments."))
                      .arg(agent.profile.name)};
}

} // namespace

QList<Verb> agentVerbs()
{
    const Option name{"NAME", Tr::tr("A built-in agent, or a custom one"), Kind::Text, true};
    return {
        {"agent list", Tr::tr("List the agents, with their programs and versions"), {}, list},
        {"agent set",
         Tr::tr("Change how an agent starts; an unknown name makes a custom agent"),
         {name,
          {"--command",
           Tr::tr(
               "Its command line. In a custom agent's, {prompt} and {prompt-file} each become one argument")},
          {"--arguments", Tr::tr("Extra arguments")},
          {"--env", Tr::tr("NAME=value for its environment, or NAME= to drop one; repeatable"),
           Kind::List}},
         set},
        {"agent remove",
         Tr::tr("Remove a custom agent, or a built-in one's settings"),
         {name},
         remove},
    };
}

} // namespace sq::cli
