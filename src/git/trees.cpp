#include "git/trees.h"

namespace sq {
namespace {

Result<> addTrees(const Repository &top, const QString &prefix, const QString &commit, bool isNew,
                  QList<MeasuredTree> &trees)
{
    const Snapshot snapshot = TRY(Snapshot::take(top));
    trees << MeasuredTree{snapshot, prefix, commit, isNew};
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

} // namespace

Result<QList<MeasuredTree>> treesOf(const Repository &top, const QString &commit)
{
    QList<MeasuredTree> trees;
    TRY(addTrees(top, {}, commit, false, trees));
    return trees;
}

} // namespace sq
