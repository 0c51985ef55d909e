#pragma once

#include "quest/github.h"
#include "store/context.h"

namespace sq {

/// From the quest's handoff and its commits, without secrets. It asks no model.
Result<PullDraft> draftPullRequest(const Context &context, const Quest &quest);

/// Fails if no draft could make one. It does not ask GitHub.
Result<> checkCanPull(const Context &context, const Quest &quest);
/// Pushes the branch and opens one, unless the branch has one already. Returns a sentence.
Result<QString> createPullRequest(const Context &context, const Quest &quest, PullDraft draft);

/// Asks GitHub for its state and checks.
Result<> refreshPullRequest(const Context &context, const Quest &quest);
/// The same for the open ones of open quests, as far as each is due. A failure waits for its turn.
Result<> refreshPullRequests(const Context &context);

} // namespace sq
