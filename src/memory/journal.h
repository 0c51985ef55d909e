#pragma once

#include "store/context.h"

namespace sq {

/// Saves a new entry, or rewrites the one whose id is set.
Result<JournalEntry> writeJournal(const Context &context, JournalEntry entry, const QString &body);
Result<JournalEntry> keepAsJournal(const Context &context, qint64 handoff);
Result<QString> journalBody(const JournalEntry &entry);
Result<> deleteJournal(const Context &context, qint64 id);

/// Takes in what was added, edited or removed by hand, and returns what could not be read.
Result<QStringList> refreshJournals(const Context &context);

} // namespace sq
