#include "quest/basis.h"

#include "git/branches.h"
#include "quest/consoles.h"
#include "quest/worktree.h"

#include <QFileInfo>

namespace sq {
namespace {

/// The first of the quests whose work this one has taken over, or else itself. Such a quest is
/// completed, or its uncommitted changes were taken along.
Result<Quest> firstOfChain(const Context &context, Quest quest)
{
    for (;;) {
        const std::optional<Quest> earlier =
            TRY(context.store.questOnBranch(quest.project, quest.base));
        if (!earlier || earlier->id >= quest.id
            || (earlier->state != QuestState::Completed
                && QFileInfo(carriedPatch(context.home, quest.id)).size() == 0))
            return quest;
        quest = *earlier;
    }
}

/// Past a rebase or a merge, the base branch's own commits are not the quest's changes.
QString forkPoint(const Basis &basis, const QString &start, bool isBaseKnown)
{
    const Repository &top = basis.top;
    QStringList others{basis.base, basis.upstream};
    others.removeAll(QString());
    QString fork = top.text(QStringList{"merge-base", "--", basis.head} + others).value_or(start);
    // Even if the base was moved back: a merge would bring it all that follows.
    if (fork != basis.head && isBaseKnown)
        return fork;
    // The base has all of it, so only the log tells where the quest last caught up with that.
    if (fork == basis.head && fork != start)
        fork = top.text({"log", "--walk-reflogs", "-1", "--format=%H", "--basic-regexp",
                         "--grep-reflog=(start): ", "--grep-reflog=: Fast-forward"})
                   .value_or(start);
    return fork == start || top.isAncestor(start, fork) ? fork : start;
}

} // namespace

Result<Repository> topOf(const Context &context, const Quest &quest)
{
    TRY(checkHasFolder(quest));
    const Repository folder(quest.directory, context.usersEnvironment());
    const Result<QString> root = folder.root();
    if (root)
        return folder.at(*root);
    if (failedAs(folder.check(), Error::Kind::NotFound))
        return fail(Tr::tr("%1 is not a git repository. Run “git init” there to see changes.")
                        .arg(quest.directory));
    return std::unexpected(root.error());
}

Result<Basis> basisOf(const Context &context, const Quest &quest)
{
    const Repository top = TRY(topOf(context, quest));
    Basis basis{top, top.resolve("HEAD").value_or(QString())};
    if (basis.head.isEmpty()) { // Everything is new.
        basis.fork = TRY(top.text({"hash-object", "-t", "tree", "--stdin"}));
        return basis;
    }
    const Quest first = TRY(firstOfChain(context, quest));
    basis.fork = top.resolve(first.baseCommit).value_or(basis.head);
    if (!quest.ownsWorktree)
        return basis;

    // Earlier releases stored no base for a worktree that began at the project's own branch.
    basis.base = first.base;
    if (basis.base.isEmpty())
        basis.base = top.at(TRY(context.store.get<Project>(quest.project)).path)
                         .currentBranch()
                         .value_or(QString());
    basis.upstream = branches::upstreamOf(top, basis.base);
    if (basis.upstream.isEmpty() && basis.base.contains('/') && !top.hasBranch(basis.base)
        && top.resolve("refs/remotes/" + basis.base))
        basis.upstream = "refs/remotes/" + basis.base;
    if (!basis.base.isEmpty())
        basis.fork = forkPoint(basis, basis.fork, !first.base.isEmpty());
    return basis;
}

} // namespace sq
