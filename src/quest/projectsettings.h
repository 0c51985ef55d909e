#pragma once

#include "store/context.h"

namespace sq {

/// Refuses a pattern that gives no branch name, and defaults that no quest could have.
Result<> saveProjectSettings(const Context &context, ProjectSettings settings);

/// The quest with the defaults of its project, where that has any.
Quest withDefaults(Quest quest, const ProjectSettings &settings);

} // namespace sq
