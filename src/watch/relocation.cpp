#include "watch/relocation.h"

#include "base/files.h"
#include "base/logging.h"
#include "quest/worktree.h"
#include "session/locks.h"
#include "session/program.h"
#include "watch/outsidehook.h"

#include <QFileInfo>

namespace sq {
namespace {

/// Sessions run on through a move, and still have the old path in their environment.
Result<> keepSessionsInReach(const Context &context, const Home &former)
{
    const Home &home = context.home;
    // The watcher ends when it misses its database, and no other can begin until then.
    std::ignore = platform::FileLock::take(watcherLockFile(home), 3000);
    if (TRY(context.store.runningQuests()).isEmpty())
        return {};
    TRY(prepareFor(former.forwardingLink()));
    TRY(writeLink(former.forwardingLink(), home.root()));
    const bool wasWithin = isInside(former.tmuxSocket(), former.root());
    const QString socket = wasWithin ? home.path("tmux.sock") : former.tmuxSocket();
    if (socket != home.tmuxSocket() && QFileInfo::exists(socket))
        TRY(writeLink(home.tmuxSocket(), resolvedPath(socket)));
    return {};
}

} // namespace

Result<QStringList> followMove(const Context &context)
{
    const Home &home = context.home;
    const QString file = home.path("run/place");
    const QString place = home.root() + '\n' + context.cli;
    QStringList done;
    if (readText(file).value_or(QString()) == place)
        return done;
    const auto lock = TRY(platform::FileLock::take(file + ".lock", 30'000));
    const QStringList before = readText(file).value_or(place).split('\n');

    TRY(linkProgram(context));
    if (before.last() != context.cli)
        done << Tr::tr("The program was at %1 before; hooks now use this one.").arg(before.last());
    const Home former(before.first());
    const bool isElsewhere = resolvedPath(former.root()) != resolvedPath(home.root());
    const bool isCopy = isElsewhere && QFileInfo::exists(former.database());
    if (isCopy) {
        done << Tr::tr("It is a copy of %1.").arg(former.root());
    } else if (isElsewhere) {
        done << Tr::tr("It has moved from %1.").arg(former.root());
        TRY(keepSessionsInReach(context, former));
    }
    if (const int count = TRY(relinkWorktrees(context)); count > 0)
        done << Tr::tr("%n worktree(s) repaired.", nullptr, count);
    for (const QString &agent : TRY(mendOutsideHooks(context)))
        done << Tr::tr("The start-up hook of %1 is brought up to date.").arg(agent);
    if (!done.isEmpty())
        qCInfo(lcWatch).noquote() << done.join(' ');
    TRY(writeFile(file, place.toUtf8()));
    return done;
}

} // namespace sq
