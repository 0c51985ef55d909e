#include "recall/listing.h"

#include "agents/registry.h"
#include "base/files.h"
#include "session/accounts.h"

#include <QFile>

#include <sys/stat.h>

namespace sq {
namespace {

/// Resolves links once for each folder, which is far quicker than for each file.
class Resolver
{
public:
    QString operator()(const QString &path)
    {
        const qsizetype slash = std::max<qsizetype>(path.lastIndexOf('/'), 0);
        QString &folder = m_folders[path.left(slash)];
        if (folder.isEmpty())
            folder = resolvedPath(path.left(slash));
        return folder + path.sliced(slash);
    }

private:
    QHash<QString, QString> m_folders;
};

/// A database tells when a session began its last step, so one that is recent is looked into.
Listed describe(const SessionFile &file, const QString &path, const QDateTime &now)
{
    const qint64 ended = file.ended.toMSecsSinceEpoch();
    if (file.ended < now.addDays(-1))
        return {path, QString::number(ended), 0, ended};
    return listTranscript(path);
}

Listing listAll(const QList<AccountFolder> &folders, const QList<SessionOwner> &ofQuests,
                const QDateTime &now)
{
    Listing listing;
    QSet<QString> seen;
    Resolver resolved;
    const auto add = [&](const QString &given, const Format *keeper, const SessionFile *described) {
        const QString path = resolved(given);
        if (seen.contains(path))
            return;
        seen << path;
        Listed listed = described ? describe(*described, path, now) : listTranscript(path);
        listed.keeper = keeper;
        if (!listed.stamp.isEmpty())
            listing.transcripts << listed;
    };
    for (const auto &[folder, account] : folders) {
        for (const QString &path : folder.format->transcriptsIn(folder.path))
            add(path, folder.format, nullptr);
        const auto described = folder.format->sessionsIn(folder.path);
        if (!described) {
            listing.problems << described.error().message;
            continue;
        }
        for (const SessionFile &file : described->value_or(QList<SessionFile>()))
            add(file.path, nullptr, &file);
    }
    for (const SessionOwner &session : ofQuests) {
        if (!session.transcript.isEmpty())
            add(session.transcript, nullptr, nullptr);
    }
    std::ranges::stable_sort(listing.transcripts, {}, &Listed::modified);
    return listing;
}

} // namespace

Listed listTranscript(const QString &path)
{
    // By the time of any change, so that a file which has been made readable is tried again.
    // QFileInfo turns times into local ones, which would be a fifth of a search.
    if (struct stat file = {}; ::stat(QFile::encodeName(path).constData(), &file) == 0) {
        const qint64 changed = (file.st_ctim.tv_sec * 1'000'000'000) + file.st_ctim.tv_nsec;
        return {path, QString::number(file.st_size) + ' ' + QString::number(changed), file.st_size,
                file.st_mtime * 1000};
    }
    for (const Format *format : allFormats()) {
        if (const Stamp stamp = format->claims(path) ? format->stamp(path) : Stamp();
            stamp.exists) {
            const qint64 modified = stamp.modified.toMSecsSinceEpoch();
            return {path, QString("%1 %2").arg(stamp.size).arg(modified), stamp.size, modified};
        }
    }
    return {path};
}

Result<std::future<Listing>> startListing(const Context &context, const Belongings &belongings)
{
    return std::async(std::launch::async | std::launch::deferred, listAll,
                      TRY(allConfigFolders(context)), belongings.sessions(), context.clock());
}

} // namespace sq
