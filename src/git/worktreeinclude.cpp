#include "git/worktreeinclude.h"

#include "base/files.h"

#include <QTemporaryDir>

#include <filesystem>

namespace sq {
namespace {

namespace fs = std::filesystem;

QString listIn(const QString &folder)
{
    return folder + "/.worktreeinclude";
}

/// Seen as a tree of its own with nothing tracked, so that the patterns start at this folder.
Result<QByteArrayList> filesMatching(const Repository &project, const QString &patterns)
{
    const QTemporaryDir scratch;
    TRY(writeFile(scratch.filePath("patterns"), patterns.toUtf8() + '\n'));
    return project.withIndex(scratch.filePath("index"))
        .items({"--work-tree=" + project.directory(), "ls-files", "-z", "--others", "--ignored",
                "--exclude-from=" + scratch.filePath("patterns")});
}

/// A tracked file never counts as ignored.
Result<QByteArrayList> ignoredAmong(const Repository &repository, const QByteArrayList &names)
{
    QByteArray input;
    for (const QByteArray &name : names)
        input += "./" + name + '\0';
    const Finished said = TRY(repository.attempt({"check-ignore", "-z", "--stdin"}, input));
    if (said.exitCode != 0 && said.exitCode != 1)
        return fail(Tr::tr("git failed in %1: %2").arg(repository.directory(), said.errors));
    QByteArrayList ignored = said.output.split('\0');
    ignored.removeLast();
    for (QByteArray &name : ignored)
        name.remove(0, 2);
    return ignored;
}

/// Whether a link or a submodule lies on the way, behind which git has no say.
bool leadsElsewhere(const Repository &worktree, const QByteArray &name)
{
    std::error_code error;
    for (qsizetype end = name.indexOf('/'); end > 0; end = name.indexOf('/', end + 1)) {
        const fs::path folder = worktree.pathOf(name.first(end));
        if (fs::is_symlink(fs::symlink_status(folder, error)) || fs::exists(folder / ".git", error))
            return true;
    }
    return false;
}

} // namespace

Result<QString> readIncludeList(const QString &folder)
{
    return isPresent(listIn(folder)) ? readText(listIn(folder), megabyte) : QString();
}

Result<> writeIncludeList(const QString &folder, const QString &patterns)
{
    return writeUsersFile(listIn(folder), patterns.trimmed().toUtf8() + '\n');
}

Result<QStringList> copyIncluded(const Repository &project, const Repository &worktree,
                                 const Cancel &cancel)
{
    QStringList problems;
    const QString patterns = TRY(readIncludeList(project.directory()));
    if (patterns.trimmed().isEmpty())
        return problems;
    const auto leaveOut = [&](const QByteArray &name, const QString &reason) {
        problems << Tr::tr("%1 was not copied: %2.").arg(QString::fromUtf8(name), reason);
    };

    QByteArrayList wanted;
    std::error_code error;
    for (const QByteArray &name :
         TRY(ignoredAmong(project, TRY(filesMatching(project, patterns))))) {
        const fs::file_status status = fs::symlink_status(project.pathOf(name), error);
        if (fs::is_symlink(status) || leadsElsewhere(worktree, name))
            leaveOut(name, Tr::tr("it is a link, or behind one"));
        else if (fs::is_regular_file(status)
                 && !fs::exists(fs::symlink_status(worktree.pathOf(name), error)))
            wanted << name;
    }

    const QByteArrayList ignoredThere = TRY(ignoredAmong(worktree, wanted));
    const QSet<QByteArray> isSafe(ignoredThere.begin(), ignoredThere.end());
    for (const QByteArray &name : std::as_const(wanted)) {
        TRY(cancel.check());
        if (!isSafe.contains(name)) {
            leaveOut(name, Tr::tr("this branch does not ignore it, so it could be committed"));
            continue;
        }
        const fs::path copy = worktree.pathOf(name);
        fs::create_directories(copy.parent_path(), error);
        if (!fs::copy_file(project.pathOf(name), copy, error))
            leaveOut(name, QString::fromStdString(error.message()));
    }
    return problems;
}

} // namespace sq
