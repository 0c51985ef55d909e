#pragma once

#include "quest/draft.h"

/// The steps that put a document into a quest's outbox, wherever it was written.
namespace sq {

struct Recipient
{
    qint64 target = 0; ///< Or else:
    std::optional<QuestDraft> newQuest;

    bool startsNow() const { return newQuest && newQuest->quest.state == QuestState::Active; }
};

Result<> checkRecipient(const Context &context, const Recipient &to);

/// Saves the document, the new quest and the message; `alongside` runs in the same transaction.
/// Leaves `handoff` with its file, and with its id and target only if they were stored.
Result<> postHandoff(const Context &context, const Recipient &to, Handoff &handoff,
                     const Redacted &markdown,
                     const std::function<Result<>(const Handoff &)> &alongside = {});
/// To a quest that is not started for it. Fails only if the message is untouched.
Result<> offerHandoff(const Context &context, const Handoff &handoff);
/// Takes back postHandoff().
Result<> unpostHandoff(const Context &context, const Recipient &to, const Handoff &handoff);

/// Saves a document in `handoffs/` under the slug of the record's title, and the record with it.
Result<> saveDocument(const Context &context, Handoff &handoff, const Redacted &markdown);
/// Takes that back. If the record cannot be removed, the file stays too.
Result<> discardDocument(const Context &context, const Handoff &handoff);

} // namespace sq
