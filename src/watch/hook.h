#pragma once

#include "store/context.h"

#include <QJsonObject>

namespace sq {

/// Takes in one event from Claude Code and returns the reply, which is empty if there is none.
/// `quest` is 0 for an agent that Sidequest did not start. Quick, and never fails: a database
/// that is locked or gone costs only what this event would have told.
QJsonObject answerHook(const Installation &installation, qint64 quest, const QJsonObject &event);

/// The start-up hook in the user's own Claude Code settings, which primes sessions started outside.
Result<bool> hasOutsideHook(const Context &context);
Result<> setOutsideHook(const Context &context, bool wanted);

} // namespace sq
