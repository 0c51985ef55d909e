#pragma once

#include "quest/draft.h"
#include "quest/worktree.h"
#include "session/monitor.h"

namespace sq {

/// Starts it too if the draft is active. A failure leaves nothing behind.
Result<Quest> createQuest(const Context &context, const QuestDraft &draft);

/// Starts or resumes the agent. Does nothing if it runs.
Result<Quest> startQuest(const Context &context, qint64 quest);
Result<Quest> stopQuest(const Context &context, qint64 quest);
/// These three remove nothing. The first two end the session.
Result<Quest> completeQuest(const Context &context, qint64 quest);
Result<Quest> moveToBacklog(const Context &context, qint64 quest);
/// To Active if it has had a session, else to the backlog.
Result<Quest> restoreQuest(const Context &context, qint64 quest);

/// Its worktree goes only with an approved plan. Its handoffs and transcripts stay.
Result<> deleteQuest(const Context &context, qint64 quest, const std::optional<Removal> &approved);

/// Puts a reference to the handoff in front of its target's description.
Result<> storeInDescription(const Context &context, const Handoff &handoff);
/// Does that for the notes of a stopped quest that never reached its agent.
Result<> storeUndelivered(const Context &context, const QuestLock &lock);

} // namespace sq
