#include "digest/folders.h"

#include <QDir>

namespace sq {
namespace {

bool lies(const QString &path, const QString &folder)
{
    return path.startsWith(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

QString usualHomeOf(const QString &folder)
{
    return folder.startsWith("/home/") || folder.startsWith("/Users/") ? folder.section('/', 0, 2)
                                                                       : QString();
}

} // namespace

Folders::Folders(const QString &first, const QString &last, const QString &alias)
    : m_root(QDir::cleanPath(first.isEmpty() ? alias : first)), m_alias(alias)
{
    // A session that began in a subfolder may have moved up to the repository.
    if (last.count('/') > 2 && lies(m_root, last))
        m_root = QDir::cleanPath(last);
}

void Folders::consider(const QString &folder, const QStringList &editedFiles)
{
    const bool isScratch =
        folder.count('/') < 3 || (folder.contains("/tmp/") && !m_root.contains("/tmp/"));
    if (isScratch || lies(m_root, folder) || holding(folder)
        || std::ranges::none_of(editedFiles,
                                [&](const QString &file) { return lies(file, folder); }))
        return;
    m_others.removeIf([&](const QString &other) { return lies(other, folder); });
    m_others << folder;
}

QString Folders::absolute(const QString &path, const QString &from) const
{
    // The session's user need not be this one, so only the project's own folder tells their home.
    if (path.startsWith("~/")) {
        const QString home =
            lies(m_root, QDir::homePath()) ? QDir::homePath() : usualHomeOf(m_root);
        if (QString full = QDir::cleanPath(home + path.mid(1));
            !home.isEmpty() && lies(full, m_root))
            return full;
    }
    if (path.startsWith('/') || path.startsWith('~') || path.startsWith('$')
        || path.mid(1, 1) == ':')
        return QDir::cleanPath(path);
    const QString base = from.isEmpty() ? m_root : absolute(from);
    return QDir::cleanPath(base.isEmpty() ? path : base + '/' + path);
}

std::optional<QString> Folders::holding(const QString &path) const
{
    // With no folder on record, as in a transcript that was copied away, any may be the project.
    if (m_root.isEmpty() ? !path.startsWith("/tmp") && !path.startsWith('$') : lies(path, m_root))
        return m_root;
    for (const QString &other : m_others) {
        if (lies(path, other))
            return other;
    }
    return std::nullopt;
}

QString Folders::within(const QString &path) const
{
    const QString folder = holding(path).value_or(QString());
    return folder.isEmpty() ? path : path.mid(folder.size() + 1);
}

QString Folders::relative(QString text) const
{
    for (const QString &folder : {m_root, m_alias}) {
        if (folder.count('/') < 2 || !text.contains(folder))
            continue;
        for (const char *form : {"cd %1 && ", "cd \"%1\" && ", "-C %1 "})
            text.remove(QString(form).arg(folder));
        const QString prefix = folder + '/';
        for (qsizetype at = 0; (at = text.indexOf(prefix, at)) >= 0;) {
            const QChar before = at > 0 ? text[at - 1] : QChar(' ');
            const QChar after =
                at + prefix.size() < text.size() ? text[at + prefix.size()] : QChar(' ');
            if (!before.isLetterOrNumber() && before != '/'
                && (after.isLetterOrNumber() || after == '.' || after == '_'))
                text.remove(at, prefix.size());
            else
                ++at;
        }
    }
    return text;
}

} // namespace sq
