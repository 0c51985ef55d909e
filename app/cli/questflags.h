#pragma once

#include "cli/verb.h"

namespace sq::cli {

/// A flag for each field of Create Quest.
QList<Option> questFlags();

Result<QuestFields> questFieldsOf(const Call &call);

} // namespace sq::cli
