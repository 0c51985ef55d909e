#pragma once

#include "session/observation.h"

namespace sq {

/// The quest's glance, with the attention that follows from what is seen. Only reads.
Result<Glance> glanceAt(const Context &context, const Quest &quest, const Observation &seen);

/// Records that attention. If it is new, it leaves a notice for the desktop.
Result<> recordAttention(const Context &context, qint64 quest,
                         const Observation &seen = {.activity = Activity::Stopped});

/// The user has the quest in front of them. With `dismisses`, it also stops needing them for a
/// question, a limit or a failure.
Result<> markRead(const Context &context, qint64 quest, bool dismisses = false);

/// For the watcher to show on the desktop, unless the user looks at the quest first.
Result<> postNotice(const Context &context, qint64 quest, const QString &text);

} // namespace sq
