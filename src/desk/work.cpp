#include "desk/asking.h"

#include "delivery/typing.h"
#include "git/vigil.h"
#include "quest/finish.h"
#include "quest/lifecycle.h"
#include "quest/pullrequest.h"
#include "quest/review.h"

namespace sq {
namespace {

/// git repeats a remote's address, with any password in it.
Result<QString> reported(const Context &context, qint64 quest, const Result<QString> &outcome)
{
    Redactor redactor(context.home);
    if (!outcome)
        return fail(redactor.redact(outcome.error().message), outcome.error().kind);
    const QString done = redactor.redact(*outcome);
    TRY(context.log(quest, LogKind::Info, done));
    return done;
}

} // namespace

Result<ChangeList> Desk::changesOf(const Quest &quest) const
{
    ON_HOST(quest.id, changesOf, quest);
    const ChangeList changes = TRY(with(sq::changesOf, quest));
    TRY(with(recordCounts, quest.id, changes));
    return changes;
}

Result<FileDiff> Desk::diffOf(const QString &root, const ChangedFile &file) const
{
    ON_HOST(0, diffOf, root, file);
    return sq::diffOf(Repository(root, m_installation.usersEnvironment()).until(m_cancel), file);
}

Result<QSet<QString>> Desk::filesHolding(const ChangeList &changes, const QString &text) const
{
    ON_HOST(0, filesHolding, changes, text);
    const Repository top(changes.root, m_installation.usersEnvironment());
    return sq::filesHolding(top.until(m_cancel), changes, text, m_cancel);
}

Result<WorkStatus> Desk::statusOfWork(const Quest &quest) const
{
    ON_HOST(quest.id, statusOfWork, quest);
    return with(sq::statusOfWork, quest, TRY(with(basisOf, quest)));
}

Result<> Desk::awaitChange(const ChangeList &changes) const
{
    ON_HOST(0, awaitChange, changes);
    return TRY(Vigil::over(Repository(changes.root).until(m_cancel)))
        .awaitChangeSince(changes.listedAt, m_cancel);
}

qsizetype Desk::lineOf(const ReviewComment &comment, const FileDiff &diff)
{
    return diff.find(comment.line, comment.isOnRemoved, comment.code);
}

Result<QList<ReviewComment>> Desk::comments(qint64 quest) const
{
    ON_HOST(quest, comments, quest);
    return TRY(open())->store.commentsOf(quest);
}

Result<ReviewComment> Desk::saveComment(const ReviewComment &comment) const
{
    ON_HOST(comment.quest, saveComment, comment);
    return with(sq::saveComment, comment);
}

Result<Message> Desk::sendComments(qint64 id, int wait) const
{
    ON_HOST(id, sendComments, id, wait);
    const Context &context = *TRY(open());
    const Quest quest = TRY(context.store.get<Quest>(id));
    TRY(checkIsOpen(quest));
    return deliverText(context, TRY(postComments(context, quest)), wait);
}

Result<> Desk::checkCanCommit(const WorkStatus &status)
{
    return checkIsSettled(status);
}

Result<> Desk::checkCanPull(qint64 quest) const
{
    ON_HOST(quest, checkCanPull, quest);
    return with(sq::checkCanPull, TRY(TRY(open())->store.get<Quest>(quest)));
}

Result<QString> Desk::commit(qint64 id, const QString &message) const
{
    ON_HOST(id, commit, id, message);
    const Context &context = *TRY(open());
    return reported(context, id, commitWork(context, TRY(context.store.get<Quest>(id)), message));
}

Result<QString> Desk::advanceWork(qint64 id, Move move) const
{
    ON_HOST(id, advanceWork, id, move);
    const Context &context = *TRY(open());
    const auto work = std::array{pushWork, pushBase, updateFromBase, mergeIntoBase}.at(int(move));
    return reported(context, id, work(context, TRY(context.store.get<Quest>(id))));
}

Result<QString> Desk::createPullRequest(qint64 id, const PullDraft &draft) const
{
    ON_HOST(id, createPullRequest, id, draft);
    const Context &context = *TRY(open());
    const Quest quest = TRY(context.store.get<Quest>(id));
    return reported(context, id, sq::createPullRequest(context, quest, draft));
}

Result<PullDraft> Desk::draftPullRequest(qint64 quest) const
{
    ON_HOST(quest, draftPullRequest, quest);
    return with(sq::draftPullRequest, TRY(TRY(open())->store.get<Quest>(quest)));
}

Result<> Desk::refreshPullRequest(qint64 quest) const
{
    ON_HOST(quest, refreshPullRequest, quest);
    return with(sq::refreshPullRequest, TRY(TRY(open())->store.get<Quest>(quest)));
}

Result<Message> Desk::askAgent(qint64 id, Error::Kind about, int wait) const
{
    ON_HOST(id, askAgent, id, about, wait);
    const Quest quest = TRY(TRY(open())->store.get<Quest>(id));
    return say(id,
               TRY(with(about == Error::Kind::Rejected ? requestToPull : requestToResolve, quest)),
               wait);
}

Result<std::optional<Removal>> Desk::removalIfMerged(qint64 id) const
{
    ON_HOST(id, removalIfMerged, id);
    const Quest quest = TRY(TRY(open())->store.get<Quest>(id));
    if (!quest.ownsWorktree || !statusOfWork(quest).value_or(WorkStatus()).isMerged)
        return std::nullopt;
    const Removal removal = TRY(planRemoval(id));
    return removal.isPossible() ? std::optional(removal) : std::nullopt;
}

} // namespace sq
