#include "delivery/machine.h"

namespace sq {

std::optional<Delivery> next(Delivery state, DeliveryEvent event)
{
    using enum Delivery;
    const auto from = [state](std::initializer_list<Delivery> states, Delivery to) {
        return std::ranges::count(states, state) > 0 ? std::optional(to) : std::nullopt;
    };
    switch (event) {
    case DeliveryEvent::Post:
        return from({None}, Held);
    case DeliveryEvent::Hold:
        return from({Held}, Held);
    case DeliveryEvent::Paste:
        return from({Held}, Pasted);
    case DeliveryEvent::Enter:
        return from({Pasted}, Typed);
    case DeliveryEvent::Confirm:
        return from({Pasted, Typed, Launched, Offered}, Confirmed);
    case DeliveryEvent::Assume:
        return from({Pasted}, Entered);
    case DeliveryEvent::Stop:
        // Not from Typed: that may have arrived, and is never repeated unasked.
        return from({Held, Pasted, Launched, Offered}, Stored);
    case DeliveryEvent::Launch:
        return state == Stored ? Offered : from({None, Held}, Launched);
    case DeliveryEvent::Defer:
        return from({None, Held, Stored}, Held);
    case DeliveryEvent::TakeBack:
        // An agent can confirm its launch prompt in the moment before it is ended.
        return state == Offered ? Stored : from({Launched, Confirmed}, Held);
    case DeliveryEvent::Resend:
        return from({Pasted, Typed, Launched}, Held);
    case DeliveryEvent::Withdraw:
        return from({Held, Stored, Offered, Launched, Pasted, Typed}, None);
    }
    return std::nullopt;
}

bool isUnderWay(Delivery state)
{
    return !isDelivered(state) && next(state, DeliveryEvent::Stop);
}

} // namespace sq
