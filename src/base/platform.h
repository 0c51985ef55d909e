#pragma once

#include "base/result.h"

#include <QStringList>

/// The calls that differ between operating systems.
namespace sq::platform {

uint userId();

/// Without this, each thread keeps the most memory that it ever needed.
void shareHeapBetweenThreads();

bool isRunning(qint64 pid);

/// The files that a process and its descendants hold open.
QStringList openFiles(qint64 pid);

/// The running processes whose command line has the word, as an argument of its own.
QList<qint64> processesWithArgument(const QString &word);

/// Every process that holds the file open.
QList<qint64> processesHolding(const QString &path);

/// Becomes the program. Returns only if that fails.
Error replaceProcess(const QString &program, const QStringList &arguments);

/// An exclusive lock that ends with this object or with the process, however that dies.
class FileLock
{
public:
    /// Waits up to `milliseconds` for another holder to let go.
    FileLock(const QString &path, int milliseconds);
    ~FileLock();
    Q_DISABLE_COPY_MOVE(FileLock)

    bool isHeld() const { return m_held; }

private:
    int m_descriptor;
    bool m_held = false;
};

} // namespace sq::platform
