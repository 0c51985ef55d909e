#include "git/unsavedwork.h"

#include "base/files.h"
#include "git/snapshot.h"

#include <QDir>
#include <QRegularExpression>

namespace sq {
namespace {

QStringList inGitFolder(const QString &folder, const QStringList &arguments)
{
    // Or git would look for the working tree, which may have gone.
    return QStringList{"--git-dir=" + folder, "--work-tree=" + folder} + arguments;
}

Result<QStringList> linesOf(const Repository &any, const QString &gitFolder,
                            const QStringList &arguments)
{
    return TRY(any.text(inGitFolder(gitFolder, arguments))).split('\n', Qt::SkipEmptyParts);
}

/// Commits that HEAD was moved away from while it was on no branch. Only its log has them.
Result<QStringList> leftBehind(const QString &gitFolder)
{
    static const QRegularExpression leaving(R"(\tcheckout: moving from ([0-9a-f]{40,64}) to )");
    QStringList commits;
    const QString log = gitFolder + "/logs/HEAD";
    if (!QFileInfo::exists(log))
        return commits;
    for (const QRegularExpressionMatch &match :
         leaving.globalMatch(QString::fromUtf8(TRY(readFile(log)))))
        commits << match.captured(1);
    return commits;
}

bool isInTheMiddle(const QString &gitFolder)
{
    const QDir folder(gitFolder);
    return std::ranges::any_of(std::array{"rebase-merge", "rebase-apply", "sequencer", "MERGE_HEAD",
                                          "CHERRY_PICK_HEAD", "REVERT_HEAD", "BISECT_LOG"},
                               [&](const char *name) { return folder.exists(name); });
}

/// Whether a repository that would go has commits or stashes that neither a remote nor `twin` has.
Result<bool> hasOwnHistory(const Repository &any, const QString &gitFolder, const QString &twin)
{
    if (isInTheMiddle(gitFolder)
        || any.run(inGitFolder(gitFolder, {"rev-parse", "--quiet", "--verify", "refs/stash"})))
        return true;
    const QStringList own =
        TRY(linesOf(any, gitFolder,
                    QStringList{"rev-list", "--ignore-missing", "--all"}
                        + TRY(leftBehind(gitFolder)) + QStringList{"--not", "--remotes"}));
    if (own.isEmpty() || !QFileInfo(twin).isDir())
        return !own.isEmpty();
    const Result<QByteArray> lacking =
        any.run(inGitFolder(twin, {"rev-list", "--stdin", "--not", "--all", "--reflog"}),
                own.join('\n').toUtf8() + '\n');
    return !lacking || !lacking->isEmpty();
}

/// The repositories of submodules, by their paths below `folder`. Those that are not checked out
/// too.
QStringList modulesIn(const QString &folder, const QString &below)
{
    QStringList found;
    for (const QString &name :
         QDir(folder + '/' + below).entryList(QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot)) {
        const QString path = below + '/' + name;
        const bool isRepository = QFileInfo(folder + '/' + path + "/HEAD").isFile();
        if (isRepository)
            found << path;
        found += modulesIn(folder, isRepository ? path + "/modules" : path);
    }
    return found;
}

bool isBare(const QString &folder)
{
    return QFileInfo(folder + "/objects").isDir() && QFileInfo(folder + "/refs").isDir();
}

/// Every folder below that has a `.git`, which git shows only for some, or that is a bare
/// repository. Relative to the top.
Result<QStringList> repositoriesBelow(const QString &top)
{
    QStringList found;
    std::error_code error;
    const std::filesystem::path root = top.toStdString();
    for (std::filesystem::recursive_directory_iterator entry(root, error), end;
         !error && entry != end; entry.increment(error)) {
        if (entry->path().filename() == "HEAD"
            && isBare(QString::fromStdString(entry->path().parent_path())))
            found << QString::fromStdString(entry->path().parent_path().lexically_relative(root));
        if (entry->path().filename() != ".git")
            continue;
        entry.disable_recursion_pending();
        if (entry.depth() > 0)
            found << QString::fromStdString(entry->path().parent_path().lexically_relative(root));
    }
    if (error)
        return fail(
            Tr::tr("Could not read %1: %2.").arg(top, QString::fromStdString(error.message())));
    return found;
}

/// One working tree, without those within it.
Result<UnsavedWork> findInFiles(const Repository &tree, const QString &prefix)
{
    const Snapshot snapshot = TRY(Snapshot::take(tree, Snapshot::Care::Utmost));
    const QStringList changed = TRY(snapshot.uncommitted()) + snapshot.nestedRepositories();
    if (!changed.isEmpty())
        return UnsavedWork{Tr::tr("it has uncommitted changes in %n file(s), such as %1", nullptr,
                                  int(changed.size()))
                               .arg(prefix + changed.first())};
    UnsavedWork work;
    for (const QString &path : TRY(tree.paths(
             {"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"})))
        work.ignored << prefix + path;
    return work;
}

} // namespace

Result<QString> findWorkInGitFolder(const Repository &project, const QString &gitFolder)
{
    if (QFileInfo::exists(gitFolder + "/locked"))
        return Tr::tr("it is locked, by “git worktree lock”");
    if (isInTheMiddle(gitFolder))
        return Tr::tr("git is in the middle of a merge, a rebase or the like there");
    const QStringList tips =
        TRY(linesOf(project, gitFolder,
                    {"for-each-ref", "--format=%(objectname)", "refs/worktree"}))
        + TRY(leftBehind(gitFolder));
    if (!TRY(linesOf(project, gitFolder,
                     QStringList{"rev-list", "--ignore-missing", "--max-count=1", "HEAD"} + tips
                         + QStringList{"--not", "--branches", "--remotes", "--tags", "--"}))
             .isEmpty())
        return Tr::tr("it has commits that are on no branch");
    const QString common = QDir::cleanPath(gitFolder + "/../..");
    for (const QString &module : modulesIn(gitFolder, "modules")) {
        if (TRY(hasOwnHistory(project, gitFolder + '/' + module, common + '/' + module)))
            return Tr::tr("the submodule %1 has commits or stashes that exist only there")
                .arg(module.section('/', 1).replace("/modules/", "/"));
    }
    return QString();
}

Result<UnsavedWork> findUnsavedWork(const Repository &worktree)
{
    const QString gitFolder = TRY(worktree.text({"rev-parse", "--absolute-git-dir"}));
    UnsavedWork work = TRY(findInFiles(worktree, {}));
    if (work.reason.isEmpty())
        work.reason = TRY(findWorkInGitFolder(worktree, gitFolder));
    if (!work.reason.isEmpty())
        return work;
    for (const QString &path : TRY(repositoriesBelow(worktree.directory()))) {
        const Repository inner = worktree.at(worktree.directory() + '/' + path);
        // Tools leave an empty file of that name in their caches, to keep git out.
        if (const QFileInfo mark(inner.directory() + "/.git"); mark.isFile() && mark.size() == 0)
            continue;
        const bool hasFiles = isCheckedOut(inner.directory());
        const UnsavedWork within = hasFiles ? TRY(findInFiles(inner, path + '/')) : UnsavedWork();
        if (!within.reason.isEmpty())
            return within;
        const QString itsFolder =
            hasFiles ? TRY(inner.text({"rev-parse", "--absolute-git-dir"})) : inner.directory();
        const bool isSubmodule = isInside(itsFolder, gitFolder + "/modules");
        if (!isSubmodule && (itsFolder == gitFolder || TRY(hasOwnHistory(worktree, itsFolder, {}))))
            return UnsavedWork{
                Tr::tr("the repository %1 within it has commits or stashes that exist only there")
                    .arg(path)};
        work.ignored += isSubmodule ? within.ignored : QStringList();
    }
    return work;
}

} // namespace sq
