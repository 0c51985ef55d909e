#pragma once

#include "store/context.h"
#include "transcript/discovery.h"

namespace sq {

/// Empty if it ran on none.
QString branchOf(const SessionFile &session);

/// By folderOf(), the project that each session belongs in: one for a repository, unless the user
/// has added one for the part that it ran in. A project without an id is yet to be made, and has a
/// name that no other has. Writes nothing.
Result<QHash<QString, Project>> placeSessions(const Context &context,
                                              const QList<SessionFile> &sessions);

} // namespace sq
