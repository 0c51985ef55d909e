#pragma once

#include "delivery/machine.h"
#include "store/context.h"

namespace sq {

/// The one way in which a message's state changes. Returns whether the event applied to the state
/// that it has now, which another process may have changed since `message` was read.
Result<bool> advance(const Context &context, const Message &message, DeliveryEvent event,
                     Hold hold = Hold::None);
/// The same for each message in the quest's outbox.
Result<> advanceAll(const Context &context, qint64 quest, DeliveryEvent event,
                    Hold hold = Hold::None);

/// Puts the user's own words into the quest's outbox, in a form that no agent takes for a command.
Result<Message> postText(const Context &context, qint64 quest, const QString &text);
/// Fails for one that is confirmed or withdrawn, and says which.
Result<> checkIsWaiting(const Message &message);
/// Whether a prompt that the agent has got is this message.
bool confirms(const QString &prompt, const Message &message);
Result<> confirmBy(const Context &context, qint64 quest, const QString &prompt);

/// A stored handoff has a line at the top of its target's description.
Result<> dropReference(const Context &context, const Handoff &handoff);
QString withoutReferences(QString description);

} // namespace sq
