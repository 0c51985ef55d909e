#pragma once

#include "cli/verb.h"
#include "quest/draft.h"

namespace sq::cli {

/// A flag for each field of Create Quest.
QList<Option> questFlags();

/// The draft with the fields that the flags set.
Result<QuestDraft> withQuestFlags(const Call &call, QuestDraft draft);

} // namespace sq::cli
