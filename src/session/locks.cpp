#include "session/locks.h"

#include "base/logging.h"
#include "session/tmux.h"
#include "store/store.h"

#include <QDir>
#include <QProcess>

namespace sq {

Result<QuestLock> QuestLock::take(const Installation &installation, qint64 quest, int milliseconds)
{
    Result<platform::FileLock> lock =
        platform::FileLock::take(installation.home.runFolder(quest) + "/lock", milliseconds);
    if (failedAs(lock, Error::Kind::Busy))
        return fail(
            Tr::tr("Another Sidequest process is busy with quest %1. Try again in a moment.")
                .arg(quest),
            Error::Kind::Busy);
    return QuestLock(quest, TRY(std::move(lock)));
}

QString watcherLockFile(const Home &home)
{
    return home.path("run/watcher.lock");
}

QString watcherLockFile(const Home &home, qint64 format)
{
    return home.path(QString("run/watcher-%1.lock").arg(format));
}

bool hasWatcher(const Home &home)
{
    const QFileInfoList locks = QDir(home.path("run")).entryInfoList({"watcher-*.lock"});
    return std::ranges::any_of(locks, [](const QFileInfo &lock) {
        const qint64 format = lock.baseName().section('-', 1).toLongLong();
        return format >= Store::newestFormat() && platform::FileLock::isTaken(lock.filePath());
    });
}

void ensureWatcher(const Installation &installation)
{
    // A blind watcher would keep out the next command's.
    if (hasWatcher(installation.home) || Tmux(installation).isOutOfReach())
        return;
    QProcessEnvironment variables = withoutMarks(installation.environment);
    variables.insert("SIDEQUEST_HOME", installation.home.root());
    QProcess watcher;
    watcher.setProgram(installation.cli);
    watcher.setArguments({"watch"});
    watcher.setProcessEnvironment(variables);
    watcher.setWorkingDirectory("/");
    watcher.setStandardInputFile(QProcess::nullDevice());
    watcher.setStandardOutputFile(QProcess::nullDevice());
    watcher.setStandardErrorFile(QProcess::nullDevice());
    if (!watcher.startDetached())
        qCWarning(lcWatch) << "could not start" << installation.cli << watcher.errorString();
}

} // namespace sq
