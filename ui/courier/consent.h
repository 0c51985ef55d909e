#pragma once

#include "common/backend.h"

namespace sq {

/// Asks the user, once for each seat and server, before a conversation of the quest's machine first
/// goes to it. Then calls `proceed`, with `offline` set if they would rather use the built-in
/// writer. Cancelling calls nothing.
void withConsent(Backend &backend, qint64 quest, QWidget *parent,
                 const std::function<void(bool offline)> &proceed);

} // namespace sq
