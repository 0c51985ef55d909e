#include "transcript/format.h"

#include "transcript/compressed.h"
#include "transcript/replay.h"
#include "transcript/sessionfile.h"

#include <QFileInfo>

namespace sq {
namespace {

QString newestWithId(QList<SessionFile> files, const QString &id)
{
    files.removeIf([&](const SessionFile &file) { return file.id != id; });
    return files.isEmpty() ? QString()
                           : std::ranges::max_element(files, {}, &SessionFile::ended)->path;
}

} // namespace

Stamp stampOfFile(const QString &path)
{
    const QFileInfo file(path);
    return {file.exists(), isCompressed(path) ? unpackedSize(path) : file.size(),
            file.lastModified()};
}

Result<std::optional<QList<SessionFile>>> Format::sessionsIn(const QString &) const
{
    return std::nullopt;
}

QString Format::locate(const QString &path, const QString &id, const QString &configFolder) const
{
    if (id.isEmpty() || stamp(path).exists)
        return {};
    if (const auto described = sessionsIn(configFolder).value_or(std::nullopt))
        return newestWithId(*described, id);
    // Most names hold the start of the id, which spares a look into all the others.
    const QStringList all = transcriptsIn(configFolder);
    for (const QStringList &paths : {all.filter(id.left(8)), all}) {
        QList<SessionFile> files;
        for (const QString &one : paths)
            files << peekConversation(one, {this}).value_or(SessionFile());
        if (QString found = newestWithId(files, id); !found.isEmpty())
            return found;
    }
    return {};
}

Result<> Format::laterVersion(const QString &path, const QString &version, int newest) const
{
    return fail(
        Tr::tr(
            "%1 is in version %2 of %4's format, and Sidequest reads it up to version %3. Update Sidequest.")
            .arg(path, version, QString::number(newest), m_name));
}

std::unique_ptr<QIODevice> Format::open(const QString &path) const
{
    if (isCompressed(path))
        return openUnpacked(path);
    auto file = std::make_unique<QFile>(path);
    return file->open(QIODevice::ReadOnly | QIODevice::Unbuffered) ? std::move(file) : nullptr;
}

QByteArray Format::openingOf(const QString &path) const
{
    const std::unique_ptr<QIODevice> device = open(path);
    return device ? device->read(4096) : QByteArray();
}

std::unique_ptr<Replay> Format::replay(std::deque<Entry> &entries) const
{
    return std::make_unique<Replay>(entries);
}

} // namespace sq
