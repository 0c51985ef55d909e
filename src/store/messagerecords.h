#pragma once

#include "base/names.h"
#include "base/result.h"

namespace sq {

/// How far a message has come. delivery/machine.cpp says what leads from one to another.
enum class Delivery {
    None,
    Held,     ///< It waits for a running agent.
    Stored,   ///< It waits for the quest's next launch.
    Offered,  ///< It was stored, and is in a launch prompt.
    Launched, ///< It was held, and is in a launch prompt.
    Pasted,   ///< It is in the agent's input, and lacks its Enter.
    Typed,
    Confirmed, ///< The agent's hook or transcript shows it.
    Entered,   ///< It is typed to an agent that has no way to confirm it.
};

/// Between machines.
template <>
inline QStringList namesOf<Delivery>()
{
    return {"none",   "held",  "stored",    "offered", "launched",
            "pasted", "typed", "confirmed", "entered"};
}

/// A state as it is stored: one of the released names, which the JSON has too, and a step.
struct DeliveryName
{
    Delivery state;
    const char *name;
    const char *step = nullptr;
};

inline constexpr DeliveryName deliveryNames[] = {{Delivery::None, "none"},
                                                 {Delivery::Held, "held"},
                                                 {Delivery::Stored, "stored"},
                                                 {Delivery::Offered, "stored", "launched"},
                                                 {Delivery::Launched, "typed", "launched"},
                                                 {Delivery::Pasted, "typed", "pasted"},
                                                 {Delivery::Typed, "typed"},
                                                 {Delivery::Confirmed, "confirmed"},
                                                 {Delivery::Entered, "confirmed", "entered"}};

inline DeliveryName storedNameOf(Delivery state)
{
    return *std::ranges::find(deliveryNames, state, &DeliveryName::state);
}

inline bool hasArrived(Delivery state)
{
    return state == Delivery::Confirmed || state == Delivery::Entered;
}

inline bool isDelivered(Delivery state)
{
    return state == Delivery::Stored || state == Delivery::Offered || hasArrived(state);
}

/// Sent to a terminal or a launch, and neither delivered nor held.
inline bool isUnconfirmed(Delivery state)
{
    return state == Delivery::Launched || state == Delivery::Pasted || state == Delivery::Typed;
}

/// Why an agent cannot be typed to. Away is for a handoff that has yet to reach its machine.
enum class Hold { None, Starting, Busy, Asking, Draft, Interrupted, Unknown, Away };
template <>
inline QStringList namesOf<Hold>()
{
    return {"none", "starting", "busy", "asking", "draft", "interrupted", "unknown", "away"};
}

/// What Sidequest puts to an agent: the line that points at a handoff, or the user's own text.
struct Message
{
    qint64 id = 0; ///< That of its handoff, unless it is a text.
    bool isText = false;
    qint64 target = 0;
    QString text;
    QString file; ///< The handoff's.
    qint64 created = 0;
    Delivery delivery = Delivery::None;
    Hold hold = Hold::None;
    qint64 heldSince = 0; ///< For the present reason.

    static constexpr const char *table = "messages";
    void columns(auto &&column)
    {
        column("is_text", isText);
        column("target", target);
        column("text", text);
        column("file", file);
        column("created", created);
        column("held_since", heldSince);
    }
};

} // namespace sq
