#pragma once

#include "memory/compose.h"
#include "quest/draft.h"

namespace sq {

/// Where a handoff "from here" ends.
struct SessionLine
{
    qint64 session = 0; ///< The id of one of the source's sessions, or 0 for its latest.
    QString where;      ///< "L12", or "L12 of part 2". Empty for a handoff of everything.
};

struct HandoffRequest
{
    qint64 source = 0;
    qint64 target = 0; ///< Or else:
    std::optional<QuestDraft> newQuest;
    QString focus;
    bool completesSource = false;
    bool offline = false;
    SessionLine until;
};

/// A handoff that is written but not yet saved.
struct HandoffDraft
{
    Composition composition;
    Redacted markdown;
    bool isFromNote = false; ///< The transcript has gone, so it is the session's note.
};

/// What "New Quest for Handoff" starts with. Within the source's project that is its issues and,
/// if it has a worktree, its branch as the base.
Result<QuestDraft> successorDraft(const Context &context, qint64 source, qint64 project);

/// Checks the target, then summarizes the source. Changes nothing that the user can see.
Result<HandoffDraft> draftHandoff(const Context &context, const HandoffRequest &request,
                                  const Progress &progress = {});

/// Takes the user's edit of the draft, redacted, and the lists that it states.
Result<> reviseDraft(HandoffDraft &draft, const QString &markdown);

/// Saves the document, records the delivery and attempts it. A failure leaves no file or quest,
/// unless the message may have gone.
Result<Handoff> sendHandoff(const Context &context, const HandoffRequest &request,
                            const HandoffDraft &draft, const Progress &progress = {});

/// Follows its message as awaitDelivery() does, and completes its source if that is due.
Result<Handoff> awaitHandoff(const Context &context, const Handoff &handoff, int milliseconds);

/// Saves a document in `handoffs/` under the slug of the record's title, and the record with it.
Result<> saveDocument(const Context &context, Handoff &handoff, const Redacted &markdown);
/// Takes that back. If the record cannot be removed, the file stays too.
Result<> discardDocument(const Context &context, const Handoff &handoff);

} // namespace sq
