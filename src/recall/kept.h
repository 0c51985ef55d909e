#pragma once

#include "store/context.h"
#include "store/recallindex.h"
#include "transcript/sessionfile.h"

namespace sq {

/// What the index has of a conversation. It outlasts the transcript.
struct KeptConversation
{
    IndexedSession session;
    QList<IndexedText> texts; ///< In order.
};

/// Whether looking for a conversation has failed because its file was deleted or emptied.
bool hasGone(const Result<SessionFile> &found, const QString &transcript);

/// Fails as NotFound if there is nothing.
Result<KeptConversation> keptConversation(const Context &context, const QString &transcript);

} // namespace sq
