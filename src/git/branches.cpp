#include "git/branches.h"

#include <filesystem>

namespace sq::branches {
namespace {

QString refOf(const QString &branch)
{
    return "refs/heads/" + branch;
}

Result<QByteArrayList> untrackedFiles(const Repository &repository)
{
    QByteArrayList names =
        TRY(repository.items({"ls-files", "-z", "--others", "--exclude-standard"}));
    names.removeIf([](const QByteArray &name) { return name.endsWith('/'); });
    return names;
}

/// A hook may tell why on either stream.
QString wordsOf(const Finished &finished)
{
    return (QString::fromUtf8(finished.output) + '\n' + finished.errors).trimmed();
}

/// The untracked files that a move to this tree would replace. Past a fast-forward, git overwrites
/// the ignored ones whatever it is told.
Result<QStringList> filesInTheWay(const Repository &repository, const QString &tree)
{
    namespace fs = std::filesystem;
    const auto statusOf = [&](const QByteArray &name) {
        std::error_code error;
        return fs::symlink_status(repository.pathOf(name), error);
    };
    QStringList found;
    for (const QByteArray &name : TRY(repository.items(
             {"diff-tree", "-r", "-z", "--name-only", "--diff-filter=AT", "HEAD", tree}))) {
        if (fs::is_directory(statusOf(name))) {
            found += TRY(repository.paths({"--literal-pathspecs", "ls-files", "-z", "--others",
                                           "--", QString::fromUtf8(name)}));
            continue;
        }
        QByteArray taken = name;
        while (!taken.isEmpty() && !fs::exists(statusOf(taken)))
            taken.truncate(std::max<qsizetype>(taken.lastIndexOf('/'), 0));
        if (!fs::is_directory(statusOf(taken))
            && !repository.run({"cat-file", "-e", "HEAD:" + QString::fromUtf8(taken)}))
            found << QString::fromUtf8(taken);
    }
    found.removeDuplicates();
    return found;
}

Result<> checkMayMerge(const Repository &repository, const QString &tip, const QString &commit)
{
    if (repository.setting("merge.ff") == "only" && !repository.isAncestor(tip, commit))
        return fail(Tr::tr(
            "Nothing was merged: both branches have commits, and your merge.ff is “only”. Rebase the quest in the shell, or let the agent."));
    return {};
}

/// A hook that refuses leaves the merge half-way, and so does an index that is locked meanwhile.
/// The second has changed no file, and could not be aborted.
Result<> takeBackMerge(const Repository &repository)
{
    const bool isUntouched =
        repository.run({"diff-index", "--cached", "--quiet", "HEAD"}).has_value();
    return withoutValue(repository.run({"merge", isUntouched ? "--quit" : "--abort"}));
}

bool hasMergeHooks(const Repository &repository)
{
    return std::ranges::any_of(QStringList{"pre-merge-commit", "commit-msg"}, [&](auto &hook) {
        return QFileInfo(repository.ownPath("hooks/" + hook).value_or(QString())).isExecutable();
    });
}

} // namespace

QString listed(const QStringList &paths)
{
    constexpr qsizetype mostNamed = 8;
    return paths.mid(0, mostNamed).join(", ") + (paths.size() > mostNamed ? ", …" : "");
}

Result<QStringList> uncommitted(const Repository &repository, bool withUntracked)
{
    QStringList paths;
    for (const QString &line : TRY(repository.paths(
             {"status", "--porcelain", "-z", "--no-renames", withUntracked ? "-uall" : "-uno",
              withUntracked ? "--ignore-submodules=none" : "--ignore-submodules=dirty"}))) {
        if (!line.endsWith('/'))
            paths << line.mid(3);
    }
    return paths;
}

Result<bool> isHalfWay(const Repository &repository)
{
    const QDir own(TRY(repository.text({"rev-parse", "--absolute-git-dir"})));
    for (const char *mark : {"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "sequencer",
                             "rebase-merge", "rebase-apply"}) {
        if (own.exists(mark))
            return true;
    }
    return !TRY(repository.run({"ls-files", "--unmerged"})).isEmpty();
}

QString upstreamOf(const Repository &repository, const QString &branch)
{
    if (branch.isEmpty())
        return {};
    const QString name = repository
                             .text({"rev-parse", "--verify", "--quiet", "--symbolic-full-name",
                                    "--end-of-options", branch + "@{upstream}"})
                             .value_or(QString());
    return name.startsWith("refs/remotes/") ? name : QString();
}

Result<QString> pushRemoteOf(const Repository &repository, const QString &branch)
{
    const QStringList remotes = TRY(repository.text({"remote"})).split('\n', Qt::SkipEmptyParts);
    if (remotes.isEmpty())
        return fail(Tr::tr("The project has no git remote. Add one with “git remote add”."),
                    Error::Kind::NotFound);
    if (remotes.size() == 1)
        return remotes.first();
    for (const QString &key : QStringList{"branch." + branch + ".pushRemote", "remote.pushDefault",
                                          "branch." + branch + ".remote"}) {
        if (const QString named = repository.setting(key); remotes.contains(named))
            return named;
    }
    if (remotes.contains("origin"))
        return "origin";
    return fail(Tr::tr(
        "The project has several remotes, and none is “origin”. Choose one with “git config remote.pushDefault”."));
}

Result<int> unpushed(const Repository &repository, const QString &branch)
{
    const QString remote = TRY(pushRemoteOf(repository, branch));
    return TRY(repository.text(
                   {"rev-list", "--count", refOf(branch), "--not", "--remotes=" + remote, "--"}))
        .toInt();
}

Result<TrialMerge> tryMerge(const Repository &repository, const QString &ours,
                            const QString &theirs)
{
    const Finished tried = TRY(repository.attempt(
        {"merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs}));
    const QStringList items = QString::fromUtf8(tried.output).split(QChar(0), Qt::SkipEmptyParts);
    if (items.isEmpty())
        return fail(Tr::tr("git failed in %1: %2").arg(repository.directory(), tried.errors));
    // Where a file meets a folder, git names it after the commit that has it.
    static const QRegularExpression side("~[0-9a-f]{40,64}\\z");
    TrialMerge trial{items.first(), items.mid(1).replaceInStrings(side, {})};
    // A folder that one side has renamed can conflict with no file at fault.
    if (tried.exitCode != 0 && trial.conflicts.isEmpty())
        trial.conflicts << ".";
    return trial;
}

Result<> commitAll(const Repository &repository, const QString &message)
{
    // They are only announced, and `commit --all` works in an index of its own. So what the user
    // has staged is still just that if a hook refuses.
    const QByteArray fresh = TRY(untrackedFiles(repository)).join('\0');
    const auto onFresh = [&](const QStringList &command) {
        return fresh.isEmpty() ? Result<>()
                               : withoutValue(repository.run(
                                     QStringList("--literal-pathspecs") + command
                                         + QStringList{"--sparse", "--pathspec-from-file=-",
                                                       "--pathspec-file-nul"},
                                     fresh));
    };
    const Result<> announced = onFresh({"add", "--intent-to-add"});
    const Result<Finished> committed =
        announced
            ? repository.attempt({"commit", "--all", "--quiet", "--cleanup=whitespace", "--file=-"},
                                 message.toUtf8())
            : std::unexpected(announced.error());
    if (committed && committed->exitCode == 0)
        return {};
    std::ignore = onFresh({"rm", "--cached", "--quiet", "--ignore-unmatch"});
    const QString words = committed ? wordsOf(*committed) : committed.error().message;
    return fail(words.isEmpty()
                    ? Tr::tr("Nothing was committed: a hook refused, and gave no reason.")
                    : Tr::tr("Nothing was committed. git says: %1").arg(words));
}

Result<> merge(const Repository &repository, const QString &commit, const QString &message)
{
    TRY(checkMayMerge(repository, "HEAD", commit));
    // git would call this a conflict.
    if (const QString lock = TRY(repository.ownPath("index.lock")); QFileInfo::exists(lock))
        return fail(
            Tr::tr("Nothing was merged: another git is at work there, or has left %1 behind.")
                .arg(lock));
    const QStringList inTheWay =
        TRY(filesInTheWay(repository, TRY(tryMerge(repository, "HEAD", commit)).tree));
    if (!inTheWay.isEmpty())
        return fail(
            Tr::tr(
                "Nothing was merged: it would replace %1 in %2, which git does not track. Move that away first.")
                .arg(listed(inTheWay), repository.directory()));
    const Result<Finished> merged =
        repository.attempt({"merge", "--quiet", "--no-edit", "--commit", "--no-squash",
                            "--no-autostash", "--no-overwrite-ignore", "-m", message, commit});
    if (merged && merged->exitCode == 0)
        return {};
    const QString words = merged ? wordsOf(*merged) : merged.error().message;
    if (repository.resolve("MERGE_HEAD").value_or("")
        != repository.resolve(commit).value_or("none"))
        return fail(Tr::tr("Nothing was merged. git says: %1").arg(words));
    return fail(
        takeBackMerge(repository)
            ? Tr::tr("The merge stopped, and was taken back. git said: %1").arg(words)
            : Tr::tr(
                  "The merge stopped half-way in %1. “git merge --abort” there takes it back. git says: %2")
                  .arg(repository.directory(), words));
}

Result<> mergeUnseen(const Repository &repository, const QString &branch, const QString &commit,
                     const QString &message)
{
    const QString tip = TRY(repository.resolve(refOf(branch)));
    QString result = commit;
    TRY(checkMayMerge(repository, tip, commit));
    if (!repository.isAncestor(tip, commit)
        || repository.text({"config", "--type=bool", "merge.ff"}).value_or("") == "false") {
        if (hasMergeHooks(repository))
            return fail(
                Tr::tr(
                    "Nothing was merged: your hooks can run only where %1 is checked out. Check it out in the project's folder, and merge again.")
                    .arg(branch));
        const TrialMerge trial = TRY(tryMerge(repository, tip, commit));
        if (!trial.conflicts.isEmpty())
            return fail(Tr::tr("%1 has changed meanwhile. Try again.").arg(branch));
        const bool signs =
            repository.text({"config", "--type=bool", "commit.gpgSign"}).value_or("") == "true";
        result = TRY(repository.text({"commit-tree", signs ? "--gpg-sign" : "--no-gpg-sign", "-p",
                                      tip, "-p", commit, "-m", message, trial.tree}));
    }
    // It moves a branch only forwards, and refuses one that is being rebased.
    return withoutValue(repository.run(
        {"-c", "protocol.file.allow=always", "fetch", "--quiet", "--no-write-fetch-head",
         "--no-recurse-submodules", "--no-tags", "--no-prune", ".", result + ':' + refOf(branch)}));
}

Result<> push(const Repository &repository, const QString &branch)
{
    const QString remote = TRY(pushRemoteOf(repository, branch));
    QStringList command{"push", "--porcelain"};
    if (repository.setting("branch." + branch + ".merge").isEmpty())
        command << "--set-upstream";
    // With both sides named, no configured refspec can force it or add to it.
    const Finished pushed = TRY(repository.attempt(
        command + QStringList{"--", remote, refOf(branch) + ':' + refOf(branch)}));
    if (pushed.exitCode == 0) {
        // A clone of one branch keeps no track of the others.
        if (unpushed(repository, branch).value_or(0) > 0)
            std::ignore = repository.run(
                {"update-ref", "refs/remotes/" + remote + '/' + branch, refOf(branch)});
        return {};
    }
    if (pushed.output.contains("\t[rejected]"))
        return fail(
            Tr::tr(
                "Nothing was pushed: %1 has commits on %2 that are not here. Merge them first, with “git pull --no-rebase %1 %2”.")
                .arg(remote, branch),
            Error::Kind::Rejected);
    return fail(Tr::tr("Nothing was pushed. git says: %1").arg(wordsOf(pushed)));
}

} // namespace sq::branches
