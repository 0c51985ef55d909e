#include "quest/fields.h"

#include "agents/registry.h"
#include "base/files.h"
#include "quest/github.h"
#include "quest/projectsettings.h"
#include "store/projects.h"

namespace sq {
namespace {

QuestType impliedType(const Quest &quest, const QuestFields &fields)
{
    if (fields.pullRequest)
        return QuestType::Review;
    return (fields.base || fields.branch) && quest.type == QuestType::Checkout ? QuestType::Worktree
                                                                               : quest.type;
}

Result<QJsonArray> fetchIssues(const Context &context, qint64 project, const QList<int> &numbers)
{
    QJsonArray issues;
    if (numbers.isEmpty())
        return issues;
    const QString folder = TRY(context.store.get<Project>(project)).path;
    const GitHub github = TRY(GitHub::ofProject(folder, context, context.cancel));
    for (const int number : numbers)
        issues << TRY(github.issue(number));
    return issues;
}

} // namespace

Result<QuestDraft> withFields(const Context &context, QuestDraft draft, const QuestFields &fields)
{
    Quest &quest = draft.quest;
    const bool isFresh = quest.project == 0;
    if (fields.project || isFresh)
        quest.project = TRY(findProject(context, fields.project.value_or(QString()))).id;
    if (isFresh) {
        quest = withDefaults(quest, TRY(context.store.findOrNew<ProjectSettings>(quest.project)));
        if (fields.type == QuestType::Checkout)
            quest.base.clear();
    }
    if (fields.agent.agent && fields.agent.agent != quest.agent)
        TRY(findAgent(context.home, *fields.agent.agent));
    quest = withAgent(quest, fields.agent);
    quest.title = fields.title.value_or(quest.title).trimmed();
    quest.type = fields.type.value_or(impliedType(quest, fields));
    quest.base = fields.base.value_or(quest.base).trimmed();
    quest.wantedBranch = fields.branch.value_or(quest.wantedBranch).trimmed();
    quest.pullRequest = fields.pullRequest.value_or(quest.pullRequest);
    quest.budget = fields.budget.value_or(quest.budget);
    if (fields.supervisor)
        quest.supervisor =
            fields.supervisor->isEmpty() ? 0 : TRY(findSupervisor(context, *fields.supervisor)).id;
    if (fields.active)
        quest.state = QuestState::Active;

    Brief &brief = draft.brief;
    brief.description = fields.description.value_or(brief.description);
    if (fields.issues)
        brief.issues = TRY(fetchIssues(context, quest.project, *fields.issues));
    for (const QString &name : fields.contextProjects)
        brief.contextProjects << TRY(findProject(context, name)).path;
    for (const QString &path : fields.attachments)
        brief.attachments << resolvedPath(path);
    for (const qint64 id : fields.journals)
        brief.journals << TRY(context.store.get<JournalEntry>(id)).file;
    return draft;
}

} // namespace sq
