#pragma once

#include "store/messagerecords.h"

namespace sq {

enum class DeliveryEvent {
    Post,
    Hold, ///< The agent is not ready, for the reason that comes with the event.
    Paste,
    Enter, ///< Enter was pressed, or the paste has gone from the input some other way.
    Confirm,
    Assume,   ///< Enter was pressed, and no confirmation can follow.
    Stop,     ///< The agent does not run.
    Launch,   ///< It goes into a launch prompt.
    Defer,    ///< A launch cannot carry it, so it is typed afterwards.
    TakeBack, ///< The launch that carried it was undone.
    Resend,   ///< Only the user asks for this.
    Withdraw,
};

/// The state after the event, or nothing if the event does not apply in this state.
std::optional<Delivery> next(Delivery state, DeliveryEvent event);

/// Whether it has yet to move by itself, so that the watcher must stay.
bool isUnderWay(Delivery state);

} // namespace sq
