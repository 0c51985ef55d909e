#pragma once

#include "store/context.h"

namespace sq {

/// Shows a desktop notification about the quest, if the user wants them and a desktop listens.
void notifyDesktop(const Context &context, const Quest &quest, const QString &text);

} // namespace sq
