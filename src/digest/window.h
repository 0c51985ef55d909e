#pragma once

#include "redact/redactor.h"
#include "transcript/conversation.h"

namespace sq {

constexpr qsizetype windowCharacters = 200'000;

/// The conversation as a writer reads it: redacted, with tool output cut to head and tail, and
/// trimmed from the start by whole messages to at most `limit` characters.
QString renderWindow(const Conversation &conversation, Redactor &redactor,
                     qsizetype limit = windowCharacters);

/// Who speaks in an entry: "User", "Agent", "Tool call"…
QString speakerOf(const Entry &entry);

/// An entry's text, redacted. Tool traffic is cut to about `toolBytes`, the rest to `messageBytes`.
QString renderEntry(const Conversation &conversation, const Entry &entry, Redactor &redactor,
                    size_t toolBytes, size_t messageBytes);

} // namespace sq
