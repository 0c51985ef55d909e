#include "handoff/departure.h"

#include "handoff/completion.h"
#include "handoff/posting.h"
#include "quest/basis.h"
#include "session/attention.h"

namespace sq {
namespace {

Result<> saveFirst(const Context &context, const Departure &departure, Crossing &crossing)
{
    const HandoffDraft &draft = departure.draft;
    Handoff handoff = draft.composition.toHandoff(HandoffKind::Sent, context.now());
    handoff.completesSource = departure.completesSource;
    const Result<> saved = context.store.transaction([&]() -> Result<> {
        TRY(saveDocument(context, handoff, draft.markdown));
        crossing.id = handoff.id;
        return context.store.save(crossing);
    });
    if (!saved) {
        std::ignore = discardDocument(context, handoff);
        return saved;
    }
    // Its machine may hear of it only after the session has gone on.
    if (const std::optional<Session> now = TRY(context.store.find<Session>(handoff.session));
        now && now->turns <= handoff.turns)
        leaveNoteOf(context, draft, handoff);
    return {};
}

Result<> tellSource(const Context &context, qint64 source, const Crossing &crossing, bool hasWaited)
{
    if (crossing.leg == Leg::Refused) {
        const QString text = Tr::tr("%1 did not take the handoff.").arg(crossing.machine);
        TRY(postNotice(context, source, text));
        return context.log(source, LogKind::Problem, text + ' ' + crossing.problem);
    }
    if (crossing.leg == Leg::Waiting)
        return context.log(source, LogKind::Info,
                           Tr::tr("The handoff waits for %1.").arg(crossing.machine));
    if (crossing.leg == Leg::Arrived && !crossing.problem.isEmpty())
        return context.log(source, LogKind::Problem,
                           Tr::tr("The handoff has arrived on %1.").arg(crossing.machine) + ' '
                               + crossing.problem);
    if (crossing.leg == Leg::Arrived && hasWaited)
        return context.log(source, LogKind::Info,
                           Tr::tr("The handoff has arrived on %1.").arg(crossing.machine));
    return {};
}

Result<QStringList> secretsIn(const Context &context, const Repository &top, const PackedWork &work)
{
    const Redactor fresh = TRY(Redactor::of(context.home));
    const QMap<QString, QByteArray> added = TRY(addedTextOf(top, work));
    QStringList found;
    for (const auto &[path, text] : added.asKeyValueRange()) {
        TRY(context.cancel.check());
        Redactor redactor = fresh;
        redactor.redact(std::string_view(text.constData(), text.size()));
        const QString names = redactor.removedNames().mid(0, 3).join(", ");
        if (redactor.removed() > 0)
            found << (path.isEmpty() ? Tr::tr("a commit's message") : oneLine(path))
                         + (names.isEmpty() ? QString() : " (" + oneLine(names) + ')');
    }
    return found;
}

} // namespace

Result<Handoff> recordDeparture(const Context &context, const Departure &departure)
{
    const Store &store = context.store;
    const qint64 source = departure.draft.composition.quest.id;
    Crossing crossing = departure.crossing;
    const platform::FileLock lock = TRY(lockToken(context.home, crossing.token, "leaving", 10'000));
    const std::optional<Crossing> before = TRY(store.crossingOf(crossing.token, true));
    if (before) {
        crossing.id = before->id;
        TRY(store.save(crossing));
    } else {
        TRY(store.get<Quest>(source));
        TRY(saveFirst(context, departure, crossing));
    }
    if (crossing.stage == Delivery::None)
        TRY(store.update(Handoff{.id = crossing.id}, &Handoff::completesSource));
    TRY(store.get<Quest>(source));
    if (!before || before->leg != crossing.leg)
        TRY(tellSource(context, source, crossing, before.has_value()));
    TRY(completeIfDelivered(context, source));
    return store.withCrossing(TRY(store.get<Handoff>(crossing.id)));
}

Result<SourceWork> sourceWorkOf(const Context &context, qint64 id)
{
    const Quest quest = TRY(context.store.get<Quest>(id));
    const Project project = TRY(context.store.get<Project>(quest.project));
    const Result<Repository> top = topOf(context, quest);
    SourceWork work{markOf(Repository(top ? quest.directory : project.path), project.name)};
    if (!top)
        return work;
    const GitState state = TRY(top->state());
    work.canTravel = !state.commit.isEmpty();
    work.hasUnpushed = state.unpushed > 0;
    work.hasUncommitted = !state.uncommitted.isEmpty();
    return work;
}

Result<StowedWork> stowWorkOf(const Context &context, qint64 id,
                              const std::optional<QStringList> &known, bool findsSecrets)
{
    const Quest quest = TRY(context.store.get<Quest>(id));
    const Basis basis = TRY(basisOf(context, quest));
    PackedWork work = TRY(packWork(basis.top, known));
    work.repository =
        markOf(Repository(quest.directory), TRY(context.store.get<Project>(quest.project)).name);
    work.base = quest.ownsWorktree ? basis.base : TRY(basis.top.currentBranch());
    if (quest.ownsWorktree)
        work.fork = basis.fork;
    const QStringList secrets =
        findsSecrets ? TRY(secretsIn(context, basis.top, work)) : QStringList();
    const Stowed stowed = TRY(stow(context.home, {.work = work}));
    return StowedWork{stowed, secrets};
}

} // namespace sq
