#pragma once

#include "desk/desk.h"

namespace sq {

/// One dispatch, for the one process that may move it at present.
class Journey
{
public:
    /// Stores a new one.
    static Result<Journey> begin(const Desk &desk, const Context &context, const Dispatch &dispatch,
                                 Parcel parcel, Departure departure);
    /// Fails as Busy if another process keeps it for that long, and as NotFound if it has ended.
    static Result<Journey> resume(const Desk &desk, const Context &context,
                                  const Dispatch &dispatch, int milliseconds);

    const Crossing &crossing() const { return m_departure.crossing; }
    /// Whether it was refused, and its target's machine has none of it.
    bool hasLeftNothing() const { return crossing().leg == Leg::Refused && !m_dispatch.isOffered; }
    /// Its source's record, as far as there is one, with its target.
    Handoff handoff() const;

    /// Offers it to its target's machine, or asks that what has become of it. What goes wrong there
    /// is also noted in the crossing.
    Result<> advance(int wait);
    /// Lets its source's machine know, and ends the dispatch once nothing more will happen.
    Result<> tellSource();

    Result<> resend(bool now, int wait);
    Result<> withdraw();
    /// Stops following it, wherever it is.
    Result<> abandon();
    /// Removes the dispatch and its cargo.
    Result<> end();

private:
    Journey(Desk desk, const Context &context, platform::FileLock lock)
        : m_desk(std::move(desk)), m_context(context), m_lock(std::move(lock))
    {
    }

    Desk target() const { return m_desk.on(m_dispatch.host); }
    Wire wireTo(qint64 host) const;
    Result<std::optional<Handoff>> lookThere(int wait) const;
    Result<Handoff> offer();
    Result<> note(const Crossing &crossing);
    Result<> noteArrival(const std::optional<Handoff> &there);
    Result<> save();

    Desk m_desk;
    const Context &m_context;
    platform::FileLock m_lock;
    Dispatch m_dispatch;
    Parcel m_parcel;
    Departure m_departure;
    std::optional<Handoff> m_record;
};

} // namespace sq
