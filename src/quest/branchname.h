#pragma once

#include "git/repository.h"
#include "store/context.h"

namespace sq {

/// In it, {id} and {title} stand for the quest's.
Result<> checkBranchPattern(const QString &pattern);
/// Refuses a name that git does not take, or that a branch has already.
Result<> checkNewBranch(const Repository &repository, const QString &name);
/// By its project's pattern, and numbered if a branch has that name.
Result<QString> freeBranchName(const Context &context, const Repository &repository,
                               const Quest &quest);

} // namespace sq
