#include "handoff/parcel.h"

#include "base/text.h"
#include "delivery/typing.h"
#include "handoff/arrival.h"
#include "quest/fields.h"
#include "quest/projectsettings.h"
#include "store/projects.h"

#include <QDir>
#include <QTemporaryDir>

namespace sq {
namespace {

constexpr int lockMilliseconds = 10'000;

/// 0 if it is yet to be cloned.
Result<qint64> projectFor(const Context &context, const Parcel &parcel)
{
    if (parcel.fields.project)
        return TRY(findProject(context, *parcel.fields.project)).id;
    if (parcel.newQuest->quest.project != 0)
        return parcel.newQuest->quest.project;
    if (parcel.cloneInto.isEmpty())
        return TRY(matchProject(context, parcel.repository)).id;
    return 0;
}

QString cloneFolderOf(const Parcel &parcel)
{
    return resolvedPath(QDir::home().filePath(withoutTilde(parcel.cloneInto)));
}

Result<qint64> cloneFor(const Context &context, const Parcel &parcel, const Cargo &cargo)
{
    const QString folder = cloneFolderOf(parcel);
    // An earlier try may have come this far.
    if (!QFileInfo::exists(folder + "/.git")
        || likeness(Repository(folder), parcel.repository) == 0)
        TRY(cloneRepository(folder, parcel.repository, cargo.work, parcel.isOwn,
                            context.usersEnvironment()));
    const QString part = resolvedPath(folder + '/' + parcel.repository.subfolder);
    return TRY(addProject(context,
                          isInside(part, folder) && QFileInfo(part).isDir() ? part : folder))
        .id;
}

Result<QuestDraft> draftIn(const Context &context, const Parcel &parcel, qint64 project)
{
    // Only what a user chooses: the rest would claim a branch or a folder of this machine.
    const Quest &given = parcel.newQuest->quest;
    QuestDraft draft{{.project = project,
                      .title = given.title,
                      .state = given.state,
                      .type = given.type,
                      .agent = given.agent,
                      .account = given.account,
                      .model = given.model,
                      .effort = given.effort,
                      .supervisor = given.supervisor,
                      .base = given.base,
                      .pullRequest = given.pullRequest,
                      .wantedBranch = given.wantedBranch,
                      .budget = given.budget},
                     parcel.newQuest->brief};
    if (parcel.takesDefaults)
        draft.quest =
            withDefaults(draft.quest, TRY(context.store.findOrNew<ProjectSettings>(project)));
    if (parcel.takesDefaults && (parcel.hasWork || parcel.fields.type == QuestType::Checkout))
        draft.quest.base.clear();
    if (parcel.takesDefaults && parcel.hasWork)
        draft.quest.type = QuestType::Worktree;
    QuestFields fields = parcel.fields;
    fields.project.reset();
    draft = TRY(withFields(context, draft, fields));
    if (parcel.hasWork && draft.quest.type != QuestType::Worktree)
        return fail(Tr::tr("The work can go only into a new worktree."));
    return draft;
}

/// Its ids and its folder mean nothing here.
Result<QString> carryOf(const Context &context, const Parcel &parcel)
{
    Redactor redactor = TRY(Redactor::of(context.home));
    Carry carry = Carry::fromStored(parcel.handoff.carry.toUtf8());
    carry.forEachText(
        [&](QString &text) { text = redactor.redact(withoutControls(text.toStdString())); });
    carry.folder.clear();
    carry.rewrittenAfter = 0;
    return QString::fromUtf8(carry.toStored());
}

Result<Handoff> takeInFresh(const Context &context, const Parcel &parcel)
{
    if (parcel.markdown.size() > megabyte || parcel.handoff.carry.size() > megabyte)
        return fail(Tr::tr("The handoff is larger than 1 MB."));
    const Cargo cargo = TRY(unstow(context.home, parcel.work));
    const Crossing &origin = parcel.origin;
    Arrival arrival{.handoff = {.sourceTitle = oneLine(parcel.handoff.sourceTitle, 300),
                                .title = oneLine(parcel.handoff.title, 300),
                                .writer = oneLine(parcel.handoff.writer)},
                    .markdown = parcel.markdown,
                    .to = {parcel.target},
                    .work = cargo.work,
                    .isOwn = parcel.isOwn,
                    .crossing = Crossing{.token = origin.token,
                                         .machine = oneLine(origin.machine),
                                         .number = origin.number,
                                         .title = oneLine(parcel.handoff.sourceTitle, 300)}};
    arrival.handoff.carry = TRY(carryOf(context, parcel));
    const QTemporaryDir unloaded(context.home.path("cargo/files-XXXXXX"));
    if (parcel.newQuest) {
        const qint64 known = TRY(projectFor(context, parcel));
        const qint64 project = known != 0 ? known : TRY(cloneFor(context, parcel, cargo));
        arrival.to.newQuest = TRY(draftIn(context, parcel, project));
        arrival.to.newQuest->brief.attachments +=
            TRY(TRY(unstow(context.home, parcel.files)).unloadFiles(unloaded));
    }
    return takeIn(context, arrival);
}

Result<Handoff> takeInOnce(const Context &context, const Parcel &parcel)
{
    const std::optional<Crossing> known = TRY(context.store.crossingOf(parcel.origin.token, false));
    if (!known)
        return takeInFresh(context, parcel);
    const Handoff handoff =
        TRY(context.store.withCrossing(TRY(context.store.get<Handoff>(known->id))));
    if (known->leg == Leg::Arrived)
        return handoff;
    Arrival arrival{.handoff = handoff,
                    .to = {parcel.target, parcel.newQuest},
                    .isOwn = parcel.isOwn,
                    .crossing = known};
    arrival.work = unstow(context.home, parcel.work).value_or(Cargo()).work;
    if (parcel.newQuest && parcel.fields.active)
        arrival.to.newQuest->quest.state = QuestState::Active;
    return finishArrival(context, arrival);
}

} // namespace

Result<std::optional<QStringList>> prospectOf(const Context &context, const Parcel &parcel)
{
    if (!parcel.newQuest) {
        TRY(checkRecipient(context, {parcel.target}));
        return std::nullopt;
    }
    const qint64 project = TRY(projectFor(context, parcel));
    if (project == 0)
        return std::nullopt;
    const QuestDraft draft = TRY(draftIn(context, parcel, project));
    TRY(checkRecipient(context, {.newQuest = draft}));
    if (!parcel.hasWork)
        return std::nullopt;
    const Repository repository(TRY(context.store.get<Project>(project)).path);
    return TRY(knownAmong(repository, parcel.repository.landmarks));
}

Result<Handoff> receive(const Context &context, const Parcel &parcel)
{
    const platform::FileLock lock =
        TRY(lockToken(context.home, parcel.origin.token, "arriving", lockMilliseconds));
    Context steady = context;
    steady.cancel = {};
    steady.unattended = false;
    const Handoff handoff = TRY(takeInOnce(steady, parcel));
    for (const Stowed &stowed : {parcel.work, parcel.files})
        dropCargo(context.home, stowed.token);
    return handoff;
}

Result<std::optional<Handoff>> arrivalOf(const Context &context, const QString &token, int wait)
{
    // One that is being taken in may yet be taken back.
    TRY(lockToken(context.home, token, "arriving", lockMilliseconds));
    const std::optional<Crossing> known = TRY(context.store.crossingOf(token, false));
    if (!known)
        return std::nullopt;
    if (const Handoff handoff = TRY(context.store.get<Handoff>(known->id));
        wait > 0 && handoff.target != 0)
        TRY(awaitDelivery(context, handoff.message(), wait));
    return TRY(context.store.withCrossing(TRY(context.store.get<Handoff>(known->id))));
}

} // namespace sq
