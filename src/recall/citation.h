#pragma once

#include "recall/kept.h"
#include "transcript/conversation.h"

/// The lines that a handoff or a hit cites, as text for an agent or a terminal.
namespace sq {

struct LineRange
{
    FileLine first;
    qint64 last = 0;

    /// From "12", "12-40", "L12-L40" or "L12 of part 2".
    static Result<LineRange> parse(const QString &text);
};

/// Redacted, and in about `room` characters: long texts lose their middle, and a long range its
/// end, with a word on where to go on.
Result<QString> citedLines(const Conversation &conversation, const LineRange &range,
                           Redactor redactor, qsizetype room);
Result<QString> citedLines(const KeptConversation &conversation, const LineRange &range,
                           qsizetype room);

} // namespace sq
