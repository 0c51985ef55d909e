#include "cli/verb.h"

#include "memory/primer.h"
#include "session/accounts.h"
#include "store/projects.h"
#include "watch/supervisor.h"

namespace sq::cli {
namespace {

using Kind = Option::Kind;

Result<Output> view(const Context &context, const Project &project)
{
    const QString workspace = TRY(context.db().get<Workspace>(project.workspace)).name;
    return Output{QJsonObject{{"id", project.id},
                              {"name", project.name},
                              {"path", project.path},
                              {"workspace", workspace},
                              {"awareness", awarenessFile(context.home, project)}},
                  project.name + '\t' + workspace + '\t' + project.path};
}

Result<Output> view(const Context &, const Account &account)
{
    return Output{
        QJsonObject{{"name", account.name}, {"agent", account.agent}, {"folder", account.folder}},
        account.name + '\t' + account.agent + '\t' + account.folder};
}

Result<Output> view(const Context &, const Supervisor &supervisor)
{
    QStringList rules;
    if (supervisor.contextPercent > 0)
        rules << Tr::tr("cycles at %1%").arg(supervisor.contextPercent);
    if (!supervisor.fallbackAgent.isEmpty())
        rules << Tr::tr("falls back to %1")
                     .arg((supervisor.fallbackAgent + ' ' + supervisor.fallbackAccount).trimmed());
    if (supervisor.mostActive > 0)
        rules << Tr::tr("keeps up to %1 active").arg(supervisor.mostActive);
    return Output{
        QJsonObject{{"name", supervisor.name},
                    {"context_percent", supervisor.contextPercent},
                    {"fallback_agent", supervisor.fallbackAgent},
                    {"fallback_account", supervisor.fallbackAccount},
                    {"max_active", supervisor.mostActive},
                    {"hourly_cap", supervisor.hourlyCap}},
        supervisor.name + '\t'
            + (rules << Tr::tr("at most %1 an hour").arg(supervisor.hourlyCap)).join(", ")};
}

template <typename Record>
Result<Output> listAll(Call &call)
{
    QJsonArray array;
    QList<QStringList> rows;
    for (const Record &record : TRY(call.context().db().select<Record>("ORDER BY id"))) {
        const Output one = TRY(view(call.context(), record));
        array << one.json;
        rows << one.text.split('\t');
    }
    return Output{array, table(rows)};
}

Result<Output> projectAdd(Call &call)
{
    return view(call.context(), TRY(addProject(call.context(), call.text("dir"), call.text("name"),
                                               call.text("workspace"))));
}

Result<Output> projectRemove(Call &call)
{
    const Project project = TRY(call.project());
    TRY(removeProject(call.context(), project.id));
    return view(call.context(), project);
}

Result<Output> accountAdd(Call &call)
{
    return view(call.context(), TRY(addAccount(call.context(), call.agent(), call.text("name"),
                                               call.text("folder"))));
}

Result<Output> accountRemove(Call &call)
{
    const Account account = TRY(findAccount(call.context(), call.agent(), call.text("name")));
    TRY(removeAccount(call.context(), account.agent, account.name));
    return view(call.context(), account);
}

Result<Output> supervisorSet(Call &call)
{
    Supervisor supervisor = findSupervisor(call.context(), call.text("name"))
                                .value_or(Supervisor{.name = call.text("name")});
    const auto bounded = [&](const char *key, int current) {
        return int(std::min<qint64>(call.number(key, current), 10'000));
    };
    supervisor.contextPercent = bounded("context-percent", supervisor.contextPercent);
    supervisor.mostActive = bounded("max-active", supervisor.mostActive);
    supervisor.hourlyCap = bounded("hourly-cap", supervisor.hourlyCap);
    if (call.has("fallback-agent") || call.has("fallback-account")) {
        if (call.has("fallback-agent"))
            supervisor.fallbackAgent = call.text("fallback-agent").toLower();
        if (supervisor.fallbackAgent == "none")
            supervisor.fallbackAgent.clear();
        supervisor.fallbackAccount = call.text("fallback-account");
    }
    TRY(saveSupervisor(call.context(), supervisor));
    return view(call.context(), supervisor);
}

Result<Output> supervisorRemove(Call &call)
{
    const Supervisor supervisor = TRY(findSupervisor(call.context(), call.text("name")));
    TRY(removeSupervisor(call.context(), supervisor.id));
    return view(call.context(), supervisor);
}

} // namespace

QList<Verb> projectVerbs()
{
    const Option name{"NAME", Tr::tr("Its name"), Kind::Text, true};
    const Option agent = agentOption(
        "--agent", Tr::tr("The agent that it belongs to; %1 by default").arg(agentIds().first()));
    return {
        {"project add",
         Tr::tr("Add a folder as a project"),
         {{"DIR", Tr::tr("The folder"), Kind::Text, true},
          {"--name", Tr::tr("Its name; the folder's by default")},
          {"--workspace", Tr::tr("Its workspace, which is made if need be")}},
         projectAdd},
        {"project list", Tr::tr("List the projects"), {}, listAll<Project>},
        {"project remove",
         Tr::tr("Forget a project that has no quests; its folder stays"),
         {{"PROJECT", Tr::tr("Its name or folder"), Kind::Text, true}},
         projectRemove},
        {"account add",
         Tr::tr("Name a configuration folder of an agent, with its own login"),
         {name,
          agent,
          {"--folder", Tr::tr("The folder; a new one in Sidequest's home by default")}},
         accountAdd},
        {"account list", Tr::tr("List the accounts"), {}, listAll<Account>},
        {"account remove",
         Tr::tr("Forget an account; its folder stays"),
         {name, agent},
         accountRemove},
        {"supervisor set",
         Tr::tr("Make a supervisor, or change its rules"),
         {name,
          {"--context-percent", Tr::tr("Cycle a session whose context is this full; 0 is off"),
           Kind::Number},
          {.name = "--fallback-agent",
           .help = Tr::tr("Cycle to this agent on a usage limit or a crash"),
           .choices = agentIds() << "none"},
          {"--fallback-account", Tr::tr("The fallback agent's account")},
          {"--max-active",
           Tr::tr("When a quest is completed, start backlog quests up to this many; 0 is off"),
           Kind::Number},
          {"--hourly-cap",
           Tr::tr("The most automatic handoffs a quest gets in an hour; 3 by default"),
           Kind::Number}},
         supervisorSet},
        {"supervisor list", Tr::tr("List the supervisors"), {}, listAll<Supervisor>},
        {"supervisor remove",
         Tr::tr("Remove a supervisor; its quests go on without one"),
         {name},
         supervisorRemove},
    };
}

} // namespace sq::cli
