#pragma once

#include "base/cancel.h"
#include "base/installation.h"
#include "store/database.h"
#include "store/handoffrecords.h"
#include "store/projectrecords.h"
#include "store/questrecords.h"

namespace sq {

/// An Installation with its database open, for one thread.
class Context : public Installation
{
public:
    static Result<Context> open(const Installation &installation, int busyMilliseconds = 15'000);

    Database &db() const { return *m_database; }

    qint64 now() const { return clock().toMSecsSinceEpoch(); }
    /// Adds a line to the quest's log, which the window shows as it comes.
    Result<> log(qint64 quest, LogKind kind, const QString &text) const;

private:
    Context(const Installation &installation, std::unique_ptr<Database> database)
        : Installation(installation), m_database(std::move(database))
    {
    }

    std::unique_ptr<Database> m_database;
};

} // namespace sq
