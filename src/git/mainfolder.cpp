#include "git/mainfolder.h"

#include "base/files.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace sq {
namespace {

constexpr auto subfolders = QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot;

QString parentOf(const QString &path)
{
    return QFileInfo(path).path();
}

QString nearestExisting(QString path)
{
    while (!QFileInfo::exists(path) && !QDir(path).isRoot())
        path = parentOf(path);
    return path;
}

/// With links resolved in as much of it as is still there.
QString realPath(const QString &path)
{
    const QString whole = resolvedPath(path);
    const QString existing = nearestExisting(whole);
    return QDir::cleanPath(resolvedPath(existing) + '/' + whole.mid(existing.size()));
}

QString textIn(const QString &file)
{
    // Reading a pipe would never end.
    return QFileInfo(file).isFile()
               ? QString::fromUtf8(readFile(file, megabyte).value_or(QByteArray())).trimmed()
               : QString();
}

/// The path that one of git's link files holds, or an empty string.
QString linkIn(const QString &file, const QString &label = {})
{
    const QString text = textIn(file);
    if (text.isEmpty() || !text.startsWith(label))
        return {};
    return realPath(QFileInfo(file).dir().filePath(text.mid(label.size())));
}

bool isGitFolder(const QString &path)
{
    return QFileInfo::exists(path + "/HEAD") && QFileInfo::exists(path + "/objects")
           && QFileInfo::exists(path + "/refs");
}

/// git passes over an empty `.git`, which sandboxes leave behind.
bool isCheckout(const QString &path)
{
    const QFileInfo mark(path + "/.git");
    const bool isHollow =
        mark.isDir() && mark.isExecutable() && !QFileInfo::exists(path + "/.git/HEAD");
    return isPresent(mark.filePath()) && !isHollow;
}

/// Where git keeps the records of a checkout or of a bare repository.
QString gitFolderOf(const QString &path)
{
    if (const QString linked = linkIn(path + "/.git", "gitdir: "); !linked.isEmpty())
        return linked;
    return QFileInfo(path + "/.git").isDir() ? path + "/.git" : path;
}

/// The main folder of the repository that keeps its records there.
QString ownerOf(const QString &gitFolder)
{
    static const QRegularExpression setting(R"re(^\s*worktree\s*=\s*"?(.+?)"?\s*$)re",
                                            QRegularExpression::MultilineOption);
    if (gitFolder.endsWith("/.git") || gitFolderOf(parentOf(gitFolder)) == gitFolder)
        return parentOf(gitFolder);
    // A submodule's records lie in its parent's, and name its checkout.
    const QString named = setting.match(textIn(gitFolder + "/config")).captured(1);
    const QString checkout = realPath(QDir(gitFolder).filePath(named));
    return gitFolderOf(checkout) == gitFolder ? checkout : gitFolder;
}

QString mainFolderOfCheckout(const QString &checkout)
{
    const QString own = linkIn(checkout + "/.git", "gitdir: ");
    if (own.isEmpty())
        return checkout;
    if (const QString common = linkIn(own + "/commondir"); !common.isEmpty())
        return ownerOf(common);
    const bool wasPruned = !QFileInfo::exists(own) && parentOf(own).endsWith(".git/worktrees");
    return wasPruned ? ownerOf(parentOf(parentOf(own))) : checkout;
}

/// This and those below give a main folder, or an empty string.
QString repositoryAround(const QString &folder)
{
    for (QString path = folder; !QDir(path).isRoot(); path = parentOf(path)) {
        if (!isCheckout(path) && !isGitFolder(path))
            continue;
        if (path != folder && holdsUnrelatedWork(path))
            return {};
        return isCheckout(path) ? mainFolderOfCheckout(path) : ownerOf(path);
    }
    return {};
}

QString neighbourThatLists(const QString &gone)
{
    constexpr int mostNeighbours = 500;
    QStringList listing;
    QDirIterator neighbours(nearestExisting(gone), subfolders);
    for (int count = 0; count < mostNeighbours && neighbours.hasNext(); ++count) {
        const QString neighbour = neighbours.next();
        if (std::ranges::any_of(worktreesListedBy(neighbour),
                                [&](const QString &worktree) { return isInside(gone, worktree); }))
            listing << repositoryAround(resolvedPath(neighbour));
    }
    listing.removeDuplicates();
    return listing.size() == 1 ? listing.first() : QString();
}

QString repositoryNamedIn(const QString &gone)
{
    static const QRegularExpression place(R"(\A(.*?[^/])(/\.|/\.[^/]+/|\.|__|[-_])worktrees/[^/])");
    const QRegularExpressionMatch match = place.match(gone);
    const QString named = match.captured(1);
    if (!match.hasMatch() || holdsUnrelatedWork(named))
        return {};
    if (isCheckout(named) || isGitFolder(named))
        return repositoryAround(resolvedPath(named));
    // A folder such as `my-worktrees` can hold those of any repository.
    const bool isPlainName = match.captured(2) == "-" || match.captured(2) == "_";
    return isPlainName || QFileInfo::exists(named) ? QString() : named;
}

QString repositoryOfGone(const QString &gone)
{
    if (const QString listing = neighbourThatLists(gone); !listing.isEmpty())
        return listing;
    // A repository that is still there counts for more than the name of one that has gone.
    const QString named = repositoryNamedIn(gone);
    const QString around = repositoryAround(gone);
    return QFileInfo::exists(named) || around.isEmpty() ? named : around;
}

} // namespace

QString mainFolderOf(const QString &folder)
{
    if (folder.isEmpty())
        return {};
    const QString path = realPath(folder);
    const QString main = QFileInfo::exists(path) ? repositoryAround(path) : repositoryOfGone(path);
    return main.isEmpty() ? path : main;
}

QStringList worktreesListedBy(const QString &mainFolder)
{
    QStringList worktrees;
    QDirIterator records(gitFolderOf(mainFolder) + "/worktrees", subfolders);
    while (records.hasNext()) {
        if (const QString mark = linkIn(records.next() + "/gitdir"); mark.endsWith("/.git"))
            worktrees << parentOf(mark);
    }
    return worktrees;
}

bool holdsUnrelatedWork(const QString &folder)
{
    static const QRegularExpression usual(
        R"(\A(?:(?:/var|/mnt/\w)?/(?:home|Users)(?:/[^/]+)?|/root|/tmp)\z)");
    return isInside(resolvedPath(QDir::homePath()), folder) || usual.match(folder).hasMatch();
}

} // namespace sq
