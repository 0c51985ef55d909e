#include "desk/journey.h"

#include "base/logging.h"
#include "base/text.h"
#include "desk/wired.h"
#include "remote/protocol.h"

#include <QJsonDocument>

namespace sq {
namespace {

QString textOf(const QJsonValue &json)
{
    return QString::fromUtf8(protocol::compact(json.toObject()));
}

QJsonObject jsonIn(const QString &text)
{
    return QJsonDocument::fromJson(text.toUtf8()).object();
}

/// Whether another try may work, with nothing changed.
bool mayPass(const Error &error)
{
    using enum Error::Kind;
    return QList{Unseen, Busy, Cancelled, Unsettled}.contains(error.kind);
}

} // namespace

Result<Journey> Journey::begin(const Desk &desk, const Context &context, const Dispatch &dispatch,
                               Parcel parcel, Departure departure)
{
    Journey journey(desk, context, TRY(lockToken(context.home, dispatch.token, "driving", 0)));
    journey.m_dispatch = dispatch;
    journey.m_parcel = std::move(parcel);
    journey.m_departure = std::move(departure);
    Wire wire = journey.wireTo(dispatch.host);
    journey.m_dispatch.parcel = textOf(wire.write(journey.m_parcel));
    TRY(wire.check());
    TRY(journey.save());
    return journey;
}

Result<Journey> Journey::resume(const Desk &desk, const Context &context, const Dispatch &dispatch,
                                int milliseconds)
{
    Journey journey(desk, context,
                    TRY(lockToken(context.home, dispatch.token, "driving", milliseconds)));
    const std::optional<Dispatch> now = TRY(context.store.find<Dispatch>(dispatch.id));
    if (!now)
        return fail(Tr::tr("The handoff is no longer on its way."), Error::Kind::NotFound);
    journey.m_dispatch = *now;
    journey.m_parcel = TRY(journey.wireTo(now->host).take<Parcel>(jsonIn(now->parcel)));
    journey.m_departure =
        TRY(journey.wireTo(hostOf(now->source)).take<Departure>(jsonIn(now->departure)));
    return journey;
}

Wire Journey::wireTo(qint64 host) const
{
    return Wire(m_context.home, host, m_context.store.get<Host>(host).value_or(Host()).name);
}

Handoff Journey::handoff() const
{
    Handoff handoff = m_record.value_or(
        m_departure.draft.composition.toHandoff(HandoffKind::Sent, m_context.now()));
    handoff.id = m_dispatch.handoff;
    handoff.target = m_dispatch.target;
    handoff.crossing = crossing();
    handoff.delivery = crossing().stage;
    handoff.hold = crossing().heldFor;
    return handoff;
}

Result<> Journey::save()
{
    m_dispatch.leg = crossing().leg;
    m_dispatch.departure = textOf(wireTo(hostOf(m_dispatch.source)).write(m_departure));
    return m_context.store.save(m_dispatch);
}

Result<> Journey::note(const Crossing &crossing)
{
    if (std::exchange(m_departure.crossing, crossing) == crossing)
        return {};
    m_dispatch.isTold = false;
    return save();
}

/// Nothing is there if the user has deleted it since.
Result<> Journey::noteArrival(const std::optional<Handoff> &there)
{
    Crossing now = crossing();
    now.leg = Leg::Arrived;
    now.problem = there ? elide(there->crossing.value_or(Crossing()).problem, 1000) : QString();
    now.stage = there ? there->delivery : Delivery::None;
    now.heldFor = there ? there->hold : Hold::None;
    if (there && m_dispatch.target == 0) {
        m_dispatch.target = there->target;
        now.number = numberOf(there->target);
    }
    return note(now);
}

Result<std::optional<Handoff>> Journey::lookThere(int wait) const
{
    return m_dispatch.isOffered ? target().arrivalOf(m_dispatch.token, wait)
                                : std::optional<Handoff>();
}

Result<Handoff> Journey::offer()
{
    for (const Dispatch &other : TRY(m_context.store.all<Dispatch>())) {
        if (other.id < m_dispatch.id && other.leg == Leg::Waiting && other.target != 0
            && other.target == m_dispatch.target)
            return fail(Tr::tr("An earlier handoff to that quest goes first."),
                        Error::Kind::Unseen);
    }
    // With that there, receiving only finishes what is left to do.
    if (!TRY(lookThere(0))) {
        TRY(target().sendCargo(m_parcel.work));
        TRY(target().sendCargo(m_parcel.files));
    }
    if (!m_dispatch.isOffered) {
        // One that was never offered can be withdrawn while its host is down.
        TRY(target().arrivalOf(m_dispatch.token, 0));
        m_dispatch.isOffered = true;
        TRY(save());
    }
    const Result<Handoff> taken = target().receive(m_parcel);
    if (taken || mayPass(taken.error()))
        return taken;
    if (TRY(lookThere(0))) // It is stored there, and could not be finished.
        return taken;
    m_dispatch.isOffered = false;
    TRY(save());
    for (const Stowed &stowed : {m_parcel.work, m_parcel.files}) {
        if (m_dispatch.host != 0 && !stowed.token.isEmpty())
            std::ignore = target().dropCargo(stowed.token);
    }
    return taken;
}

Result<> Journey::advance(int wait)
{
    if (crossing().leg == Leg::Arrived && crossing().stage != Delivery::None
        && !isDelivered(crossing().stage))
        return noteArrival(TRY(lookThere(wait)));
    if (crossing().leg != Leg::Waiting)
        return {};
    const Result<Handoff> taken = offer();
    if (taken)
        return noteArrival(*taken);
    Crossing now = crossing();
    if (taken.error().kind != Error::Kind::Cancelled)
        now.problem = elide(taken.error().message, 1000);
    if (!mayPass(taken.error()))
        now.leg = Leg::Refused;
    TRY(note(now));
    return std::unexpected(taken.error());
}

Result<> Journey::tellSource()
{
    bool hasSource = true;
    if (!m_dispatch.isTold) {
        const Result<Handoff> record =
            m_desk.on(hostOf(m_dispatch.source)).recordDeparture(m_departure);
        if (!record && record.error().kind != Error::Kind::NotFound)
            return std::unexpected(record.error());
        if (record) {
            m_record = *record;
            m_dispatch.handoff = record->id;
        } else { // Its quest or its host has been removed.
            qCWarning(lcHandoff).noquote() << record.error().message;
            hasSource = false;
        }
        m_dispatch.isTold = true;
        TRY(m_context.store.update(m_dispatch, &Dispatch::handoff, &Dispatch::isTold));
    }
    const bool isOver = crossing().stage == Delivery::None || isDelivered(crossing().stage)
                        || (crossing().leg == Leg::Refused && !hasSource);
    return isOver ? end() : Result<>();
}

Result<> Journey::resend(bool now, int wait)
{
    if (crossing().leg == Leg::Refused) {
        Crossing again = crossing();
        again.leg = Leg::Waiting;
        TRY(note(again));
    } else if (crossing().leg == Leg::Arrived) {
        if (const std::optional<Handoff> there = TRY(lookThere(0)))
            TRY(target().resend({.id = there->id}, now, wait));
    } else if (m_dispatch.host != 0) {
        TRY(m_desk.testHost(m_dispatch.host));
    }
    return advance(0);
}

Result<> Journey::withdraw()
{
    const auto hasArrived = [this] {
        return fail(Tr::tr("The handoff has arrived on %1 already.").arg(crossing().machine));
    };
    if (crossing().leg == Leg::Arrived)
        return hasArrived();
    const Result<std::optional<Handoff>> there = lookThere(0);
    if (!there)
        return fail(Tr::tr("The handoff may have arrived already.") + ' ' + there.error().message,
                    there.error().kind);
    if (!*there)
        return abandon();
    // One that is stored there, and was never finished, completes nothing.
    if (crossing().leg == Leg::Refused)
        TRY(noteArrival(std::nullopt));
    return hasArrived();
}

Result<> Journey::abandon()
{
    Crossing now = crossing();
    if (now.leg != Leg::Arrived)
        now.leg = Leg::Withdrawn;
    if (!isDelivered(now.stage))
        now.stage = Delivery::None;
    now.heldFor = Hold::None;
    now.problem.clear();
    return note(now);
}

Result<> Journey::end()
{
    TRY(m_context.store.remove<Dispatch>(m_dispatch.id));
    for (const Stowed &stowed : {m_parcel.work, m_parcel.files})
        dropCargo(m_context.home, stowed.token);
    return {};
}

} // namespace sq
