#pragma once

#include "base/cancel.h"
#include "redact/redactor.h"
#include "transcript/sessionfile.h"

namespace sq {

/// One step of a conversation, redacted, for a person to read.
struct Passage
{
    QString where; ///< "L1234".
    QString speaker;
    QString text;
    bool byUser = false;
    bool isToolTraffic = false;
};

struct Excerpt
{
    QList<Passage> passages;
    qsizetype focus = -1; ///< The passage that was asked for.
    qsizetype leftOut = 0;
};

/// As much of a conversation as can be read at once: the passages that hold `search` if that is
/// set, else those around the line reference `where`, else the last.
Result<Excerpt> readExcerpt(const SessionFile &transcript, const QString &where,
                            const QString &search, Redactor redactor, const Cancel &cancel = {});

} // namespace sq
