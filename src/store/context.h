#pragma once

#include "base/cancel.h"
#include "base/home.h"
#include "base/settings.h"
#include "store/database.h"
#include "store/handoffrecords.h"
#include "store/projectrecords.h"
#include "store/questrecords.h"

#include <QDateTime>

namespace sq {

/// Where a program works. It can be copied to any thread.
struct Installation
{
    Home home;
    QString cli; ///< The path of sidequest-cli, which hooks and the watcher run.
    std::function<QDateTime()> clock = &QDateTime::currentDateTimeUtc;

    /// From SIDEQUEST_HOME and the folder of the running program.
    static Installation current();
};

/// An Installation with its database open, for one thread.
class Context : public Installation
{
public:
    static Result<Context> open(const Installation &installation, int busyMilliseconds = 15'000);

    Database &db() const { return *m_database; }
    Settings settings() const { return Settings(home.settings()); }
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
