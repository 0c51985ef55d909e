#pragma once

#include "desk/desk.h"

namespace sq {

/// The handoffs that this machine takes from one machine to another, of which it may be one. It
/// alone talks to both: a host never calls. Each is stored before it is first offered, every step
/// can be repeated, and its target takes in a token only once.
class Dispatches
{
public:
    /// Both are this machine's.
    Dispatches(Desk desk, const Context &context) : m_desk(std::move(desk)), m_context(context) {}

    /// Says why the target's machine would refuse, if that can be reached.
    Result<> check(const HandoffRequest &request) const;
    /// Takes it as far as it can go now. A failure leaves nothing, on any machine.
    Result<Handoff> send(const HandoffRequest &request, const HandoffDraft &draft, int wait,
                         const Progress &progress) const;

    /// The one that a source's record stands for, while this machine is taking it.
    Result<std::optional<Dispatch>> find(qint64 handoff) const;
    /// Offers it again, or has its target's machine send it again.
    Result<Handoff> resend(const Dispatch &dispatch, bool now, int wait) const;
    Result<Handoff> withdraw(const Dispatch &dispatch) const;
    /// Gives up those that are for a host, without asking it.
    Result<> abandon(qint64 host) const;

    /// Takes each as far as it can go now. One that has arrived is asked about only if it
    /// `mayHaveMoved`. Returns whether one failed for a reason that may pass without news of it.
    Result<bool> advanceAll(const std::function<bool(const Dispatch &)> &mayHaveMoved = {}) const;
    /// The same whenever something changes, until none is due.
    Result<> run() const;

private:
    Result<Parcel> parcelFor(const HandoffRequest &request) const;
    Result<std::optional<QStringList>> prospectOf(qint64 host, const Parcel &parcel) const;
    Result<> load(Parcel &parcel, const HandoffRequest &request) const;
    Result<QString> nameOf(qint64 host) const;

    Desk m_desk;
    const Context &m_context;
};

} // namespace sq
