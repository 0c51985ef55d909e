#include "base/platform.h"

#include "base/files.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QThread>

#include <fcntl.h>
#include <malloc.h>
#include <sys/file.h>
#include <unistd.h>

namespace sq::platform {
namespace {

QByteArray processFile(qint64 pid, const QString &name)
{
    return readFile(QString("/proc/%1/%2").arg(pid).arg(name)).value_or(QByteArray());
}

QStringList ownOpenFiles(qint64 pid)
{
    QStringList files;
    const QDir descriptors(QString("/proc/%1/fd").arg(pid));
    for (const QFileInfo &descriptor : descriptors.entryInfoList(QDir::Files))
        files << descriptor.symLinkTarget();
    return files;
}

QList<qint64> processesWhere(const std::function<bool(qint64)> &matches)
{
    QList<qint64> found;
    for (const QString &name : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs)) {
        if (matches(name.toLongLong()))
            found << name.toLongLong();
    }
    return found;
}

} // namespace

uint userId()
{
    return getuid();
}

void shareHeapBetweenThreads()
{
    ::mallopt(M_ARENA_MAX, 2);
}

bool isRunning(qint64 pid)
{
    // Empty for a zombie too.
    return !processFile(pid, "cmdline").isEmpty();
}

QStringList openFiles(qint64 pid)
{
    QStringList files = ownOpenFiles(pid);
    const QByteArray children = processFile(pid, QString("task/%1/children").arg(pid));
    for (const QByteArray &child : children.split(' ')) {
        if (child.toLongLong() > 0)
            files += openFiles(child.toLongLong());
    }
    return files;
}

QList<qint64> processesWithArgument(const QString &word)
{
    return processesWhere([&](qint64 pid) {
        return processFile(pid, "cmdline").split('\0').contains(word.toUtf8());
    });
}

QList<qint64> processesHolding(const QString &path)
{
    return processesWhere(
        [&](qint64 pid) { return pid != getpid() && ownOpenFiles(pid).contains(path); });
}

Error replaceProcess(const QString &program, const QStringList &arguments)
{
    QByteArrayList words{program.toUtf8()};
    for (const QString &argument : arguments)
        words << argument.toUtf8();
    std::vector<char *> pointers;
    for (QByteArray &word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);
    execvp(pointers.front(), pointers.data());
    return {Tr::tr("Could not run %1: %2.").arg(program, qt_error_string())};
}

FileLock::FileLock(const QString &path, int milliseconds)
    : m_descriptor(open(QFile::encodeName(path).constData(), O_CREAT | O_RDWR | O_CLOEXEC, 0600))
{
    const QDeadlineTimer end(milliseconds);
    while (m_descriptor >= 0) {
        m_held = flock(m_descriptor, LOCK_EX | LOCK_NB) == 0;
        if (m_held || end.hasExpired())
            break;
        QThread::msleep(10);
    }
}

FileLock::~FileLock()
{
    if (m_held)
        flock(m_descriptor, LOCK_UN); // A child between fork and exec shares the descriptor.
    if (m_descriptor >= 0)
        close(m_descriptor);
}

} // namespace sq::platform
