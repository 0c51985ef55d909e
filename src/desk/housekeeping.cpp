#include "desk/housekeeping.h"

#include "delivery/reconcile.h"
#include "handoff/retention.h"
#include "memory/notes.h"
#include "quest/pullrequest.h"
#include "watch/watcher.h"

namespace sq {

Result<> keepHouse(const Context &context)
{
    for (const Quest &quest : TRY(context.store.runningQuests()))
        TRY(reconciled(context, quest.id));
    if (TRY(needsWatcher(context)))
        ensureWatcher(context);
    TRY(refreshPullRequests(context));
    TRY(sweep(context));
    // An import reads only the ends of a file, which leaves the figures to be taken.
    for (const Session &session : TRY(context.store.unmeasuredSessions(200))) {
        TRY(context.cancel.check());
        TRY(catchUp(context, session));
    }
    return withoutValue(prune(context));
}

} // namespace sq
