#include "handoff/arrival.h"

#include "delivery/outbox.h"
#include "document/markdown.h"
#include "git/submodules.h"
#include "git/worktreelink.h"
#include "quest/launch.h"
#include "quest/lifecycle.h"
#include "quest/setup.h"
#include "quest/worktree.h"

#include <QFileInfo>

namespace sq {
namespace {

/// The context in which git is to handle the arrival's work.
Result<Context> forWork(Context context, qint64 project, bool isOwn)
{
    context.environment = context.usersEnvironment();
    const QString folder = TRY(context.store.get<Project>(project)).path;
    if (!isOwn)
        context.environment = Repository(folder, context.environment).inertEnvironment();
    return context;
}

Result<> buildOn(const Context &context, QuestDraft &draft, const PackedWork &work, bool isOwn)
{
    Quest &quest = draft.quest;
    const Repository repository(TRY(context.store.get<Project>(quest.project)).path,
                                TRY(forWork(context, quest.project, isOwn)).environment);
    TRY(repository.check());
    TRY(unpackCommits(repository, work));
    if (quest.base.isEmpty())
        quest.base = repository.hasBranch(work.base) ? work.base : TRY(repository.currentBranch());
    quest.type = QuestType::Worktree;
    quest.baseCommit = work.head;
    draft.patch = work.patch;
    return {};
}

/// For the next agent, to whom the document's paths and its word on git would otherwise be false.
QString remarkOn(const Arrival &arrival, const QString &subfolderHere)
{
    if (!arrival.crossing && !arrival.work)
        return {};
    QString text =
        "\n---\n\n**Written on another machine.** Its absolute paths, and the transcript that its "
        "line references cite, are there. ";
    if (!arrival.work)
        return text
               + "No work came with it: commits that were not pushed, and uncommitted changes, are "
                 "not in your working directory unless they came another way.\n";
    if (const QString &there = arrival.work->repository.subfolder; there != subfolderHere)
        text += "Its relative paths start from "
                + (there.isEmpty() ? "the top of" : markdown::code(oneLine(there)) + " in")
                + " the repository, and not from your working directory. ";
    text +=
        QString(
            "The work came with it: your working directory starts at commit %1, on a branch of its own")
            .arg(arrival.work->head.left(7));
    text += arrival.work->patch.isEmpty()
                ? ". "
                : ", with the uncommitted changes, which are no longer staged. ";
    return text + "Untracked files that git ignores did not come.\n";
}

/// Tells the agent, the quest's log and the sender. Only the worktree shows all of it.
Result<> tellWhatStayed(const Context &context, const Arrival &arrival, const Quest &quest)
{
    const Context working = TRY(forWork(context, quest.project, arrival.isOwn));
    QStringList stayed =
        unfilledSubmodules(Repository(context.home.worktree(quest.id), working.environment));
    stayed += arrival.work ? arrival.work->leftBehind : QStringList();
    stayed.removeDuplicates();
    const QString document = TRY(readText(arrival.handoff.file));
    const QLatin1String opening("\nThese submodules or changes stayed behind: ");
    if (stayed.isEmpty() || document.mid(document.lastIndexOf("\n---\n")).contains(opening))
        return {};
    const QString names = Redactor(context.home).redact(stayed.join(", ")).line(400).text();
    TRY(writeFile(arrival.handoff.file, (document + opening + names + ".\n").toUtf8()));
    const QString told = describeLeftBehind({names});
    if (arrival.crossing)
        TRY(context.store.update(Crossing{.id = arrival.handoff.id, .problem = told},
                                 &Crossing::problem));
    return context.log(quest.id, LogKind::Problem, told);
}

/// One that a killed process began for it. Nothing that was there before the quest is touched.
void discardHalfMade(const Context &context, const Quest &quest)
{
    const QFileInfo folder(context.home.worktree(quest.id));
    if (quest.ownsWorktree || !folder.birthTime().isValid()
        || folder.birthTime().toMSecsSinceEpoch() + 50 < quest.created)
        return;
    const Repository begun(folder.filePath(), context.environment);
    Quest after = quest;
    if (isLinked(folder.filePath())
        && begun.resolve("HEAD").value_or(QString()) == quest.baseCommit)
        after.branch = begun.currentBranch().value_or(QString());
    discardFreshWorktree(context, quest, after);
}

Result<> makeWorktree(const Context &context, Quest &quest, bool isOwn, bool isFresh)
{
    const Context working = TRY(forWork(context, quest.project, isOwn));
    if (!isFresh)
        discardHalfMade(working, quest);
    if (!TRY(ensureWorktree(working, quest, true)))
        return {};
    return readyWorktree(context, quest, !isOwn);
}

Result<> settle(const Context &context, const Arrival &arrival, bool isFresh)
{
    const Handoff &handoff = arrival.handoff;
    if (!arrival.to.newQuest)
        return offerHandoff(context, handoff);
    {
        const QuestLock lock = TRY(QuestLock::take(context, handoff.target));
        Quest quest = TRY(context.store.get<Quest>(handoff.target));
        if (!quest.baseCommit.isEmpty()) {
            TRY(makeWorktree(context, quest, arrival.isOwn, isFresh));
            TRY(tellWhatStayed(context, arrival, quest));
        }
        if (isFresh && arrival.to.startsNow())
            return launchAgent(context, lock, quest);
        if (isFresh)
            return withoutValue(advance(context, handoff.message(), DeliveryEvent::Stop));
    }
    return arrival.to.startsNow() ? withoutValue(startQuest(context, handoff.target))
                                  : offerHandoff(context, handoff);
}

Result<Handoff> markArrived(const Context &context, const Arrival &arrival)
{
    const qint64 id = arrival.handoff.id;
    if (arrival.crossing)
        TRY(context.store.update(Crossing{.id = id, .leg = Leg::Arrived}, &Crossing::leg));
    return context.store.withCrossing(TRY(context.store.get<Handoff>(id)));
}

Result<> undo(const Context &context, const Arrival &arrival)
{
    const std::optional<Quest> quest = TRY(context.store.find<Quest>(arrival.handoff.target));
    if (quest && arrival.work && quest->ownsWorktree) {
        Quest before = *quest;
        before.branch.clear();
        discardFreshWorktree(TRY(forWork(context, quest->project, arrival.isOwn)), before, *quest);
    }
    return unpostHandoff(context, arrival.to, arrival.handoff);
}

} // namespace

Result<Handoff> takeIn(const Context &context, Arrival arrival)
{
    if (!arrival.to.newQuest)
        arrival.work.reset();
    if (arrival.work)
        TRY(buildOn(context, *arrival.to.newQuest, *arrival.work, arrival.isOwn));
    TRY(checkRecipient(context, arrival.to));
    Handoff &handoff = arrival.handoff;
    handoff.kind = HandoffKind::Imported;
    handoff.created = context.now();
    handoff.project = arrival.to.newQuest
                          ? arrival.to.newQuest->quest.project
                          : TRY(context.store.get<Quest>(arrival.to.target)).project;
    const Repository project(TRY(context.store.get<Project>(handoff.project)).path);
    const QString remark =
        remarkOn(arrival, project.text({"rev-parse", "--show-prefix"}).value_or(QString()));
    const Redacted markdown =
        TRY(Redactor::of(context.home))
            .redact(withoutControls((arrival.markdown + remark).toStdString()));
    const auto alongside = [&](const Handoff &saved) -> Result<> {
        if (!arrival.crossing)
            return {};
        arrival.crossing->id = saved.id;
        return context.store.save(*arrival.crossing);
    };
    Result<> taken = postHandoff(context, arrival.to, handoff, markdown, alongside);
    if (taken)
        taken = settle(context, arrival, true);
    if (taken)
        return markArrived(context, arrival);
    if (taken.error().kind != Error::Kind::Unsettled && undo(context, arrival))
        return std::unexpected(taken.error());
    return fail(taken.error().message, Error::Kind::Unsettled);
}

Result<Handoff> finishArrival(const Context &context, const Arrival &arrival)
{
    // The user may have seen the quest by now, so it stays whatever goes wrong.
    if (TRY(context.store.find<Quest>(arrival.handoff.target)))
        TRY(settle(context, arrival, false));
    return markArrived(context, arrival);
}

Result<Project> matchProject(const Context &context, const RepositoryMark &mark)
{
    QMap<int, QList<Project>> ranked;
    for (const Project &project : TRY(context.store.all<Project>())) {
        const Repository repository(project.path);
        const int alike = mark.isEmpty() ? 0 : likeness(repository, mark);
        if (alike == 0)
            continue;
        const bool isSamePart =
            repository.text({"rev-parse", "--show-prefix"}).value_or(QString()) == mark.subfolder;
        ranked[(isSamePart ? 8 : 0) + (2 * alike) + (project.name == mark.name ? 1 : 0)] << project;
    }
    if (ranked.isEmpty())
        return fail(Tr::tr("No project is the repository of “%1”. Choose one, or have it cloned.")
                        .arg(mark.name),
                    Error::Kind::NotFound);
    if (ranked.last().size() == 1)
        return ranked.last().first();
    QStringList folders;
    for (const Project &project : std::as_const(ranked.last()))
        folders << project.path;
    return fail(Tr::tr("Several projects are the repository of “%1”: %2. Choose one.")
                    .arg(mark.name, folders.join(", ")),
                Error::Kind::NotFound);
}

} // namespace sq
