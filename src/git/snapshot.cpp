#include "git/snapshot.h"

#include <QDir>
#include <QSet>

namespace sq {
namespace {

/// So that the copy stands alone, and no setting makes git pass over a file.
QStringList thoroughly(const QStringList &arguments)
{
    return QStringList{"-c", "core.splitIndex=false",     "-c", "core.ignoreStat=false",
                       "-c", "core.ignoreCase=false",     "-c", "core.hooksPath=/dev/null",
                       "-c", "core.sparseCheckout=false", "-c", "diff.suppressBlankEmpty=false"}
           + arguments;
}

QByteArray pathIn(const QByteArray &entry)
{
    return entry.mid(entry.indexOf('\t') + 1);
}

QByteArray joined(const QByteArrayList &items)
{
    return items.isEmpty() ? QByteArray() : items.join('\0') + '\0';
}

} // namespace

Snapshot::Snapshot(const Repository &repository)
    : m_repository(repository), m_copy(repository.withIndex(m_folder->filePath("index")))
{
}

Result<Snapshot> Snapshot::take(const Repository &repository, Care care)
{
    Snapshot snapshot(repository);
    TRY(snapshot.copyIndex(care));
    for (const QByteArray &path : TRY(snapshot.m_copy.items(
             thoroughly({"ls-files", "-z", "--others", "--exclude-standard"})))) {
        if (path.endsWith('/'))
            snapshot.m_nested << QString::fromUtf8(path.chopped(1));
        else
            snapshot.m_untracked << path;
    }
    return snapshot;
}

Result<> Snapshot::copyIndex(Care care)
{
    const std::filesystem::path index = TRY(m_repository.ownPath("index")).toStdString();
    const std::filesystem::path copy = m_folder->filePath("index").toStdString();
    std::error_code error;
    // With its time, by which git knows that a file may have changed just after it was noted.
    if (std::filesystem::exists(index, error) && std::filesystem::copy_file(index, copy, error))
        std::filesystem::last_write_time(copy, std::filesystem::last_write_time(index, error),
                                         error);
    if (error || !m_folder->isValid())
        return fail(Tr::tr("Could not write %1: %2.")
                        .arg(m_folder->path(), m_folder->isValid()
                                                   ? QString::fromStdString(error.message())
                                                   : m_folder->errorString()));

    // An entry that is written anew has no flags, and nothing noted of its file.
    QByteArrayList anew;
    for (const QByteArray &line :
         TRY(m_copy.items(thoroughly({"ls-files", "-z", "--stage", "-v"})))) {
        const QByteArray entry = line.mid(2);
        if (entry.startsWith("160000")) {
            m_submodules << QString::fromUtf8(pathIn(entry));
            continue;
        }
        const bool isFlagged = line.front() != 'H' && line.front() != 'M';
        const bool isSkipped = line.front() == 'S' || line.front() == 's';
        if (isSkipped
            && !std::filesystem::exists(
                std::filesystem::symlink_status(m_repository.pathOf(pathIn(entry)), error)))
            continue; // Outside a sparse checkout.
        m_tracked << entry;
        if (isFlagged || care == Care::Utmost)
            anew << entry;
    }
    if (!anew.isEmpty())
        TRY(m_copy.run(thoroughly({"update-index", "-z", "--index-info"}), joined(anew)));
    return {};
}

Result<QList<Snapshot::File>> Snapshot::candidates(const QString &commit) const
{
    const QByteArrayList changed = TRY(m_copy.items(
        thoroughly({"diff-index", "-z", "--name-only", "--ignore-submodules", commit, "--"})));
    QList<File> files;
    for (const QByteArray &path : changed + m_untracked) {
        std::error_code error;
        const bool isFile = std::filesystem::is_regular_file(
            std::filesystem::symlink_status(m_repository.pathOf(path), error));
        files << File{path,
                      isFile ? qint64(std::filesystem::file_size(m_repository.pathOf(path), error))
                             : 0};
    }
    return files;
}

// Unlike the plumbing, it leaves out a file that has only been touched.
Result<QByteArrayList> Snapshot::diff(const QString &commit, const QStringList &options) const
{
    return m_copy.items(thoroughly(
        QStringList{"-c", "diff.autoRefreshIndex=true", "-c", "core.bigFileThreshold=16m", "diff",
                    "-z", "--no-ext-diff", "--no-textconv", "--no-color", "--no-relative",
                    "-O/dev/null", "--diff-algorithm=myers", "--ignore-submodules"}
        + options + QStringList{commit, "--"}));
}

/// A filter that strips a notebook's output makes git blind to that output. LFS hides nothing.
Result<QStringList> Snapshot::outOfGitsSight() const
{
    QByteArrayList paths;
    for (const QByteArray &entry : m_tracked)
        paths << pathIn(entry);
    const QByteArrayList said =
        TRY(m_copy.items({"check-attr", "-z", "--stdin", "filter"}, joined(paths)));
    QStringList changed;
    for (qsizetype index = 0; index < paths.size(); ++index) {
        const QByteArray filter = said.value((index * 3) + 2);
        if (filter == "unspecified" || filter == "unset" || filter == "lfs")
            continue;
        const QString path = QString::fromUtf8(paths[index]);
        const QString blob = QString::fromLatin1(m_tracked[index].split(' ').value(1));
        const QByteArray checkedOut =
            TRY(m_repository.run({"cat-file", "--filters", "--path=" + path, blob}));
        QFile file(m_repository.directory() + '/' + path);
        if (!file.open(QFile::ReadOnly) || file.size() != checkedOut.size()
            || file.readAll() != checkedOut)
            changed << path;
    }
    for (const QString &path : m_submodules) {
        const QString folder = m_repository.directory() + '/' + path;
        if (!isCheckedOut(folder)
            && !QDir(folder).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::System
                                     | QDir::NoDotAndDotDot))
            changed << path;
    }
    return changed;
}

Result<QStringList> Snapshot::uncommitted() const
{
    QStringList changed;
    for (const QString &line :
         TRY(m_copy.paths(thoroughly({"status", "--porcelain", "-z", "--no-renames", "-uno",
                                      "--ignore-submodules=dirty"}))))
        changed << line.mid(3);
    for (const QByteArray &path : m_untracked)
        changed << QString::fromUtf8(path);
    changed += TRY(outOfGitsSight());
    changed.removeDuplicates();
    return changed;
}

Result<QByteArray> Snapshot::patch(const QString &commit, const QList<File> &wanted,
                                   const QStringList &options, const QString &prefix,
                                   qsizetype limit) const
{
    if (wanted.isEmpty())
        return QByteArray();
    // An index that has the commit's own version of every other file, and is told to trust that.
    const Repository scratch = m_repository.withIndex(m_folder->filePath("patch-index"));
    TRY(scratch.run(thoroughly({"read-tree", commit})));
    const QByteArray placeholder = TRY(scratch.run({"hash-object", "-w", "--stdin"})).trimmed();
    QByteArrayList entries;
    QSet<QByteArray> paths;
    for (const File &file : wanted) {
        std::error_code error;
        const std::filesystem::file_status status =
            std::filesystem::symlink_status(m_repository.pathOf(file.path), error);
        const bool isThere =
            std::filesystem::is_regular_file(status) || std::filesystem::is_symlink(status);
        entries << (isThere ? "100644 " : "0 ") + placeholder + '\t' + file.path;
        paths << file.path;
    }
    TRY(scratch.run(thoroughly({"update-index", "-z", "--index-info"}), joined(entries)));
    QByteArrayList others = TRY(scratch.items(thoroughly({"ls-files", "-z"})));
    others.removeIf([&](const QByteArray &path) { return paths.contains(path); });
    TRY(scratch.run(thoroughly({"update-index", "-z", "--assume-unchanged", "--stdin"}),
                    joined(others)));
    // Plumbing, which takes none of the settings that shape a diff for people.
    return scratch.run(
        thoroughly(QStringList{"diff-index", "--patch", "--ignore-submodules",
                               "--src-prefix=a/" + prefix, "--dst-prefix=b/" + prefix}
                   + options + QStringList{commit, "--"}),
        {}, limit);
}

} // namespace sq
