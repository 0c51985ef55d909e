#pragma once

#include "transcript/event.h"

namespace sq {

/// What a caller learns of a message while the file streams by, to choose later what to load.
struct Sifted
{
    quint32 shape = 0;
    quint8 marks = 0;
};

/// One step of a conversation. Small, because its text stays on disk until it is asked for.
struct Entry
{
    static constexpr quint32 none = ~quint32(0);

    qint64 offset = 0; ///< Of its record.
    quint64 key = 0;   ///< A hash of the call's id, or of a message's text.
    quint32 length = 0;
    quint32 part = 0; ///< Which of the record's events it is.
    quint32 line = 0;
    quint32 subject = 0;   ///< For Conversation::subject(). A message has its Sifted::shape here.
    quint32 output = none; ///< A call's output, as an index.
    Flags flags = 0;
    quint16 textSize = 0; ///< A message's, in bytes, as far as this type counts.
    quint16 source = 0;
    Kind kind = Kind::Link;
    Tool tool = Tool::Other;
    quint8 marks = 0;

    bool has(Flags flag) const { return (flags & flag) != 0; }
    /// Part of the main conversation as it now stands.
    bool isLive() const { return !has(Rewound | Dropped | SubAgent); }
    /// Live, or a sub-agent's step in the conversation's own file. A sub-agent's own file is played
    /// after the conversation, so a place in it says nothing.
    bool isInOrder() const { return !has(Rewound | Dropped) && (!has(SubAgent) || source == 0); }
};

} // namespace sq
