#pragma once

#include "store/context.h"
#include "store/indexrecords.h"

namespace sq {

/// What the index has of a conversation, in order. It outlasts the transcript. Fails as NotFound if
/// there is nothing.
Result<QList<IndexedText>> keptConversation(const Context &context, const QString &transcript);

} // namespace sq
