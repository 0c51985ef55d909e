#include "git/submodules.h"

#include "base/files.h"

namespace sq {
namespace {

QStringList pathInEach(QStringList folders, const QString &path)
{
    for (QString &folder : folders)
        folder += '/' + path;
    return folders;
}

Result<> fill(const Repository &worktree, const QString &name, const QString &path,
              const QString &source, const QStringList &others)
{
    const QStringList update{"-c",
                             "submodule." + name + ".active=true",
                             "--literal-pathspecs",
                             "submodule",
                             "update",
                             "--checkout",
                             "--",
                             path};
    const QString key = "submodule." + name + ".url";
    const Result<QString> address = worktree.at(source).text({"config", "remote.origin.url"});
    const Result<QByteArray> copied = worktree.run(
        QStringList{"-c", key + '=' + source, "-c", "protocol.file.allow=always"} + update);
    const Repository submodule = worktree.at(worktree.directory() + '/' + path);
    if (!isCheckedOut(submodule.directory()))
        return fail({});
    if (address)
        TRY(submodule.run({"config", "remote.origin.url", *address}));
    for (const QString &other : copied ? QStringList() : others) {
        if (isCheckedOut(other))
            std::ignore = submodule.run({"-c", "protocol.file.allow=always", "fetch",
                                         "--no-recurse-submodules", other, "HEAD",
                                         "refs/heads/*:refs/remotes/worktree/*"});
    }
    // The branch may pin a commit that the copy has yet to fetch.
    return copied ? Result<>()
                  : withoutValue(worktree.run(
                        QStringList{"-c", key + '=' + address.value_or(source)} + update));
}

} // namespace

QStringList fillSubmodules(const Repository &worktree, const QString &original,
                           const QStringList &others)
{
    QStringList empty;
    const QMap<QString, QString> submodules = worktree.submodules();
    for (const auto &[name, path] : submodules.asKeyValueRange()) {
        const QString folder = resolvedPath(worktree.directory() + '/' + path);
        const QString source = original + '/' + path;
        // .gitmodules may name one that was removed, or one outside a sparse checkout.
        if (!folder.startsWith(resolvedPath(worktree.directory()) + '/')
            || !QFileInfo(folder).isDir())
            continue;
        const QStringList copies = pathInEach(others, path);
        if (!isCheckedOut(source) || !fill(worktree, name, path, source, copies)) {
            empty << path;
            continue;
        }
        for (const QString &inner : fillSubmodules(worktree.at(folder), source, copies))
            empty << path + '/' + inner;
    }
    return empty;
}

QStringList unfilledSubmodules(const Repository &worktree)
{
    QStringList unfilled;
    for (const QString &path : worktree.submodules()) {
        const Result<QString> pin = worktree.text({"rev-parse", "--verify", "HEAD:" + path});
        const Repository submodule = worktree.at(resolvedPath(worktree.directory() + '/' + path));
        if (!pin || !submodule.directory().startsWith(resolvedPath(worktree.directory()) + '/'))
            continue;
        if (!isCheckedOut(submodule.directory())
            || submodule.resolve("HEAD").value_or("") != *pin) {
            unfilled << path;
            continue;
        }
        for (const QString &inner : unfilledSubmodules(submodule))
            unfilled << path + '/' + inner;
    }
    return unfilled;
}

QStringList followPins(const Repository &worktree, const QString &earlier,
                       const QStringList &others)
{
    QStringList behind;
    for (const QString &path : worktree.submodules()) {
        const Repository submodule = worktree.at(worktree.directory() + '/' + path);
        const Result<QString> was = worktree.text({"rev-parse", earlier + ':' + path});
        const Result<QString> pin = worktree.text({"rev-parse", "HEAD:" + path});
        if (!was || !pin || *was == *pin || !isCheckedOut(submodule.directory())
            || submodule.resolve("HEAD").value_or("") == *pin)
            continue;
        const QStringList copies = pathInEach(others, path);
        for (const QString &source : copies + QStringList("origin")) {
            if (!submodule.resolve(*pin))
                std::ignore = submodule.run({"-c", "protocol.file.allow=always", "fetch",
                                             "--no-recurse-submodules", source, *pin});
        }
        if (submodule.resolve("HEAD").value_or("") != *was
            || !submodule.run({"checkout", "--quiet", "--no-overwrite-ignore", "--detach", *pin})) {
            behind << path;
            continue;
        }
        for (const QString &inner : followPins(submodule, *was, copies))
            behind << path + '/' + inner;
    }
    return behind;
}

Result<> relinkSubmodules(const Repository &worktree)
{
    const QMap<QString, QString> submodules = worktree.submodules();
    for (const auto &[name, path] : submodules.asKeyValueRange()) {
        const QString folder = resolvedPath(worktree.directory() + '/' + path);
        if (!folder.startsWith(resolvedPath(worktree.directory()) + '/')
            || !QFileInfo(folder + "/.git").isFile())
            continue;
        const QString gitFolder = TRY(worktree.ownPath("modules/" + name));
        if (!QFileInfo(gitFolder).isDir())
            continue;
        TRY(worktree.run({"config", "--file", gitFolder + "/config", "core.worktree", folder}));
        TRY(writeFile(folder + "/.git", "gitdir: " + gitFolder.toUtf8() + '\n'));
        TRY(relinkSubmodules(worktree.at(folder)));
    }
    return {};
}

} // namespace sq
