#include "cli/verb.h"

namespace sq::cli {
namespace {

using Kind = Option::Kind;

QStringList cellsOf(const ProjectView &view)
{
    return {view.project.name, view.workspace, view.project.path};
}

QStringList cellsOf(const Account &account)
{
    return {account.name, account.agent, account.folder};
}

QStringList cellsOf(const Supervisor &supervisor)
{
    QStringList rules;
    if (supervisor.contextPercent > 0)
        rules << Tr::tr("cycles at %1%").arg(supervisor.contextPercent);
    if (!supervisor.fallbackAgent.isEmpty())
        rules << Tr::tr("falls back to %1")
                     .arg((supervisor.fallbackAgent + ' ' + supervisor.fallbackAccount).trimmed());
    if (supervisor.mostActive > 0)
        rules << Tr::tr("keeps up to %1 active").arg(supervisor.mostActive);
    rules << Tr::tr("at most %1 an hour").arg(supervisor.hourlyCap);
    return {supervisor.name, rules.join(", ")};
}

template <typename View>
Result<Output> outputOf(const Result<View> &result)
{
    const View view = TRY(result);
    return Output{jsonOf(view), cellsOf(view).join('\t')};
}

template <auto List>
Result<Output> listAll(Call &call)
{
    const auto views = TRY((call.desk().*List)());
    QList<QStringList> rows;
    for (const auto &view : views)
        rows << cellsOf(view);
    return Output{jsonOf(views), table(rows)};
}

Result<Output> projectAdd(Call &call)
{
    if (call.has("host") && QStringList{".", ".."}.contains(call.text("dir").section('/', 0, 0)))
        return fail(
            Tr::tr("Give the folder's path as it is on %1, from / or ~.").arg(call.hostName()),
            Error::Kind::Usage);
    const Project project =
        TRY(call.desk().addProject(call.text("dir"), call.text("name"), call.text("workspace")));
    return outputOf(call.desk().viewOf(project));
}

/// What `project set` keeps as text, by its option.
const std::pair<const char *, QString ProjectSettings::*> textSettings[] = {
    {"setup", &ProjectSettings::setUp},
    {"run", &ProjectSettings::run},
    {"branch-pattern", &ProjectSettings::branchPattern},
    {"type", &ProjectSettings::type},
    {"base", &ProjectSettings::base},
    {"agent", &ProjectSettings::agent},
    {"account", &ProjectSettings::account},
    {"model", &ProjectSettings::model},
    {"effort", &ProjectSettings::effort}};

Result<> changeSettings(const Call &call, qint64 project)
{
    ProjectSettings settings = TRY(call.desk().settingsOf(project));
    if (call.has("agent") && call.agent() != settings.agent)
        settings.account = settings.model = settings.effort = QString();
    for (const auto &[key, field] : textSettings)
        settings.*field = call.given(key).value_or(settings.*field);
    for (QString *choice : {&settings.type, &settings.agent})
        *choice = choice->toLower() == "none" ? QString() : choice->toLower();
    settings.setUpSeconds =
        int(std::min<qint64>(call.number("setup-timeout", settings.setUpSeconds), 86'400));
    return call.desk().saveProjectSettings(settings);
}

Result<Output> projectSet(Call &call)
{
    const bool changesSettings =
        call.has("setup-timeout")
        || std::ranges::any_of(textSettings, [&](const auto &one) { return call.has(one.first); });
    if (!changesSettings && !call.has("path") && !call.has("name") && !call.has("workspace"))
        return fail(Tr::tr("Give something to change, such as --setup, --run or --path."),
                    Error::Kind::Usage);
    const Desk &desk = call.desk();
    Project project = TRY(call.project());
    if (call.has("path"))
        project = TRY(desk.moveProject(project.id, call.text("path")));
    if (changesSettings)
        TRY(changeSettings(call, project.id));
    TRY(desk.placeProject(project.path, call.text("name"), call.text("workspace")));
    return outputOf(desk.viewOf(TRY(desk.findProject(project.path))));
}

Result<Output> projectRemove(Call &call)
{
    const Project project = TRY(call.project());
    TRY(call.desk().removeProject(project.id));
    return outputOf(call.desk().viewOf(project));
}

Result<Output> accountAdd(Call &call)
{
    return outputOf(
        call.desk().addAccount({0, call.agent(), call.text("name"), call.text("folder")}));
}

Result<Output> accountRemove(Call &call)
{
    return outputOf(call.desk().removeAccount(call.agent(), call.text("name")));
}

Result<Output> supervisorSet(Call &call)
{
    Supervisor supervisor = call.desk()
                                .findSupervisor(call.text("name"))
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
    return outputOf(call.desk().setSupervisor(supervisor));
}

Result<Output> supervisorRemove(Call &call)
{
    const Result<Supervisor> supervisor = call.desk().findSupervisor(call.text("name"));
    TRY(call.desk().removeSupervisor(TRY(supervisor).id));
    return outputOf(supervisor);
}

} // namespace

QList<Verb> projectVerbs()
{
    const Option name{"NAME", Tr::tr("Its name"), Kind::Text, true};
    const Option agent = agentOption(
        "--agent",
        Tr::tr("The agent that it belongs to; %1 by default").arg(Desk::agentIds().first()));
    Option fallback =
        agentOption("--fallback-agent", Tr::tr("Cycle to this agent on a usage limit or a crash"));
    Option usual = agentOption("--agent", Tr::tr("The agent of a new quest"));
    for (Option *option : {&fallback, &usual}) {
        if (!option->choices.isEmpty())
            option->choices << "none";
    }
    return {
        {"project add",
         Tr::tr("Add a folder as a project"),
         {{"DIR", Tr::tr("The folder"), Kind::Text, true},
          {"--name", Tr::tr("Its name; the folder's by default")},
          {"--workspace", Tr::tr("Its workspace, which is made if need be")},
          hostOption()},
         projectAdd},
        {"project list", Tr::tr("List the projects"), {hostOption()}, listAll<&Desk::projects>},
        {"project set",
         Tr::tr("Change a project, or follow its folder after a move"),
         {{"PROJECT", Tr::tr("Its name or folder"), Kind::Text, true},
          {"--path", Tr::tr("Where its folder is now")},
          {"--name", Tr::tr("Its name")},
          {"--workspace", Tr::tr("Its workspace, which is made if need be")},
          {"--setup", Tr::tr("The command that readies a new worktree, before its agent starts")},
          {"--setup-timeout", Tr::tr("Seconds after which that is stopped; 1800 by default"),
           Kind::Number},
          {"--run", Tr::tr("The command that Run starts in a quest's folder")},
          {"--branch-pattern", Tr::tr("How a quest's branch is named; %1 by default")
                                   .arg(ProjectSettings::usualPattern)},
          {.name = "--type",
           .help = Tr::tr("The type of a new quest"),
           .choices = {"checkout", "worktree", "none"}},
          {"--base", Tr::tr("The base branch of a new quest")},
          usual,
          {"--account", Tr::tr("The account of a new quest")},
          {"--model", Tr::tr("The model of a new quest")},
          {"--effort", Tr::tr("The effort of a new quest")},
          hostOption()},
         projectSet},
        {"project remove",
         Tr::tr("Forget a project that has no quests; its folder stays"),
         {{"PROJECT", Tr::tr("Its name or folder"), Kind::Text, true}, hostOption()},
         projectRemove},
        {"account add",
         Tr::tr("Name a configuration folder of an agent, with its own login"),
         {name,
          agent,
          {"--folder", Tr::tr("The folder; a new one in Sidequest's home by default")}},
         accountAdd},
        {"account list", Tr::tr("List the accounts"), {}, listAll<&Desk::accounts>},
        {"account remove",
         Tr::tr("Forget an account; its folder stays"),
         {name, agent},
         accountRemove},
        {"supervisor set",
         Tr::tr("Make a supervisor, or change its rules"),
         {name,
          {"--context-percent", Tr::tr("Cycle a session whose context is this full; 0 is off"),
           Kind::Number},
          fallback,
          {"--fallback-account", Tr::tr("The fallback agent's account")},
          {"--max-active",
           Tr::tr("When a quest is completed, start backlog quests up to this many; 0 is off"),
           Kind::Number},
          {"--hourly-cap",
           Tr::tr("The most automatic handoffs a quest gets in an hour; 3 by default"),
           Kind::Number}},
         supervisorSet},
        {"supervisor list", Tr::tr("List the supervisors"), {}, listAll<&Desk::supervisors>},
        {"supervisor remove",
         Tr::tr("Remove a supervisor; its quests go on without one"),
         {name},
         supervisorRemove},
    };
}

} // namespace sq::cli
