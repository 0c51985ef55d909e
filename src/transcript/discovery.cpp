#include "transcript/discovery.h"

#include <QDirIterator>
#include <QSet>
#include <QThread>

#include <future>

namespace sq {
namespace {

QList<SessionFile> describedSessions(const QList<AgentFolder> &folders,
                                     const OnUnreadable &onUnreadable)
{
    QList<SessionFile> sessions;
    for (const AgentFolder &folder : folders) {
        const auto described = folder.format->sessionsIn(folder.path);
        if (described)
            sessions += described->value_or(QList<SessionFile>());
        else if (onUnreadable)
            onUnreadable(described.error());
    }
    return sessions;
}

} // namespace

QStringList filesInEach(const QString &parent, const QString &inner)
{
    QStringList files;
    QDirIterator folders(parent, QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot);
    while (folders.hasNext()) {
        QDirIterator inside(folders.next() + inner, QDir::Files);
        while (inside.hasNext()) {
            const QString path = inside.next();
            if (path.endsWith(".jsonl") || path.endsWith(".json"))
                files << path;
        }
    }
    return files;
}

QList<SessionFile> findSessions(const QList<AgentFolder> &folders, const OnUnreadable &onUnreadable)
{
    QStringList paths;
    Formats formats;
    for (const AgentFolder &folder : folders) {
        paths += folder.format->transcriptsIn(folder.path);
        if (!formats.contains(folder.format))
            formats << folder.format;
    }
    paths.removeDuplicates();

    std::atomic<qsizetype> next = 0;
    const auto peekSome = [&] {
        QList<SessionFile> found;
        for (qsizetype index = next++; index < paths.size(); index = next++) {
            if (Result<SessionFile> file = peekConversation(paths.at(index), formats))
                found << std::move(*file);
        }
        return found;
    };
    std::vector<std::future<QList<SessionFile>>> workers(QThread::idealThreadCount());
    std::ranges::generate(workers, [&] { return std::async(std::launch::async, peekSome); });
    QList<SessionFile> sessions = describedSessions(folders, onUnreadable);
    for (auto &worker : workers)
        sessions += worker.get();

    std::ranges::sort(sessions, [](const SessionFile &a, const SessionFile &b) {
        return std::tie(a.ended, a.path) > std::tie(b.ended, b.path);
    });

    QSet<QString> threads;
    sessions.removeIf([&](const SessionFile &file) {
        const bool hasNewer = !file.thread.isEmpty() && threads.contains(file.thread);
        threads << file.thread;
        return hasNewer;
    });
    return sessions;
}

} // namespace sq
