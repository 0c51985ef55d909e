#pragma once

#include "base/cancel.h"
#include "base/installation.h"
#include "redact/redactor.h"
#include "store/store.h"

namespace sq {

/// What a job works with: an Installation with its store open. For one thread.
struct Context : Installation
{
    Store store;
    Cancel cancel; ///< Requested when the job's owner goes.
    bool unattended =
        false; ///< The watcher's: nobody can be asked, and its environment is nobody's.

    static Result<Context> open(const Installation &installation, const Cancel &cancel = {},
                                int busyMilliseconds = 15'000);
    /// For work that nobody began just now, which must not bring back a home that was removed.
    static Result<Context> openExisting(const Installation &installation, const Cancel &cancel,
                                        int busyMilliseconds = 15'000);

    qint64 now() const { return clock().toMSecsSinceEpoch(); }
    /// Adds a line to the quest's log, which the window shows as it comes.
    Result<> log(qint64 quest, LogKind kind, const QString &text) const;
};

} // namespace sq
