#include "cli/questflags.h"

namespace sq::cli {
namespace {

Result<QList<int>> issueNumbers(const QStringList &given)
{
    QList<int> numbers;
    for (QString number : given == QStringList("none") ? QStringList() : given) {
        numbers << number.remove('#').toInt();
        if (numbers.last() <= 0)
            return fail(Tr::tr("--issue takes the number of an issue, not “%1”.").arg(number),
                        Error::Kind::Usage);
    }
    return numbers;
}

} // namespace

QList<Option> questFlags()
{
    using Kind = Option::Kind;
    return {
        projectOption(),
        {"--title", Tr::tr("The quest's title")},
        {"--description", Tr::tr("The agent's first instruction; - reads it from standard input")},
        {.name = "--type",
         .help = Tr::tr(
             "Where it works; checkout, unless the project has a default, or --base, --branch or --pr is given"),
         .choices = namesOf<QuestType>()},
        {"--base", Tr::tr("The branch that the worktree starts from, and is merged into")},
        {"--branch",
         Tr::tr("The name of the worktree's new branch; by the project's pattern by default")},
        {"--pr", Tr::tr("The pull request to review"), Kind::Number},
        {"--issue", Tr::tr("A GitHub issue to quote to the agent, or “none”; repeatable"),
         Kind::List},
        {"--context", Tr::tr("Another project that the agent may read; repeatable"), Kind::List},
        {"--attach", Tr::tr("A file to copy to the quest; repeatable"), Kind::List},
        {"--journal", Tr::tr("The id of a journal entry to give as context; repeatable"),
         Kind::List},
        {"--budget", Tr::tr("Stop after this many new input and output tokens"), Kind::Number},
        agentOption("--agent", Tr::tr("The agent; %1 by default").arg(Desk::agentIds().first())),
        {"--account", Tr::tr("One of the agent's accounts")},
        {"--supervisor", Tr::tr("The supervisor that looks after it")},
        {"--model", Tr::tr("The agent's model; from the router rules by default")},
        {"--effort", Tr::tr("The agent's effort; from the router rules by default")},
    };
}

Result<QuestFields> questFieldsOf(const Call &call)
{
    QuestFields fields{.project = call.given("project"),
                       .title = call.given("title"),
                       .type = fromName<QuestType>(call.text("type")),
                       .base = call.given("base"),
                       .branch = call.given("branch"),
                       .supervisor = call.given("supervisor"),
                       .contextProjects = call.list("context"),
                       .attachments = call.list("attach"),
                       .agent = {.account = call.given("account"),
                                 .model = call.given("model"),
                                 .effort = call.given("effort")},
                       .active = call.has("active")};
    if (call.has("agent"))
        fields.agent.agent = call.agent();
    if (call.has("description"))
        fields.description = call.textOrInput("description");
    if (call.has("pr"))
        fields.pullRequest =
            int(std::min<qint64>(call.number("pr"), std::numeric_limits<int>::max()));
    if (call.has("budget"))
        fields.budget = call.number("budget");
    if (call.has("issue"))
        fields.issues = TRY(issueNumbers(call.list("issue")));
    for (const QString &id : call.list("journal"))
        fields.journals << id.toLongLong();
    return fields;
}

} // namespace sq::cli
