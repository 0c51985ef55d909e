#pragma once

#include "store/context.h"

namespace sq {

/// Which record a text belongs to.
struct Indexed
{
    bool isJournal = false;
    qint64 id = 0;
};

struct SearchHit
{
    Indexed record;
    QString title;
    QString excerpt;
};

/// The texts must be redacted already.
Result<> indexText(const Context &context, Indexed record, const QString &title,
                   const QString &body);
Result<> unindexText(const Context &context, Indexed record);
/// The texts that hold every one of the words, in any letter case and any script: journal entries
/// first, then the newest. No word has a special meaning.
Result<QList<SearchHit>> searchTexts(const Context &context, const QString &words, int limit);

} // namespace sq
