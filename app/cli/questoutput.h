#pragma once

#include "cli/verb.h"

namespace sq::cli {

Output outputOf(const QuestView &view);
Output outputOf(const QList<QuestView> &views);

/// Shows one of the quest's consoles in this terminal. Returns only if that fails.
Result<Output> attachTo(const Call &call, qint64 quest, Console console);

} // namespace sq::cli
