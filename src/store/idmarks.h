#pragma once

#include "base/result.h"

/// The highest id that a table has given out is also kept in `ids/`, so that none returns when an
/// older database is put back.
namespace sq::idmarks {

/// Whether files or scripts go by this table's ids.
bool areKeptFor(const QString &table);

/// An id above `highestStored` and above every earlier one. The caller holds the write lock.
Result<qint64> next(const QString &root, const QString &table, qint64 highestStored);

} // namespace sq::idmarks
