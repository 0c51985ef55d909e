#pragma once

#include "git/filediff.h"

namespace sq {

/// Fills ShownLine::words, where removed lines are followed by added ones that are like them.
void markChangedWords(QList<ShownLine> &lines);

} // namespace sq
