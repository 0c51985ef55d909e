#include "store/context.h"

namespace sq {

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
