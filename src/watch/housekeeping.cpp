#include "watch/housekeeping.h"

#include "handoff/retention.h"
#include "memory/notes.h"
#include "session/monitor.h"
#include "session/sessions.h"
#include "watch/watcher.h"

namespace sq {

Result<> keepHouse(const Context &context, const Cancel &cancel)
{
    TRY(observeAll(context));
    if (TRY(needsWatcher(context)))
        ensureWatcher(context);
    TRY(prune(context));
    TRY(sweep(context, cancel));
    // An import reads only the ends of a file, which leaves the quest log's figures to be taken.
    for (
        Session session : TRY(context.db().select<Session>(
            "WHERE turns = 0 AND imported_size > 0 AND id IN (SELECT session FROM quests WHERE state = 'active') ORDER BY id DESC LIMIT 200"))) {
        TRY(cancel.check());
        TRY(measureSession(context, session));
    }
    return {};
}

} // namespace sq
