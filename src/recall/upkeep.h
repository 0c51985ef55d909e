#pragma once

#include "recall/belongings.h"
#include "recall/views.h"

namespace sq {

Result<Indexing> indexingOf(const Settings &settings);

using IndexWork = std::function<Result<>(const RecallIndex &)>;

/// Calls `work` with the index, if that is on. By then it holds nothing that is forgotten or that
/// secrets.txt names. One that proves damaged is rebuilt, and `work` is then called again.
Result<> withIndex(const Context &context, const IndexWork &work);

/// Takes in what has changed. The last call of `work` is with the index as it then is. If the index
/// is off, it removes its files instead.
Result<IndexStatus> updateIndex(const Context &context, const IndexProgress &progress,
                                const IndexWork &work = {});

/// An index of only those conversations, which lasts as long as the object and is in no file.
Result<RecallIndex> passingIndex(const Context &context, const Admits &admits);

/// Reads no transcript.
Result<IndexStatus> statusOfIndex(const Context &context);

/// Only the path need be given. Returns it as it is listed.
Result<Forgotten> forget(const Context &context, const Forgotten &what);
Result<> unforget(const Context &context, const Forgotten &what);

} // namespace sq
