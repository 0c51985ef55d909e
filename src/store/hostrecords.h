#pragma once

#include "base/hostid.h"
#include "store/messagerecords.h"

namespace sq {

/// Another machine with sidequest-cli.
struct Host
{
    qint64 id = 0;
    QString name;
    QString destination; ///< As ssh takes it.
    QString program;     ///< The path of sidequest-cli there, or empty if it is on PATH.

    bool operator==(const Host &) const = default;

    static constexpr const char *table = "hosts";
    static QString missing() { return Tr::tr("Host %1 has been removed."); }
    void columns(auto &&column)
    {
        column("name", name);
        column("destination", destination);
        column("program", program);
    }
};

/// How far a handoff has come on its way to another machine.
enum class Leg { Waiting, Refused, Withdrawn, Arrived };
template <>
inline QStringList namesOf<Leg>()
{
    return {"waiting", "refused", "withdrawn", "arrived"};
}

/// What one end of a handoff knows of the other, on another machine. It has its handoff's id.
struct Crossing
{
    qint64 id = 0;
    QString token; ///< The same at both ends. A machine takes in each only once.
    bool isOutgoing = false;
    QString machine;
    qint64 number = 0; ///< The other quest's id there, once that is known.
    QString title;     ///< That quest's.
    /// At the target it is Waiting until its worktree is made and its agent started.
    Leg leg = Leg::Waiting;
    // For an outgoing one, as last heard.
    Delivery stage = Delivery::Held;
    Hold heldFor = Hold::Away;
    QString problem; ///< Why it waits or was refused, or what did not come with it.

    bool operator==(const Crossing &) const = default;

    static constexpr const char *table = "crossings";
    void columns(auto &&column)
    {
        column("token", token);
        column("outgoing", isOutgoing);
        column("machine", machine);
        column("number", number);
        column("title", title);
        column("leg", leg);
        column("stage", stage);
        column("held_for", heldFor);
        column("problem", problem);
    }
};

/// A handoff that this machine is taking from its source to its target, of which one or both are on
/// a host. It goes once it is delivered or withdrawn, and its source has been told.
struct Dispatch
{
    qint64 id = 0;
    QString token;
    qint64 source = 0;
    qint64 host = 0;    ///< The target's.
    qint64 target = 0;  ///< 0 for a new quest, until that is made.
    QString parcel;     ///< As JSON, like the next.
    QString departure;  ///< With what its source is to be told.
    qint64 handoff = 0; ///< The source's record of it, once there is one.
    Leg leg = Leg::Waiting;
    bool isOffered = false; ///< The target has been asked to take it, and so may have.
    bool isTold = false;

    static constexpr const char *table = "dispatches";
    void columns(auto &&column)
    {
        column("token", token);
        column("source", source);
        column("host", host);
        column("target", target);
        column("parcel", parcel);
        column("departure", departure);
        column("handoff", handoff);
        column("leg", leg);
        column("offered", isOffered);
        column("told", isTold);
    }
};

} // namespace sq
