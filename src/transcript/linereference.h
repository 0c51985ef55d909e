#pragma once

#include "base/result.h"

namespace sq {

/// A line of one of a conversation's files, as Entry counts them.
struct FileLine
{
    int source = 0;
    qint64 line = 0;

    /// From "L12" or "L12 of part 2".
    static Result<FileLine> parse(const QString &where);
    /// The other way.
    QString text() const;
    /// An earlier part has a higher number.
    bool isAfter(FileLine other) const
    {
        return source == other.source ? line > other.line : source < other.source;
    }
};

} // namespace sq
