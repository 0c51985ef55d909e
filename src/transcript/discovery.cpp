#include "transcript/discovery.h"

#include <QDirIterator>
#include <QSet>
#include <QThread>

#include <future>

namespace sq {
namespace {

QStringList filesInEach(const QString &parent, const QString &inner)
{
    QStringList files;
    QDirIterator folders(parent, QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot);
    while (folders.hasNext()) {
        QDirIterator inside(folders.next() + inner, QDir::Files);
        while (inside.hasNext()) {
            const QString path = inside.next();
            if ((path.endsWith(".jsonl") || path.endsWith(".json"))
                && !inside.fileName().startsWith("agent-"))
                files << path;
        }
    }
    return files;
}

} // namespace

QStringList transcriptFiles(const AgentFolder &folder)
{
    if (folder.agent == Agent::Claude)
        return filesInEach(folder.path + "/projects", "");
    if (folder.agent == Agent::Gemini)
        return filesInEach(folder.path + "/tmp", "/chats");
    QStringList files;
    QDirIterator days(folder.path + "/sessions", {"*.jsonl"}, QDir::Files,
                      QDirIterator::Subdirectories);
    while (days.hasNext())
        files << days.next();
    return files;
}

QList<SessionFile> findSessions(const QList<AgentFolder> &folders)
{
    QStringList paths;
    for (const AgentFolder &folder : folders)
        paths += transcriptFiles(folder);

    std::atomic<qsizetype> next = 0;
    const auto peekSome = [&] {
        QList<SessionFile> found;
        for (qsizetype index = next++; index < paths.size(); index = next++) {
            if (Result<SessionFile> file = peekConversation(paths.at(index)))
                found << std::move(*file);
        }
        return found;
    };
    std::vector<std::future<QList<SessionFile>>> workers(QThread::idealThreadCount());
    std::ranges::generate(workers, [&] { return std::async(std::launch::async, peekSome); });
    QList<SessionFile> sessions;
    for (auto &worker : workers)
        sessions += worker.get();

    std::ranges::sort(sessions, [](const SessionFile &a, const SessionFile &b) {
        return std::tie(a.ended, a.path) > std::tie(b.ended, b.path);
    });
    // A Codex thread gets a new file at each rewind.
    QSet<QString> threads;
    sessions.removeIf([&](const SessionFile &file) {
        const qsizetype known = threads.size();
        return file.agent == Agent::Codex && (threads << file.id).size() == known;
    });
    return sessions;
}

} // namespace sq
