#include "store/context.h"

namespace sq {

Environment Environment::current()
{
    return {Home::fromEnvironment(), QCoreApplication::applicationDirPath() + "/sidequest-cli"};
}

Result<Context> Context::open(const Environment &environment, int busyMilliseconds)
{
    TRY(environment.home.create());
    return Context(environment, TRY(Database::open(environment.home.database(), busyMilliseconds)));
}

Result<> Context::log(qint64 quest, LogKind kind, const QString &text) const
{
    LogEntry entry{.quest = quest, .time = now(), .kind = kind, .text = text};
    return db().save(entry);
}

} // namespace sq
