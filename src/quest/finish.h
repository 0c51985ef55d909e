#pragma once

#include "quest/workstatus.h"

/// What takes a quest's work into its base. A failure leaves every file and branch as it was. Each
/// returns a sentence that says what it did.
namespace sq {

Result<QString> commitWork(const Context &context, const Quest &quest, const QString &message);
Result<QString> pushWork(const Context &context, const Quest &quest);
/// Pushes the branch that it is merged into.
Result<QString> pushBase(const Context &context, const Quest &quest);
/// Fetches what the base follows, and merges the base into the quest's branch.
Result<QString> updateFromBase(const Context &context, const Quest &quest);
Result<QString> mergeIntoBase(const Context &context, const Quest &quest);

/// The message that asks the agent to resolve the conflict with the base.
Result<QString> requestToResolve(const Context &context, const Quest &quest);
/// The same for a push that was rejected.
Result<QString> requestToPull(const Context &context, const Quest &quest);

/// Fails unless it is on a branch, with no merge or rebase under way.
Result<> checkIsSettled(const WorkStatus &status);

} // namespace sq
