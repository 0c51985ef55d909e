#include "transcript/discovery.h"

#include "base/files.h"

#include <QDirIterator>
#include <QJsonDocument>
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

bool isSideFile(const QString &path, const Format &format)
{
    const Result<QByteArray> bytes = readFile(path);
    if (!bytes)
        return failedAs(bytes, Error::Kind::NotFound);
    const QByteArray text = bytes->trimmed();
    const QByteArray first = path.endsWith(".json") ? text : text.left(text.indexOf('\n'));
    if (!text.isEmpty() && QJsonDocument::fromJson(first).isNull())
        return false;
    // One of a later version is refused, but is a transcript.
    return text.isEmpty() || format.checkReadable(path).has_value();
}

QString folderOf(const SessionFile &session)
{
    return QDir::isAbsolutePath(session.directory) ? session.directory
                                                   : QFileInfo(session.path).absolutePath();
}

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

QList<SessionFile> findSessions(const QList<AgentFolder> &folders, const OnUnreadable &onUnreadable,
                                const OnUnreadable &onSkipped)
{
    QMap<QString, const Format *> keepers;
    Formats formats;
    for (const AgentFolder &folder : folders) {
        for (const QString &path : folder.format->transcriptsIn(folder.path))
            keepers.insert(path, folder.format);
        if (!formats.contains(folder.format))
            formats << folder.format;
    }
    const QStringList paths = keepers.keys();
    std::vector<std::optional<Error>> errors(paths.size());

    std::atomic<qsizetype> next = 0;
    const auto peekSome = [&] {
        QList<SessionFile> found;
        for (qsizetype index = next++; index < paths.size(); index = next++) {
            Result<SessionFile> file = peekSession(paths.at(index), formats);
            if (!file)
                errors[index] = file.error();
            else if (!file->bySubAgent && (file->hasMessages || !file->baseId.isEmpty()))
                found << std::move(*file);
        }
        return found;
    };
    std::vector<std::future<QList<SessionFile>>> workers(QThread::idealThreadCount());
    std::ranges::generate(workers, [&] { return std::async(std::launch::async, peekSome); });
    QList<SessionFile> sessions = describedSessions(folders, onUnreadable);
    for (auto &worker : workers)
        sessions += worker.get();
    for (qsizetype index = 0; onSkipped && index < paths.size(); ++index) {
        if (errors[index] && !isSideFile(paths[index], *keepers.value(paths[index])))
            onSkipped(*errors[index]);
    }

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
