#pragma once

#include "session/sessions.h"

namespace sq {

/// What a session's agent has said and called since it was recorded, each as one line or empty.
struct LastWords
{
    Redacted said;
    Redacted call;
};

/// It may search the whole transcript for a secret, so it is for outside a transaction.
LastWords lastWordsOf(const Context &context, const Measurement &measured);
/// Does nothing unless the session is its quest's current one.
Result<> recordLastWords(const Context &context, const Session &session, const LastWords &words);

} // namespace sq
