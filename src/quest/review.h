#pragma once

#include "git/filediff.h"
#include "store/context.h"

namespace sq {

/// Against the merge base.
Result<ChangeList> changesOf(const Context &context, const Quest &quest);
/// For the quest's row. Writes only if they differ from what it has.
Result<> recordCounts(const Context &context, qint64 quest, const ChangeList &changes);

/// One that has no text is removed.
Result<ReviewComment> saveComment(const Context &context, ReviewComment comment);
/// Puts all the quest's comments into its outbox as one message, each with the line that its code
/// is on now. They are then no longer comments, so none is sent twice.
Result<Message> postComments(const Context &context, const Quest &quest);

} // namespace sq
