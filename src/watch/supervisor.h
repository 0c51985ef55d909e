#pragma once

#include "store/context.h"

namespace sq {

/// Saves a new supervisor, or the changes to one, if its rules can work.
Result<> saveSupervisor(const Context &context, Supervisor &supervisor);
Result<Supervisor> findSupervisor(const Context &context, const QString &name);
/// Its quests go on without one.
Result<> removeSupervisor(const Context &context, qint64 id);

/// Asks for a cycle if a rule of the quest's supervisor applies.
Result<> supervise(const Context &context, const Quest &quest);
/// Starts backlog quests for the supervisors whose quests were completed.
Result<> fillVacancies(const Context &context);

} // namespace sq
