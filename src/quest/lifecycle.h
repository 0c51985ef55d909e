#pragma once

#include "delivery/reconcile.h"
#include "quest/draft.h"
#include "quest/removal.h"

namespace sq {

/// Fails for a completed one.
Result<> checkIsOpen(const Quest &quest);

/// Starts it too if the draft is active. A failure leaves nothing behind, unless its kind is
/// Unsettled.
Result<Quest> createQuest(const Context &context, const QuestDraft &draft);

/// Starts a quest that was stored a moment ago. Fails as launchAgent() does.
Result<> launchNew(const Context &context, qint64 quest);
/// Starts or resumes the agent. Does nothing if it runs. The user's first start is in their own
/// environment, and every other in the quest's.
Result<Quest> startQuest(const Context &context, qint64 quest);
/// Start Anyway: ends the set-up command if it runs, and does without it.
Result<Quest> startWithoutSetUp(const Context &context, qint64 quest);
/// Starts the agent if the set-up command has succeeded, and records it if that has failed.
Result<> advanceSetUp(const Context &context, const QuestLock &lock);
/// Does so until it no longer runs, or the time is up. Returns it unless it has succeeded.
Result<std::optional<SetUp>> awaitSetUp(const Context &context, qint64 quest, int milliseconds);
Result<Quest> stopQuest(const Context &context, qint64 quest);
/// These three remove nothing. The first two end the session.
Result<Quest> completeQuest(const Context &context, qint64 quest);
Result<Quest> moveToBacklog(const Context &context, qint64 quest);
/// To Active if it has had a session, else to the backlog.
Result<Quest> restoreQuest(const Context &context, qint64 quest);
/// For a caller that has reconciled the quest under this lock.
Result<Quest> stopAndMove(const Context &context, const QuestLock &lock,
                          std::optional<QuestState> state);

/// Its worktree goes only with an approved plan. Its handoffs and transcripts stay.
Result<> deleteQuest(const Context &context, qint64 quest, const std::optional<Removal> &approved);

} // namespace sq
