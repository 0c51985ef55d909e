#pragma once

#include "store/context.h"

namespace sq {

/// The fields of Create Quest. `quest.state` says whether it is to start at once.
struct QuestDraft
{
    Quest quest;
    Brief brief;          ///< Its attachments are still the user's own files.
    qint64 carryFrom = 0; ///< The quest whose uncommitted changes it gets a copy of.
    QByteArray patch;     ///< Or changes that came from elsewhere, against `quest.baseCommit`.
};

/// What is not set stays. The account "default", and the model or effort "auto", are the same as
/// none.
struct AgentChoice
{
    std::optional<QString> agent;
    std::optional<QString> account;
    std::optional<QString> model;
    std::optional<QString> effort;
};

/// Another agent knows nothing of the old one's account, model or effort.
Quest withAgent(Quest quest, const AgentChoice &choice);

/// Its agent, account, model, effort and supervisor.
Result<> checkAgentChoices(const Context &context, const Quest &quest);
/// Says what is wrong with the draft, without changing anything.
Result<> checkDraft(const Context &context, const QuestDraft &draft);

/// Stores the quest in the backlog, with copies of its attachments. `alongside` runs in the same
/// transaction.
Result<Quest> storeDraft(const Context &context, const QuestDraft &draft,
                         const std::function<Result<>(const Quest &)> &alongside = {});

/// Saves the fields of an existing quest. Its project and type are fixed once it has started; so is
/// its base, while it has no worktree.
Result<Quest> editQuest(const Context &context, const QuestDraft &draft);

/// Removes the quest's records and Sidequest's copies of its attachments.
Result<> eraseQuest(const Context &context, qint64 quest);

} // namespace sq
