#pragma once

#include "store/context.h"

namespace sq {

struct Pruned
{
    QStringList files;
    qint64 bytes = 0;
};

/// Removes the documents in `handoffs/` that Sidequest wrote and that are older than the
/// retention, except those that a quest which is not archived still needs.
Result<Pruned> prune(const Context &context);

} // namespace sq
