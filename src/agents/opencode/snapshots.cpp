#include "agents/opencode/snapshots.h"

#include "agents/opencode/opencode.h"

#include <QFileInfo>

namespace sq::opencode {
namespace {

/// A time this recent could also be that of the next change.
bool isFresh(qint64 time)
{
    return std::abs(QDateTime::currentMSecsSinceEpoch() - time) < 100;
}

/// Empty if they have only just been written.
QString stateOfFiles(const QString &store)
{
    QString state;
    const QString real = QFileInfo(store).canonicalFilePath();
    for (const QFileInfo &file : {QFileInfo(real), QFileInfo(real + "-wal")}) {
        const qint64 changed = file.exists() ? file.metadataChangeTime().toMSecsSinceEpoch() : 0;
        if (isFresh(changed))
            return {};
        state += QString("%1 %2 ").arg(file.size()).arg(changed);
    }
    return state;
}

} // namespace

std::pair<QString, QString> splitPath(const QString &path)
{
    const qsizetype mark = path.lastIndexOf("#ses_");
    if (mark < 0 || path.indexOf('/', mark) >= 0 || path.indexOf('.', mark) >= 0)
        return {path, {}};
    return {path.left(mark), path.mid(mark + 1)};
}

void Snapshots::keep(const QString &path, const QByteArray &lines)
{
    // One that is larger than the cache leaves room for its sub-agents.
    m_lines.insert(path, new QByteArray(lines), std::min(lines.size(), m_lines.maxCost() * 3 / 4));
}

Result<> Snapshots::readSession(const QString &path, bool needsLines, Known &known)
{
    const auto [file, id] = splitPath(path);
    if (id.isEmpty()) {
        const QByteArray lines = TRY(renderExport(file));
        known.stamp = {true, lines.size(), QFileInfo(file).lastModified()};
        keep(path, lines);
        return {};
    }
    const std::unique_ptr<StoreReader> store = TRY(StoreReader::open(file));
    Outline outline = TRY(store->outline(id));
    if (outline.version.isEmpty()) {
        known = {.stamp = {}};
        m_lines.remove(path);
        return {};
    }
    const bool isSettled = !isFresh(outline.lastChange);
    if (needsLines || outline.version != known.outline.version) {
        const QByteArray lines = TRY(store->render(id));
        known.stamp = {true, lines.size(), QDateTime::fromMSecsSinceEpoch(outline.lastChange)};
        keep(path, lines);
    }
    if (!isSettled)
        outline.version.clear();
    known.outline = outline;
    return {};
}

Result<Stamp> Snapshots::read(const QString &path, bool needsLines)
{
    const QString file = splitPath(path).first;
    if (!QFileInfo::exists(file))
        return Stamp();
    Known &known = m_known[path];
    const QString files = stateOfFiles(file);
    if (needsLines || files.isEmpty() || files != known.files) {
        TRY(readSession(path, needsLines, known));
        known.files = files;
    }
    return known.stamp;
}

Result<Stamp> Snapshots::refresh(const QString &path)
{
    const QMutexLocker lock(&m_mutex);
    return read(path, false);
}

Stamp Snapshots::lastStamp(const QString &path)
{
    const QMutexLocker lock(&m_mutex);
    return m_known.value(path).stamp;
}

Result<QByteArray> Snapshots::lines(const QString &path)
{
    const QMutexLocker lock(&m_mutex);
    if (!m_lines.contains(path))
        TRY(read(path, true));
    const QByteArray *kept = m_lines.object(path);
    return kept ? *kept : QByteArray();
}

QStringList Snapshots::subAgents(const QString &path)
{
    const QMutexLocker lock(&m_mutex);
    QStringList paths;
    for (const QString &id : m_known.value(path).outline.subAgents)
        paths << transcriptPath(splitPath(path).first, id);
    return paths;
}

Result<QList<SessionFile>> Snapshots::sessionsOf(const QString &store)
{
    const QMutexLocker lock(&m_mutex);
    return TRY(StoreReader::open(store))->sessions();
}

} // namespace sq::opencode
