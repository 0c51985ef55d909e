#pragma once

#include "base/result.h"

#include <QStringList>

/// The calls that only Linux has. All other code keeps to Qt and POSIX.
namespace sq::platform {

uint userId();

/// Without this, each thread keeps the most memory that it ever needed.
void shareHeapBetweenThreads();

bool isRunning(qint64 pid);

/// The process and its descendants, parents first.
QList<qint64> processTree(qint64 pid);

/// Those of its tree that are one job with it, as a wrapper script and its program are, but for the
/// caller.
QList<qint64> jobOf(qint64 pid);

QStringList openFiles(qint64 pid);
/// The value that the process was started with, or an empty string.
QString variableOf(qint64 pid, const QString &name);

/// The running processes whose command line has the word, as an argument of its own.
QList<qint64> processesWithArgument(const QString &word);

/// Every process that holds the file open.
QList<qint64> processesHolding(const QString &path);

/// The two ends of a new pseudo-terminal, neither of which a started program inherits. The first
/// does not block. Keys pass as they are from the start, so that an Enter that is typed before the
/// program is ready is still one.
Result<std::pair<int, int>> openTerminal();
/// For a child about to run a program: makes the terminal its own, and its standard streams.
void adoptTerminal(int descriptor);

/// Becomes the program. Returns only if that fails.
Error replaceProcess(const QString &program, const QStringList &arguments);

/// Whether a server may be listening on the Unix socket: false only if certainly none is.
bool mayBeListening(const QString &socket);
/// Ends the process at once.
void kill(qint64 pid);

/// An exclusive lock that ends with this object or with the process, however that dies.
class FileLock
{
public:
    /// Waits up to `milliseconds` for another holder to let go, and then fails as Busy.
    static Result<FileLock> take(const QString &path, int milliseconds);
    /// Whether somebody holds it now. Makes no file.
    static bool isTaken(const QString &path);

    FileLock(FileLock &&other) noexcept : m_descriptor(std::exchange(other.m_descriptor, -1)) {}
    ~FileLock();

private:
    explicit FileLock(int descriptor) : m_descriptor(descriptor) {}

    int m_descriptor;
};

} // namespace sq::platform
