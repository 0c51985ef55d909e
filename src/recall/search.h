#pragma once

#include "recall/belongings.h"
#include "recall/views.h"

namespace sq {

/// Best first. Where the words are very common, only the newest texts that hold them are ranked.
Result<QList<RecallHit>> searchIndex(const Context &context, const RecallIndex &index,
                                     const RecallQuery &query, const Admits &visible = {});

} // namespace sq
