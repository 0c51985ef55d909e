#pragma once

#include "memory/compose.h"
#include "quest/fields.h"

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

    // For a new quest on another machine than the source's. That machine completes the draft.
    qint64 host = 0; ///< Counts if the draft has no project, which then is the same repository's.
    QuestFields fields;
    bool takesDefaults = false; ///< Those of the project there.
    QString cloneInto;          ///< A folder there, if it is to be cloned.

    /// Its target is another machine's business, so it is only drafted here.
    bool isLeaving = false;

    qint64 targetHost() const
    {
        if (!newQuest)
            return hostOf(target);
        return newQuest->quest.project != 0 ? hostOf(newQuest->quest.project) : host;
    }
    bool crossesMachines() const { return targetHost() != hostOf(source); }
};

/// A handoff that is written but not yet saved.
struct HandoffDraft
{
    Composition composition;
    Redacted markdown;
    bool isFromNote = false; ///< The transcript has gone, so it is the session's note.
    /// The new quest's. It is mostly the source's, in which only the session tells a bare secret.
    Redacted questTitle;
    // The secrets that a host removed, and the names that some had. Their values stay there.
    int removedThere = 0;
    QStringList namesThere;

    int secretsRemoved() const { return removedThere + composition.summary.redactor.removed(); }
    QStringList secretNames() const
    {
        return namesThere + composition.summary.redactor.removedNames();
    }
};

QString successorTitle(const Quest &source);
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

/// The summary serves as its session's note too, if it tells of all of it. A failure is logged.
void leaveNoteOf(const Context &context, const HandoffDraft &draft, const Handoff &sent);

/// Follows its message as awaitDelivery() does, and completes its source if that is due.
Result<Handoff> awaitHandoff(const Context &context, const Handoff &handoff, int milliseconds);

} // namespace sq
