#include "quest/draft.h"

#include "agents/registry.h"
#include "base/files.h"
#include "base/text.h"
#include "delivery/outbox.h"
#include "git/changes.h"
#include "quest/branchname.h"
#include "quest/github.h"
#include "quest/worktree.h"
#include "session/accounts.h"
#include "session/environment.h"

#include <QDir>
#include <QTemporaryDir>
#include <QUuid>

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

Result<> checkPlace(const Context &context, const QuestDraft &draft)
{
    const Quest &quest = draft.quest;
    const Project project = TRY(context.store.get<Project>(quest.project));
    if (quest.type == QuestType::Checkout) {
        if (!quest.wantedBranch.isEmpty())
            return fail(Tr::tr("A checkout quest has no branch of its own to name."));
        if (!quest.base.isEmpty() || quest.pullRequest != 0 || draft.carryFrom != 0)
            return fail(Tr::tr(
                "A checkout quest works in the project folder as it is, so it takes no base branch, pull request or carried changes."));
        return {};
    }
    if (!QFileInfo(project.path).isDir())
        return fail(Tr::tr("The project's folder %1 has gone.").arg(project.path));
    const Repository repository(project.path);
    if (const Result<> known = repository.check(); !failedAs(known, Error::Kind::NotFound))
        TRY(known);
    if (!repository.resolve(quest.base.isEmpty() ? "HEAD" : quest.base)
        && !repository.resolve("HEAD"))
        return fail(
            Tr::tr(
                "A worktree needs a git repository with a commit, and %1 is not one. Choose the type “checkout”.")
                .arg(project.path));
    if (!quest.base.isEmpty())
        TRY(repository.resolve(quest.base));
    if (!quest.wantedBranch.isEmpty())
        TRY(checkNewBranch(repository, quest.wantedBranch));
    if ((quest.type == QuestType::Review) != (quest.pullRequest > 0))
        return fail(Tr::tr("A review quest, and no other, needs the number of a pull request."));
    if (quest.type == QuestType::Review)
        TRY(remoteOf(project.path));
    if (draft.carryFrom == 0)
        return {};
    const Quest source = TRY(context.store.get<Quest>(draft.carryFrom));
    if (quest.type != QuestType::Worktree || source.project != quest.project)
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

/// The worktree will start at the commit that the changes were made against. Returns what stays
/// behind.
Result<QStringList> carryChanges(const Context &context, const Quest &from, Quest &quest,
                                 const QString &patch)
{
    const Repository source(from.directory, context.usersEnvironment());
    TRY(source.check());
    quest.baseCommit = TRY(source.resolve("HEAD"));
    if (quest.base.isEmpty() && from.ownsWorktree)
        quest.base = TRY(source.currentBranch());
    const QString base = TRY(source.resolve(quest.base.isEmpty() ? "HEAD" : quest.base));
    if (base != quest.baseCommit)
        return fail(Tr::tr(
            "Uncommitted changes can be carried only if the base is the source quest's branch."));
    const CopiedChanges changes = TRY(copyChanges(source, quest.baseCommit));
    const Repository project = source.at(TRY(context.store.get<Project>(quest.project)).path);
    for (const QString &submodule : changes.submodules) {
        if (!isCheckedOut(project.root().value_or(project.directory()) + '/' + submodule))
            return fail(
                Tr::tr(
                    "The changes in the submodule %1 cannot be carried, as the project's own folder lacks it. Check it out there, or hand off without the changes.")
                    .arg(submodule));
    }
    TRY(writeFile(patch, changes.patch));
    return changes.leftBehind;
}

/// Gives a new quest a file or folder that was made before it had its id, if there is one.
Result<> moveIntoPlace(const QString &staged, const QString &place)
{
    // What is there is from a quest whose id was rolled back, or is in a database that was
    // replaced.
    if (QFileInfo::exists(place))
        QDir().rename(place, place + ".left-" + QUuid::createUuid().toString(QUuid::Id128));
    if (QFileInfo::exists(staged) && !QDir().rename(staged, place))
        return fail(Tr::tr("Could not write %1: %2.").arg(place, qt_error_string()));
    return {};
}

Result<QString> directoryOf(const Context &context, const Quest &quest)
{
    return quest.type == QuestType::Checkout ? TRY(context.store.get<Project>(quest.project)).path
                                             : context.home.worktree(quest.id);
}

/// A title goes everywhere: into branches, documents, primers and notifications. Without one, the
/// prompt's first sentence stands in.
Result<QString> titleOf(const Context &context, const QuestDraft &draft)
{
    static const QRegularExpression sentenceEnd(R"(\n|(?<=\w{3})[.!](?=\s|\z)|[。！])");
    Redactor redactor = TRY(Redactor::of(context.home));
    if (!oneLine(draft.quest.title).isEmpty())
        return redactor.redact(draft.quest.title).line(300).text();
    const QString prompt = redactor.redact(withoutReferences(draft.brief.description).trimmed());
    return oneLine(prompt.section(sentenceEnd, 0, 0, QString::SectionSkipEmpty), 70);
}

} // namespace

Quest withAgent(Quest quest, const AgentChoice &choice)
{
    const auto take = [](QString &field, const std::optional<QString> &chosen, const char *none) {
        if (chosen)
            field = chosen->trimmed().toLower() == none ? QString() : chosen->trimmed();
    };
    if (choice.agent && choice.agent != quest.agent) {
        quest.agent = *choice.agent;
        quest.account = quest.model = quest.effort = QString();
    }
    take(quest.account, choice.account, "default");
    take(quest.model, choice.model, "auto");
    take(quest.effort, choice.effort, "auto");
    quest.effort = quest.effort.toLower();
    return quest;
}

Result<> checkAgentChoices(const Context &context, const Quest &quest)
{
    // A quest of an agent that only a later version knows can still be edited.
    if (quest.id != 0 && !findAgent(context.home, quest.agent))
        return {};
    const AgentProfile &profile = TRY(findAgent(context.home, quest.agent))->profile();
    const QStringList &efforts = profile.efforts;
    if (profile.isCustom && !quest.model.isEmpty())
        return fail(Tr::tr("%1 is a custom agent. Put its model in its command.").arg(quest.agent));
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
        TRY(context.store.get<Supervisor>(quest.supervisor));
    return {};
}

Result<> checkDraft(const Context &context, const QuestDraft &draft)
{
    if (oneLine(draft.quest.title).isEmpty() && TRY(titleOf(context, draft)).isEmpty())
        return fail(Tr::tr("A quest needs a title, or a prompt to take one from."));
    if (draft.quest.budget < 0)
        return fail(Tr::tr("A token budget cannot be negative."));
    TRY(checkBrief(draft.brief));
    TRY(checkAgentChoices(context, draft.quest));
    return draft.quest.hasStarted() ? Result<>() : checkPlace(context, draft);
}

Result<Quest> storeDraft(const Context &context, const QuestDraft &draft,
                         const std::function<Result<>(const Quest &)> &alongside)
{
    const Store &store = context.store;
    TRY(checkDraft(context, draft));
    Quest quest = draft.quest;
    quest.title = TRY(titleOf(context, draft));
    quest.state = QuestState::Backlog;
    quest.created = quest.updated = context.now();

    // The slow copies are made before the transaction, under a name that is not yet an id.
    const QString parent = QFileInfo(context.home.attachments(0)).path();
    TRY(makePrivateFolder(parent));
    const QTemporaryDir staging(parent + "/.draft-XXXXXX");
    if (!staging.isValid())
        return fail(Tr::tr("Could not make the folder %1: %2.").arg(parent, staging.errorString()));
    const QStringList copies =
        TRY(copyAttachments(draft.brief.attachments, staging.filePath("files")));
    QStringList leftBehind;
    if (draft.carryFrom != 0)
        leftBehind = TRY(carryChanges(context, TRY(store.get<Quest>(draft.carryFrom)), quest,
                                      staging.filePath("patch")));
    else if (!draft.patch.isEmpty())
        TRY(writeFile(staging.filePath("patch"), draft.patch));

    TRY(store.transaction([&]() -> Result<> {
        TRY(store.save(quest));
        quest.directory = TRY(directoryOf(context, quest));
        TRY(store.update(quest, &Quest::directory));
        const QString folder = context.home.attachments(quest.id);
        Brief brief = draft.brief;
        brief.id = quest.id;
        brief.attachments = QStringList(copies).replaceInStrings(staging.filePath("files"), folder);
        TRY(store.save(brief));
        // A supervisor may start it, from no terminal at all.
        TRY(keepEnvironment(context, quest.id));
        if (!leftBehind.isEmpty())
            TRY(context.log(
                quest.id, LogKind::Problem,
                Tr::tr("No patch can hold these changes, so they stay with the source: %1.")
                    .arg(leftBehind.join(", "))));
        if (alongside)
            TRY(alongside(quest));
        TRY(moveIntoPlace(staging.filePath("files"), folder));
        return moveIntoPlace(staging.filePath("patch"), carriedPatch(context.home, quest.id));
    }));
    return quest;
}

Result<Quest> editQuest(const Context &context, const QuestDraft &draft)
{
    const Store &store = context.store;
    Quest edited = draft.quest;
    TRY(checkDraft(context, draft));
    if (const Quest was = TRY(store.get<Quest>(edited.id));
        was.ownsWorktree && was.base != edited.base && !edited.base.isEmpty())
        TRY(Repository(was.directory).resolve(edited.base));
    edited.title = TRY(titleOf(context, draft));
    Brief brief = draft.brief;
    brief.id = edited.id;
    brief.attachments =
        TRY(copyAttachments(brief.attachments, context.home.attachments(edited.id)));
    const QStringList before = TRY(store.get<Brief>(edited.id)).attachments;
    TRY(store.transaction([&]() -> Result<> {
        Quest stored = TRY(store.get<Quest>(edited.id));
        const auto placeOf = [](const Quest &quest) {
            return std::tie(quest.project, quest.type, quest.base, quest.pullRequest);
        };
        if (stored.ownsWorktree && !edited.base.isEmpty()) {
            stored.base = edited.base;
            TRY(store.update(stored, &Quest::base));
        }
        if (placeOf(stored) != placeOf(edited)) {
            if (stored.hasStarted() || !stored.baseCommit.isEmpty())
                return fail(Tr::tr(
                    "The project and type of a quest are fixed once it has started or carries changes. So is its base, while it has no worktree."));
            edited.directory = TRY(directoryOf(context, edited));
            TRY(store.update(edited, &Quest::project, &Quest::type, &Quest::base,
                             &Quest::pullRequest, &Quest::directory));
        }
        if (edited.wantedBranch != stored.wantedBranch && stored.hasStarted())
            return fail(Tr::tr("A quest's branch is named before it starts."));
        edited.budgetMark = edited.budget == stored.budget ? stored.budgetMark : 0;
        edited.updated = context.now();
        TRY(store.update(edited, &Quest::title, &Quest::agent, &Quest::account, &Quest::model,
                         &Quest::effort, &Quest::supervisor, &Quest::budget, &Quest::budgetMark,
                         &Quest::wantedBranch, &Quest::updated));
        return store.save(brief);
    }));
    for (const QString &copy : before) {
        if (!brief.attachments.contains(copy)
            && isInside(copy, context.home.attachments(edited.id)))
            QFile::remove(copy);
    }
    return store.get<Quest>(edited.id);
}

Result<> eraseQuest(const Context &context, qint64 quest)
{
    TRY(context.store.transaction([&]() -> Result<> {
        TRY(advanceAll(context, quest, DeliveryEvent::Withdraw));
        return context.store.removeQuest(quest);
    }));
    QDir(context.home.attachments(quest)).removeRecursively();
    QDir(context.home.terminals(quest)).removeRecursively();
    QDir(context.home.runFolder(quest)).removeRecursively();
    QFile::remove(carriedPatch(context.home, quest));
    return {};
}

} // namespace sq
