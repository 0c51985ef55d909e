#include "desk/dispatches.h"

#include "desk/journey.h"
#include "desk/wired.h"
#include "session/locks.h"

#include <QScopeGuard>
#include <QSysInfo>

namespace sq {
namespace {

constexpr int lockMilliseconds = 20'000;

} // namespace

Result<QString> Dispatches::nameOf(qint64 host) const
{
    return host == 0 ? QSysInfo::machineHostName() : TRY(m_context.store.get<Host>(host)).name;
}

Result<Parcel> Dispatches::parcelFor(const HandoffRequest &request) const
{
    Parcel parcel{.target = request.target,
                  .newQuest = request.newQuest,
                  .fields = request.fields,
                  .takesDefaults = request.takesDefaults,
                  .cloneInto = request.cloneInto,
                  .isOwn = hostOf(request.source) == 0};
    parcel.origin = {.token = newToken(), .number = numberOf(request.source)};
    parcel.origin.machine = TRY(nameOf(hostOf(request.source)));
    if (!parcel.newQuest)
        return parcel;
    parcel.hasWork = std::exchange(parcel.newQuest->carryFrom, 0) != 0;
    const SourceWork work = TRY(m_desk.sourceWorkOf(request.source));
    if (parcel.hasWork && !work.canTravel)
        return fail(Tr::tr(
            "The quest has no work to take along: its folder is not a git repository with a commit."));
    parcel.repository = work.repository;
    return parcel;
}

Result<std::optional<QStringList>> Dispatches::prospectOf(qint64 host, const Parcel &parcel) const
{
    const Result<std::optional<QStringList>> known = m_desk.on(host).prospectOf(parcel);
    return failedAs(known, Error::Kind::Unseen) ? std::optional<QStringList>() : known;
}

Result<> Dispatches::check(const HandoffRequest &request) const
{
    return withoutValue(prospectOf(request.targetHost(), TRY(parcelFor(request))));
}

/// Its cargo waits on this machine, so that it needs only one host at a time.
Result<> Dispatches::load(Parcel &parcel, const HandoffRequest &request) const
{
    const std::optional<QStringList> known = TRY(prospectOf(request.targetHost(), parcel));
    if (!parcel.newQuest)
        return {};
    Cargo attached;
    TRY(attached.attach(attachedHere(*parcel.newQuest) + request.fields.attachments));
    parcel.newQuest->brief.attachments.clear();
    parcel.fields.attachments.clear();
    parcel.files = TRY(stow(m_context.home, attached));
    if (!parcel.hasWork)
        return {};
    const Stowed work = TRY(m_desk.stowWorkOf(request.source, known, false)).stowed;
    TRY(m_desk.on(hostOf(request.source)).fetchCargo(work));
    parcel.work = work;
    return {};
}

Result<Handoff> Dispatches::send(const HandoffRequest &request, const HandoffDraft &draft, int wait,
                                 const Progress &progress) const
{
    Parcel parcel = TRY(parcelFor(request));
    auto unload = qScopeGuard([&] {
        for (const Stowed &stowed : {parcel.work, parcel.files})
            dropCargo(m_context.home, stowed.token);
    });
    TRY(load(parcel, request));
    const Handoff written = draft.composition.toHandoff(HandoffKind::Sent, 0);
    parcel.handoff = {.sourceTitle = written.sourceTitle,
                      .title = written.title,
                      .writer = written.writer,
                      .carry = written.carry};
    parcel.markdown = draft.markdown;
    Departure departure{
        draft,
        request.completesSource,
        {.token = parcel.origin.token, .isOutgoing = true, .number = numberOf(request.target)}};
    departure.crossing.machine = TRY(nameOf(request.targetHost()));
    if (parcel.newQuest) {
        parcel.fields.title.reset();
        departure.crossing.title = parcel.newQuest->quest.title = draft.questTitle;
    } else {
        departure.crossing.title = m_desk.quest(request.target).value_or(QuestView()).quest.title;
    }
    TRY(m_context.cancel.check());

    progress.onStage(Stage::Writing);
    const Dispatch dispatch{.token = parcel.origin.token,
                            .source = request.source,
                            .host = request.targetHost(),
                            .target = request.target};
    Journey journey = TRY(Journey::begin(m_desk, m_context, dispatch, parcel, departure));
    unload.dismiss();
    ensureWatcher(m_context); // It goes on, should this process be killed.
    progress.onStage(Stage::Delivering);
    if (const Result<> offered = journey.advance(0); journey.hasLeftNothing()) {
        TRY(journey.end());
        return std::unexpected(offered.error());
    }
    // Whatever fails from here is tried again.
    std::ignore = journey.tellSource();
    if (wait > 0 && journey.crossing().leg == Leg::Arrived && journey.advance(wait))
        std::ignore = journey.tellSource();
    return journey.handoff();
}

Result<std::optional<Dispatch>> Dispatches::find(qint64 handoff) const
{
    for (const Dispatch &dispatch : TRY(m_context.store.all<Dispatch>())) {
        if (handoff != 0 && dispatch.handoff == handoff)
            return dispatch;
    }
    return std::nullopt;
}

Result<Handoff> Dispatches::resend(const Dispatch &dispatch, bool now, int wait) const
{
    Journey journey = TRY(Journey::resume(m_desk, m_context, dispatch, lockMilliseconds));
    const Result<> sent = journey.resend(now, wait);
    std::ignore = journey.tellSource();
    ensureWatcher(m_context);
    TRY(sent);
    return journey.handoff();
}

Result<Handoff> Dispatches::withdraw(const Dispatch &dispatch) const
{
    Journey journey = TRY(Journey::resume(m_desk, m_context, dispatch, lockMilliseconds));
    const Result<> withdrawn = journey.withdraw();
    std::ignore = journey.tellSource();
    TRY(withdrawn);
    return journey.handoff();
}

Result<> Dispatches::abandon(qint64 host) const
{
    for (const Dispatch &dispatch : TRY(m_context.store.all<Dispatch>())) {
        // Once refused, only its source's record could have it sent again.
        const bool isStranded = hostOf(dispatch.source) == host && dispatch.leg == Leg::Refused;
        if (dispatch.host != host && !isStranded)
            continue;
        Result<Journey> journey = Journey::resume(m_desk, m_context, dispatch, lockMilliseconds);
        if (failedAs(journey, Error::Kind::NotFound))
            continue;
        if (!journey)
            return std::unexpected(journey.error());
        TRY(isStranded ? journey->end() : journey->abandon());
        if (!isStranded)
            std::ignore = journey->tellSource();
    }
    return {};
}

Result<bool> Dispatches::advanceAll(const std::function<bool(const Dispatch &)> &mayHaveMoved) const
{
    bool needsRetry = false;
    for (const Dispatch &dispatch : TRY(m_context.store.all<Dispatch>())) {
        TRY(m_context.cancel.check());
        if (dispatch.leg == Leg::Arrived && dispatch.isTold
            && !(mayHaveMoved && mayHaveMoved(dispatch)))
            continue;
        Result<Journey> journey = Journey::resume(m_desk, m_context, dispatch, 0);
        if (!journey) {
            needsRetry = true;
            continue;
        }
        for (const Result<> &step : {journey->advance(0), journey->tellSource()})
            needsRetry = needsRetry || (!step && step.error().kind != Error::Kind::Unseen);
    }
    return needsRetry;
}

Result<> Dispatches::run() const
{
    using namespace std::chrono_literals;
    QHash<qint64, qint64> askedAt;
    const auto mayHaveMoved = [&](const Dispatch &dispatch) {
        const qint64 now = m_desk.on(dispatch.host).changesThere();
        return dispatch.host == 0 || std::exchange(askedAt[dispatch.id], now + 1) != now + 1;
    };
    for (;;) {
        const qint64 seen = TRY(m_desk.version());
        const bool needsRetry = TRY(advanceAll(mayHaveMoved));
        const QDeadlineTimer retry =
            needsRetry ? QDeadlineTimer(2s) : QDeadlineTimer(QDeadlineTimer::Forever);
        if (needsRetry)
            askedAt.clear();
        if (!TRY(m_context.store.hasDueDispatch()))
            return {};
        while (TRY(m_desk.version()) == seen && !retry.hasExpired())
            TRY(m_context.cancel.sleep(300, 100));
        TRY(m_desk.dropRemovedHosts());
    }
}

} // namespace sq
