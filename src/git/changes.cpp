#include "git/changes.h"

#include "base/files.h"
#include "git/snapshot.h"

#include <QLocale>
#include <QSet>

namespace sq {
namespace {

/// A working tree or one of its submodules.
struct Tree
{
    Snapshot snapshot;
    QString prefix; ///< Empty, or its path and a slash.
    QString commit;
    QList<Snapshot::File> files;
    bool isNew = false; ///< A submodule that the commit does not have, or one within such.
};

Result<> addTrees(const Repository &top, const QString &prefix, const QString &commit, bool isNew,
                  QList<Tree> &trees)
{
    const Snapshot snapshot = TRY(Snapshot::take(top));
    const QList<Snapshot::File> files = TRY(snapshot.candidates(commit));
    trees << Tree{snapshot, prefix, commit, files, isNew};
    for (const QString &path : snapshot.submodules()) {
        const Repository submodule = top.at(top.directory() + '/' + path);
        if (!isCheckedOut(submodule.directory()))
            continue;
        // One that was added since, or that lacks the commit, is measured against its own HEAD.
        const Result<QString> pin = top.text({"rev-parse", commit + ':' + path});
        const Result<QString> pinned = submodule.resolve(pin.value_or("HEAD"));
        if (const Result<QString> base = pinned ? pinned : submodule.resolve("HEAD"))
            TRY(addTrees(submodule, prefix + path + '/', *base, isNew || !pin, trees));
    }
    return {};
}

Result<QList<Tree>> treesOf(const Repository &repository, const QString &commit)
{
    QList<Tree> trees;
    TRY(addTrees(repository.at(TRY(repository.root())), {}, commit, false, trees));
    return trees;
}

QString sizeText(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, 0, QLocale::DataSizeTraditionalFormat);
}

QString onlyNamed(const QString &path, const QString &reason)
{
    return QString("diff --git a/%1 b/%1\n%2\n").arg(QString(path).replace('\n', ' '), reason);
}

} // namespace

Result<QString> describeChanges(const Repository &repository, const QString &commit)
{
    constexpr qint64 largestFile = 2 * megabyte;
    constexpr qsizetype mostNamed = 200;
    qint64 bytesLeft = 32 * megabyte;
    qsizetype filesLeft = 5000;
    QByteArray shown;
    QStringList named;
    for (const Tree &tree : TRY(treesOf(repository, commit))) {
        QList<Snapshot::File> wanted;
        for (const Snapshot::File &file : tree.files) {
            if (file.size <= std::min(largestFile, bytesLeft) && filesLeft-- > 0) {
                bytesLeft -= file.size;
                wanted << file;
            } else {
                named << onlyNamed(tree.prefix + QString::fromUtf8(file.path),
                                   Tr::tr("Not read: %1.").arg(sizeText(file.size)));
            }
        }
        for (const QString &path : tree.snapshot.nestedRepositories())
            named << onlyNamed(tree.prefix + path, Tr::tr("A repository of its own."));
        const qsizetype room = (8 * megabyte) - shown.size();
        shown +=
            TRY(tree.snapshot.patch(tree.commit, wanted, {"--find-renames"}, tree.prefix, room))
                .left(room);
    }
    if (named.size() > mostNamed)
        named = named.first(mostNamed)
                << Tr::tr("%n more file(s) are not shown.", nullptr, int(named.size() - mostNamed))
                       + '\n';
    return QString::fromUtf8(shown) + named.join(QString());
}

Result<CopiedChanges> copyChanges(const Repository &repository, const QString &commit)
{
    constexpr qint64 limit = 100 * megabyte;
    const QList<Tree> trees = TRY(treesOf(repository, commit));
    qint64 total = 0;
    std::pair<qint64, QString> largest;
    for (const Tree &tree : trees) {
        for (const Snapshot::File &file : tree.files) {
            total += file.size;
            largest =
                std::max(largest, std::pair(file.size, tree.prefix + QString::fromUtf8(file.path)));
        }
    }
    const auto refuse = [&] {
        return fail(
            Tr::tr(
                "The uncommitted changes are too large to carry: the limit is 100 MB, and they have %1, of which %2 has %3. Commit or ignore the large files, or hand off without the changes.")
                .arg(sizeText(total), largest.second, sizeText(largest.first)));
    };
    if (total > limit)
        return refuse();

    CopiedChanges copy;
    for (const Tree &tree : trees) {
        if (tree.isNew) {
            copy.leftBehind << tree.prefix.chopped(1);
            continue;
        }
        // A patch also holds what it removes.
        const qsizetype room = (3 * limit) - copy.patch.size();
        const QByteArray patch =
            TRY(tree.snapshot.patch(tree.commit, tree.files, {"--binary"}, tree.prefix, room));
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

Result<> applyChanges(const Repository &fresh, const QString &patch)
{
    QByteArrayList paths =
        TRY(fresh.items({"apply", "--whitespace=nowarn", "--numstat", "-z", patch}));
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
    paths.removeIf([&](const QByteArray &path) { return !isTracked.contains(path); });
    // Where git is too old for this, the patch says what is lacking.
    std::ignore = fresh.run({"-c", "index.sparse=false", "checkout-index", "--force",
                             "--ignore-skip-worktree-bits", "-z", "--stdin"},
                            paths.join('\0'));
    return withoutValue(fresh.run({"apply", "--binary", "--whitespace=nowarn", patch}));
}

} // namespace sq
