#include "quest/draft.h"

#include "agents/registry.h"
#include "base/files.h"
#include "base/text.h"
#include "git/repository.h"
#include "quest/github.h"
#include "quest/worktree.h"
#include "session/accounts.h"

#include <QDir>

namespace sq {
namespace {

Result<> checkBrief(const Brief &brief)
{
    if (brief.description.toUtf8().size() > megabyte)
        return fail(Tr::tr("The prompt is larger than 1 MB. Attach it as a file instead."));
    for (const QString &path : brief.attachments) {
        const QFileInfo file(path);
        if (!file.isFile() || !file.isReadable())
            return fail(Tr::tr("The attachment %1 is not a file that can be read.").arg(path));
        if (file.size() > 100 * megabyte)
            return fail(Tr::tr("The attachment %1 is larger than 100 MB.").arg(path));
    }
    return {};
}

Result<> checkAgentChoices(const Context &context, const Quest &quest)
{
    const QStringList efforts = TRY(findAgent(quest.agent))->profile().efforts;
    if (!quest.effort.isEmpty() && efforts.isEmpty())
        return fail(Tr::tr("%1 has no effort setting.").arg(agentName(quest.agent)));
    if (!quest.effort.isEmpty() && !efforts.contains(quest.effort))
        return fail(Tr::tr("%1 has no effort “%2”. It takes: %3.")
                        .arg(agentName(quest.agent), quest.effort, efforts.join(", ")));
    if (quest.model.startsWith('-') || quest.model != oneLine(quest.model))
        return fail(Tr::tr("“%1” is not the name of a model.").arg(quest.model));
    if (!quest.account.isEmpty())
        TRY(findAccount(context, quest.agent, quest.account));
    if (quest.supervisor != 0)
        TRY(context.db().get<Supervisor>(quest.supervisor));
    return {};
}

Result<> checkPlace(const Context &context, const QuestDraft &draft)
{
    const Quest &quest = draft.quest;
    const Project project = TRY(context.db().get<Project>(quest.project));
    if (quest.type == QuestType::Checkout) {
        if (!quest.base.isEmpty() || quest.pullRequest != 0 || draft.carryFrom != 0)
            return fail(Tr::tr(
                "A checkout quest works in the project folder as it is, so it takes no base branch, pull request or carried changes."));
        return {};
    }
    if (!QFileInfo(project.path).isDir())
        return fail(Tr::tr("The project's folder %1 has gone.").arg(project.path));
    const Repository repository(project.path);
    if (!repository.resolve("HEAD"))
        return fail(
            Tr::tr(
                "A worktree needs a git repository with a commit, and %1 is not one. Choose the type “checkout”.")
                .arg(project.path));
    if (!quest.base.isEmpty())
        TRY(repository.resolve(quest.base));
    if ((quest.type == QuestType::Review) != (quest.pullRequest > 0))
        return fail(Tr::tr("A review quest, and no other, needs the number of a pull request."));
    if (quest.type == QuestType::Review)
        TRY(remoteOf(project.path));
    if (draft.carryFrom != 0
        && (quest.type != QuestType::Worktree
            || TRY(context.db().get<Quest>(draft.carryFrom)).project != quest.project))
        return fail(Tr::tr(
            "Uncommitted changes can be carried only to a worktree quest of the same project."));
    return {};
}

Result<QStringList> copyAttachments(const QStringList &files, const QString &folder)
{
    QStringList copies;
    for (const QString &path : files) {
        const QFileInfo file(path);
        const QString suffix = file.suffix().isEmpty() ? "" : '.' + file.suffix();
        copies << (isInside(path, folder)
                       ? path
                       : TRY(writeNewFile(folder + '/'
                                              + oneLine(file.fileName().chopped(suffix.size()), 60),
                                          suffix, TRY(readFile(path, 100 * megabyte)))));
    }
    return copies;
}

/// The worktree will start at the commit that the changes were made against.
Result<> copyChanges(const Context &context, qint64 sourceId, Quest &quest)
{
    const Repository source(TRY(context.db().get<Quest>(sourceId)).directory);
    quest.baseCommit = TRY(source.resolve("HEAD"));
    if (!quest.base.isEmpty() && TRY(source.resolve(quest.base)) != quest.baseCommit)
        return fail(Tr::tr(
            "Uncommitted changes can be carried only if the base is the source quest's branch."));
    return writeFile(carriedPatch(context.home, quest.id),
                     TRY(source.changesSince(quest.baseCommit, true)));
}

Result<QString> directoryOf(const Context &context, const Quest &quest)
{
    return quest.type == QuestType::Checkout ? TRY(context.db().get<Project>(quest.project)).path
                                             : context.home.worktree(quest.id);
}

bool hasStarted(const Quest &quest)
{
    return quest.session != 0 || quest.ownsWorktree;
}

} // namespace

Result<> checkDraft(const Context &context, const QuestDraft &draft)
{
    if (oneLine(draft.quest.title).isEmpty())
        return fail(Tr::tr("A quest needs a title."));
    if (draft.quest.budget < 0)
        return fail(Tr::tr("A token budget cannot be negative."));
    TRY(checkBrief(draft.brief));
    TRY(checkAgentChoices(context, draft.quest));
    return hasStarted(draft.quest) ? Result<>() : checkPlace(context, draft);
}

Result<Quest> storeDraft(const Context &context, const QuestDraft &draft)
{
    TRY(checkDraft(context, draft));
    Quest quest = draft.quest;
    quest.title = oneLine(quest.title, 300);
    quest.state = QuestState::Backlog;
    quest.created = quest.updated = context.now();
    const Result<> stored = context.db().transaction([&]() -> Result<> {
        TRY(context.db().save(quest));
        quest.directory = TRY(directoryOf(context, quest));
        if (draft.carryFrom != 0)
            TRY(copyChanges(context, draft.carryFrom, quest));
        Brief brief = draft.brief;
        brief.id = quest.id;
        brief.attachments =
            TRY(copyAttachments(brief.attachments, context.home.attachments(quest.id)));
        TRY(context.db().save(brief));
        return context.db().save(quest);
    });
    if (!stored) {
        std::ignore = eraseQuest(context, quest.id);
        return std::unexpected(stored.error());
    }
    return quest;
}

Result<Quest> editQuest(const Context &context, const QuestDraft &draft)
{
    Database &db = context.db();
    const Quest &edited = draft.quest;
    TRY(checkDraft(context, draft));
    Brief brief = draft.brief;
    brief.id = edited.id;
    brief.attachments =
        TRY(copyAttachments(brief.attachments, context.home.attachments(edited.id)));
    const QStringList before = TRY(db.get<Brief>(edited.id)).attachments;
    TRY(db.transaction([&]() -> Result<> {
        const Quest stored = TRY(db.get<Quest>(edited.id));
        if (stored.project != edited.project || stored.type != edited.type
            || stored.base != edited.base || stored.pullRequest != edited.pullRequest) {
            if (hasStarted(stored) || !stored.baseCommit.isEmpty())
                return fail(Tr::tr(
                    "The project, type and base of a quest are fixed once it has started or carries changes."));
            TRY(db.update<Quest>(edited.id, {{"project", edited.project},
                                             {"type", edited.type},
                                             {"base", edited.base},
                                             {"pull_request", edited.pullRequest},
                                             {"directory", TRY(directoryOf(context, edited))}}));
        }
        TRY(db.update<Quest>(
            edited.id, {{"title", oneLine(edited.title, 300)},
                        {"agent", edited.agent},
                        {"account", edited.account},
                        {"model", edited.model},
                        {"effort", edited.effort},
                        {"supervisor", edited.supervisor},
                        {"budget", edited.budget},
                        {"budget_mark", edited.budget == stored.budget ? stored.budgetMark : 0},
                        {"updated", context.now()}}));
        return db.save(brief);
    }));
    for (const QString &copy : before) {
        if (!brief.attachments.contains(copy)
            && isInside(copy, context.home.attachments(edited.id)))
            QFile::remove(copy);
    }
    return db.get<Quest>(edited.id);
}

Result<> eraseQuest(const Context &context, qint64 quest)
{
    TRY(context.db().transaction([&]() -> Result<> {
        TRY(context.db().run(
            "UPDATE handoffs SET completes_source = 0 WHERE source = ? OR target = ?",
            {quest, quest}));
        TRY(context.db().run(
            "UPDATE handoffs SET delivery = 'none', hold = 'none' WHERE target = ? AND delivery != 'confirmed'",
            {quest}));
        return context.db().remove<Quest>(quest);
    }));
    QDir(context.home.attachments(quest)).removeRecursively();
    QDir(context.home.runFolder(quest)).removeRecursively();
    QFile::remove(carriedPatch(context.home, quest));
    return {};
}

} // namespace sq
