#include "store/context.h"

namespace sq {

Installation Installation::current()
{
    return {Home::fromEnvironment(), QCoreApplication::applicationDirPath() + "/sidequest-cli"};
}

Result<Context> Context::open(const Installation &installation, int busyMilliseconds)
{
    TRY(installation.home.create());
    return Context(installation,
                   TRY(Database::open(installation.home.database(), busyMilliseconds)));
}

Result<> Context::log(qint64 quest, LogKind kind, const QString &text) const
{
    LogEntry entry{.quest = quest, .time = now(), .kind = kind, .text = text};
    return db().save(entry);
}

} // namespace sq
