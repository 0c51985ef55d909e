#pragma once

#include "base/cancel.h"
#include "redact/redactor.h"
#include "store/recallindex.h"
#include "transcript/sessionfile.h"

namespace sq {

/// What tells where a transcript belongs, but for its repository, and none of its words.
IndexedSession outlineOf(const SessionFile &file);

/// How the index must change to hold a conversation as it now stands.
struct Extraction
{
    QString title;
    QStringList earlierParts;
    QList<NewText> added;
    QList<StoredText> removed;
    bool removesSecret = false; ///< One that only the new part shows was in an old text.
};

/// Loads and redacts only the steps that are not among `stored`. Can run on any thread.
Result<Extraction> extract(const SessionFile &file, const QList<StoredText> &stored,
                           Redactor redactor, const Cancel &cancel);

} // namespace sq
