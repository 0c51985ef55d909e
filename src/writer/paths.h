#pragma once

#include "digest/facts.h"
#include "document/markdown.h"

namespace sq {

/// Puts `unverifiedMark` after each path in a model's prose that neither the transcript nor the
/// project holds. `shown` is what the model read, which settles most without a look at the disk.
void flagUnknownPaths(QList<markdown::Item> &prose, const Facts &facts, const QString &shown);

} // namespace sq
