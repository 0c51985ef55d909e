#include "cli/questflags.h"

#include "base/files.h"
#include "quest/github.h"
#include "store/projects.h"
#include "watch/supervisor.h"

namespace sq::cli {
namespace {

Result<QJsonArray> issuesNamed(const Call &call, const Project &project)
{
    QJsonArray issues;
    if (call.list("issue") == QStringList("none"))
        return issues;
    const GitHub github =
        TRY(GitHub::ofProject(project.path, call.context().settings, call.cancel()));
    for (QString number : call.list("issue")) {
        if (number.remove('#').toInt() <= 0)
            return fail(Tr::tr("--issue takes the number of an issue, not “%1”.").arg(number),
                        Error::Kind::Usage);
        issues << TRY(github.issue(number.toInt()));
    }
    return issues;
}

Result<> fillBrief(const Call &call, QuestDraft &draft)
{
    const Context &context = call.context();
    Brief &brief = draft.brief;
    if (call.has("description"))
        brief.description = call.textOrInput("description");
    if (call.has("issue"))
        brief.issues = TRY(issuesNamed(call, TRY(context.db().get<Project>(draft.quest.project))));
    for (const QString &name : call.list("context"))
        brief.contextProjects << TRY(findProject(context, name)).path;
    for (const QString &path : call.list("attach"))
        brief.attachments << resolvedPath(path);
    for (const QString &id : call.list("journal"))
        brief.journals << TRY(context.db().get<JournalEntry>(id.toLongLong())).file;
    return {};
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
         .help = Tr::tr("Where it works; checkout, unless --base or --pr is given"),
         .choices = namesOf<QuestType>()},
        {"--base", Tr::tr("The branch that the worktree starts from")},
        {"--pr", Tr::tr("The pull request to review"), Kind::Number},
        {"--issue", Tr::tr("A GitHub issue to quote to the agent, or “none”; repeatable"),
         Kind::List},
        {"--context", Tr::tr("Another project that the agent may read; repeatable"), Kind::List},
        {"--attach", Tr::tr("A file to copy to the quest; repeatable"), Kind::List},
        {"--journal", Tr::tr("The id of a journal entry to give as context; repeatable"),
         Kind::List},
        {"--budget", Tr::tr("Stop after this many new input and output tokens"), Kind::Number},
        agentOption("--agent", Tr::tr("The agent; %1 by default").arg(agentIds().first())),
        {"--account", Tr::tr("One of the agent's accounts")},
        {"--supervisor", Tr::tr("The supervisor that looks after it")},
        {"--model", Tr::tr("The agent's model; from the router rules by default")},
        {"--effort", Tr::tr("The agent's effort; from the router rules by default")},
    };
}

Result<QuestDraft> withQuestFlags(const Call &call, QuestDraft draft)
{
    Quest &quest = draft.quest;
    if (call.has("project") || quest.project == 0)
        quest.project = TRY(call.project()).id;
    const std::pair<const char *, QString *> texts[] = {{"title", &quest.title},
                                                        {"base", &quest.base},
                                                        {"account", &quest.account},
                                                        {"model", &quest.model},
                                                        {"effort", &quest.effort}};
    for (const auto &[key, field] : texts) {
        if (call.has(key))
            *field = call.text(key).trimmed();
    }
    quest.effort = quest.effort.toLower();
    for (QString *field : {&quest.model, &quest.effort}) {
        if (field->compare("auto", Qt::CaseInsensitive) == 0)
            field->clear();
    }
    const QuestType implied = call.has("pr") ? QuestType::Review
                              : call.has("base") && quest.type == QuestType::Checkout
                                  ? QuestType::Worktree
                                  : quest.type;
    quest.type = fromName<QuestType>(call.text("type")).value_or(implied);
    if (call.has("agent") || quest.agent.isEmpty())
        quest.agent = call.agent();
    quest.pullRequest = int(
        std::min<qint64>(call.number("pr", quest.pullRequest), std::numeric_limits<int>::max()));
    quest.budget = call.number("budget", quest.budget);
    if (call.has("supervisor"))
        quest.supervisor = call.text("supervisor").isEmpty()
                               ? 0
                               : TRY(findSupervisor(call.context(), call.text("supervisor"))).id;
    if (call.has("active"))
        quest.state = QuestState::Active;
    TRY(fillBrief(call, draft));
    return draft;
}

} // namespace sq::cli
