#include "git/changes.h"

#include "base/files.h"
#include "base/text.h"
#include "git/trees.h"

#include <QRegularExpression>
#include <QSet>

namespace sq {

Result<CopiedChanges> copyChanges(const Repository &repository, const QString &commit)
{
    constexpr qint64 limit = 100 * megabyte;
    const QList<MeasuredTree> trees = TRY(treesOf(repository.at(TRY(repository.root())), commit));
    QHash<QString, QList<Snapshot::File>> files;
    qint64 total = 0;
    std::pair<qint64, QString> largest;
    for (const MeasuredTree &tree : trees) {
        files[tree.prefix] = TRY(tree.snapshot.candidates(tree.commit));
        for (const Snapshot::File &file : std::as_const(files[tree.prefix])) {
            total += file.size;
            largest =
                std::max(largest, std::pair(file.size, tree.prefix + QString::fromUtf8(file.path)));
        }
    }
    const auto refuse = [&] {
        return fail(
            Tr::tr(
                "The uncommitted changes are too large to carry: the limit is 100 MB, and they have %1, of which %2 has %3. Commit or ignore the large files, or hand off without the changes.")
                .arg(sizeText(total, 0), largest.second, sizeText(largest.first, 0)));
    };
    if (total > limit)
        return refuse();

    CopiedChanges copy;
    for (const MeasuredTree &tree : trees) {
        if (tree.isNew) {
            copy.leftBehind << tree.prefix.chopped(1);
            continue;
        }
        // A patch also holds what it removes.
        const qsizetype room = (3 * limit) - copy.patch.size();
        const QByteArray patch = TRY(
            tree.snapshot.patch(tree.commit, files[tree.prefix], {"--binary"}, tree.prefix, room));
        if (patch.size() > room)
            return refuse();
        copy.patch += patch;
        if (!tree.prefix.isEmpty() && !patch.isEmpty())
            copy.submodules << tree.prefix.chopped(1);
        for (const QString &path :
             tree.snapshot.nestedRepositories() + TRY(tree.snapshot.outOfGitsSight()))
            copy.leftBehind << tree.prefix + path;
    }
    return copy;
}

Result<> applyChanges(const Repository &fresh, const QString &patch, const QStringList &without)
{
    static const QRegularExpression wildcard(R"(([*?[\\]))");
    QStringList apply{"apply", "--whitespace=nowarn"};
    for (QString path : without)
        apply << "--exclude=" + path.replace(wildcard, R"(\\1)") + "/*";
    QByteArrayList paths = TRY(fresh.items(apply + QStringList{"--numstat", "-z", patch}));
    for (QByteArray &line : paths)
        line = line.mid(line.indexOf('\t', line.indexOf('\t') + 1) + 1);
    // A hook may have written a file of the same name, and a sparse checkout may lack one.
    for (const QByteArray &path :
         TRY(fresh.items({"ls-files", "-z", "--others", "--exclude-standard"}))) {
        if (paths.contains(path))
            QFile::remove(fresh.directory() + '/' + QString::fromUtf8(path));
    }
    const QByteArrayList tracked = TRY(fresh.items({"ls-files", "-z"}));
    const QSet<QByteArray> isTracked(tracked.begin(), tracked.end());
    const QSet<QByteArray> changed(paths.begin(), paths.end());
    paths.removeIf([&](const QByteArray &path) { return !isTracked.contains(path); });
    // Where git is too old for this, the patch says what is lacking.
    std::ignore = fresh.run({"-c", "index.sparse=false", "checkout-index", "--force",
                             "--ignore-skip-worktree-bits", "-z", "--stdin"},
                            paths.join('\0'));
    TRY(fresh.run(apply + QStringList{"--binary", patch}));
    // One that was added by force would now be ignored, and so lost at the next step.
    QByteArrayList forced =
        TRY(fresh.items({"ls-files", "-z", "--others", "--ignored", "--exclude-standard"}));
    forced.removeIf([&](const QByteArray &path) { return !changed.contains(path); });
    if (!forced.isEmpty())
        std::ignore = fresh.run({"--literal-pathspecs", "add", "--force", "--pathspec-from-file=-",
                                 "--pathspec-file-nul"},
                                forced.join('\0'));
    return {};
}

} // namespace sq
