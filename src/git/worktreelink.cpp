#include "git/worktreelink.h"

#include "base/files.h"
#include "git/submodules.h"

#include <QDir>
#include <QTemporaryDir>
#include <filesystem>

namespace sq {
namespace {

/// The path that one of the two files holds, which newer gits can write as a relative one.
QString targetOf(const QString &file)
{
    QString target = QString::fromUtf8(readFile(file).value_or(QByteArray())).trimmed();
    if (target.startsWith("gitdir: "))
        target = target.section(' ', 1);
    return target.isEmpty() ? target : resolvedPath(QFileInfo(file).dir().filePath(target));
}

QString worktreeOf(const QString &gitFolder)
{
    const QString file = targetOf(gitFolder + "/gitdir");
    return file.isEmpty() ? file : QFileInfo(file).path();
}

} // namespace

bool isLinked(const QString &worktree)
{
    const QString gitFolder = targetOf(worktree + "/.git");
    return !gitFolder.isEmpty() && worktreeOf(gitFolder) == resolvedPath(worktree);
}

Result<QString> gitFolderListedFor(const Repository &project, const QString &worktree)
{
    const QFileInfo place(worktree);
    const QString wanted = resolvedPath(place.path()) + '/' + place.fileName();
    for (const QFileInfo &folder :
         QDir(TRY(project.ownPath("worktrees"))).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (worktreeOf(folder.filePath()) == wanted)
            return folder.filePath();
    }
    return QString();
}

Result<bool> relink(const Repository &project, const QString &worktree)
{
    const QString name = QFileInfo(targetOf(worktree + "/.git")).fileName();
    const QString gitFolder = TRY(project.ownPath("worktrees/" + name));
    const QString listed = worktreeOf(gitFolder);
    const QString folder = resolvedPath(worktree);
    if (name.isEmpty() || listed.isEmpty() || (listed != folder && isCheckedOut(listed)))
        return false;
    // Not `git worktree repair`, which also takes over every other worktree that the project lists.
    TRY(writeFile(gitFolder + "/gitdir", folder.toUtf8() + "/.git\n"));
    TRY(writeFile(folder + "/.git", "gitdir: " + gitFolder.toUtf8() + '\n'));
    TRY(relinkSubmodules(project.at(folder)));
    return true;
}

Result<> adoptAsWorktree(const Repository &project, const QString &worktree, const QString &branch)
{
    const QString folder = resolvedPath(worktree);
    const QString former = targetOf(folder + "/.git");
    // git adds a worktree only where there is none.
    const QTemporaryDir scratch(folder + "-XXXXXX");
    const QString empty = scratch.filePath(QFileInfo(folder).fileName());
    TRY(project.run({"worktree", "add", "--no-checkout", empty, branch}));
    TRY(project.at(empty).run({"read-tree", "HEAD"}));
    const QString gitFolder = targetOf(empty + "/.git");
    if (former != gitFolder && QFileInfo(former + "/modules").isDir()) {
        std::error_code error;
        std::filesystem::copy((former + "/modules").toStdString(),
                              (gitFolder + "/modules").toStdString(),
                              std::filesystem::copy_options::recursive, error);
        if (error)
            return fail(Tr::tr("Could not write %1: %2.")
                            .arg(gitFolder, QString::fromStdString(error.message())));
    }
    TRY(writeFile(folder + "/.git", "gitdir: " + gitFolder.toUtf8() + '\n'));
    QFile::remove(empty + "/.git");
    return withoutValue(relink(project, folder));
}

} // namespace sq
