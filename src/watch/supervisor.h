#pragma once

#include "store/context.h"

namespace sq {

/// Saves a new supervisor, or the changes to one, if its rules can work.
Result<> saveSupervisor(const Context &context, Supervisor &supervisor);

/// Asks for a cycle if a rule of the quest's supervisor applies.
Result<> supervise(const Context &context, const Quest &quest);
/// Starts backlog quests for a supervisor, one of whose quests was completed.
Result<> fillVacancy(const Context &context, Supervisor supervisor);

} // namespace sq
