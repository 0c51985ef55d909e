#pragma once

#include "store/context.h"

/// The start-up hook in the user's own settings of an agent.
namespace sq {

Result<bool> hasOutsideHook(const Context &context, const QString &agent);
Result<> setOutsideHook(const Context &context, const QString &agent, bool wanted);

/// Rewrites those that name this home in an earlier form, or a home that has gone. Returns the
/// names of their agents.
Result<QStringList> mendOutsideHooks(const Context &context);

} // namespace sq
