#include "agents/codex/rollouts.h"

#include <QDirIterator>
#include <QJsonDocument>
#include <QRegularExpression>

namespace sq::codex {
namespace {

constexpr qsizetype idLength = 36;

/// Its name without folder and endings.
QString stemOf(const QString &path)
{
    const QString name = path.sliced(path.lastIndexOf('/') + 1);
    return name.left(name.indexOf(".jsonl"));
}

/// That of the part, or else of the thread. Later ones sort later.
QString lastIdOf(const QString &path)
{
    return stemOf(path).right(idLength);
}

QDate dayOf(const QString &path)
{
    return QDate::fromString(stemOf(path).mid(8, 10), Qt::ISODate);
}

/// Empty for a rollout that is not where Codex keeps them.
QString configFolderOf(const QString &path)
{
    if (path.section('/', -2, -2) == "archived_sessions")
        return path.section('/', 0, -3);
    return path.section('/', -5, -5) == "sessions" ? path.section('/', 0, -6) : QString();
}

QString dayFolder(const QString &configFolder, QDate day)
{
    return configFolder + "/sessions/" + day.toString(Qt::ISODate).replace('-', '/');
}

QStringList filesIn(const QString &folder, QDirIterator::IteratorFlags flags = {})
{
    QStringList files;
    for (QDirIterator inside(folder, QDir::Files, flags); inside.hasNext();) {
        const QString path = inside.next();
        // While it is packed or unpacked, there are both.
        if (path.endsWith(".jsonl")
            || (path.endsWith(".jsonl.zst") && !QFileInfo::exists(path.chopped(4))))
            files << path;
    }
    return files;
}

/// Those that began on these days, and so no more than need be looked into.
QStringList rolloutsOfDays(const QString &configFolder, QDate first, QDate last)
{
    QStringList files = filesIn(configFolder + "/archived_sessions");
    files.removeIf([&](const QString &path) { return dayOf(path) < first || dayOf(path) > last; });
    constexpr int mostDays = 3660;
    for (QDate day = std::max(first, last.addDays(-mostDays)); day <= last; day = day.addDays(1))
        files += filesIn(dayFolder(configFolder, day));
    return files;
}

/// The thread that started it, if it is a sub-agent's.
QString parentOf(const QString &path, const Format &format)
{
    static const QRegularExpression field(R"re("parent_thread_id": ?"([^"]+)")re");
    const QByteArray opening = format.openingOf(path);
    return field.match(QString::fromUtf8(opening).section('\n', 0, 0)).captured(1);
}

QStringList earlierParts(SessionFile file)
{
    QStringList parts;
    const QString thread = file.id;
    while (!file.baseId.isEmpty()) {
        file = peekSession(baseRollout(file), {file.format}).value_or(SessionFile());
        if (file.id != thread || parts.contains(file.path))
            break;
        parts << file.path;
    }
    return parts;
}

} // namespace

QStringList rolloutsIn(const QString &configFolder)
{
    return filesIn(configFolder + "/sessions", QDirIterator::Subdirectories)
           + filesIn(configFolder + "/archived_sessions");
}

QString movedRollout(const QString &path)
{
    if (path.isEmpty() || QFileInfo::exists(path))
        return {};
    QStringList folders{path.section('/', 0, -2)};
    if (const QString home = configFolderOf(path); !home.isEmpty())
        folders << home + "/archived_sessions" << dayFolder(home, dayOf(path));
    for (const QString &folder : std::as_const(folders)) {
        for (const char *ending : {".jsonl", ".jsonl.zst"}) {
            if (QString moved = folder + '/' + stemOf(path) + ending; QFileInfo::exists(moved))
                return moved;
        }
    }
    return {};
}

QString latestPart(const QString &path, const QString &thread, const QString &configFolder)
{
    if (thread.size() != idLength)
        return {};
    const QStringList parts = rolloutsIn(configFolder).filter('-' + thread);
    if (parts.isEmpty())
        return {};
    const QString latest = std::ranges::max(parts, {}, lastIdOf);
    const bool isLater = stemOf(path).contains(thread) && lastIdOf(latest) > lastIdOf(path);
    return isLater || !QFileInfo::exists(path) ? latest : QString();
}

bool isArchived(const QString &thread, const QString &configFolder)
{
    return !filesIn(configFolder + "/archived_sessions").filter('-' + thread).isEmpty();
}

QString baseRollout(const SessionFile &file)
{
    const auto isBase = [&](const QString &path) {
        return stemOf(path).endsWith(file.baseId) && path != file.path;
    };
    QStringList paths = filesIn(QFileInfo(file.path).path());
    if (const QString home = configFolderOf(file.path);
        !home.isEmpty() && std::ranges::none_of(paths, isBase))
        paths = rolloutsIn(home);
    const auto found = std::ranges::find_if(paths, isBase);
    return found == paths.end() ? QString() : *found;
}

QStringList relatedRollouts(const SessionFile &file)
{
    if (file.id.isEmpty())
        return {};
    QStringList related = earlierParts(file);
    const QString home = configFolderOf(file.path);
    const QDate first = dayOf(related.isEmpty() ? file.path : related.last());
    if (home.isEmpty() || !first.isValid())
        return related;
    // A name has the local day, and a sub-agent can start another after its parent's last word.
    QMultiHash<QString, QString> children;
    for (const QString &path :
         rolloutsOfDays(home, first, std::max(first, file.ended.date()).addDays(2)))
        children.insert(parentOf(path, *file.format), path);
    for (QStringList parents{file.id}; !parents.isEmpty();) {
        const QString parent = parents.takeLast();
        for (const QString &child : children.values(parent)) {
            related << child;
            parents << lastIdOf(child);
        }
        children.remove(parent);
    }
    return related;
}

QString ThreadNames::of(const QString &rollout, const QString &thread)
{
    const QString home = configFolderOf(rollout);
    if (home.isEmpty())
        return {};
    QFile file(home + "/session_index.jsonl");
    const Stamp stamp = stampOfFile(file.fileName());
    const std::scoped_lock lock(m_mutex);
    Index &index = m_indexes[home];
    if (stamp.size != index.stamp.size || stamp.modified != index.stamp.modified) {
        index = {stamp};
        for (const bool isOpen = file.open(QFile::ReadOnly); isOpen && !file.atEnd();) {
            const QJsonDocument entry = QJsonDocument::fromJson(file.readLine());
            if (entry["thread_name"].isString())
                index.names[entry["id"].toString()] = entry["thread_name"].toString();
        }
    }
    return index.names.value(thread);
}

} // namespace sq::codex
