#include "quest/pullrequest.h"

#include "base/logging.h"
#include "base/text.h"
#include "delivery/reconcile.h"
#include "digest/workreport.h"
#include "git/branches.h"
#include "memory/notes.h"
#include "quest/finish.h"

namespace sq {
namespace {

QString section(const QString &heading, const QString &text)
{
    return text.trimmed().isEmpty() ? QString()
                                    : "## " + heading + "\n\n" + text.trimmed() + "\n\n";
}

QString bullets(const QStringList &items)
{
    QString text;
    for (const QString &item : items)
        text += "- " + oneLine(item, 400) + '\n';
    return text;
}

/// A model's account if the session's note has one. The built-in writer only quotes, so then the
/// agent's own words stand for it.
Result<QString> accountOf(const Context &context, const Session &session)
{
    constexpr qsizetype mostDecisions = 8;
    const SessionStatus status = TRY(statusOf(context, session));
    const bool exists = stampOf(session).exists;
    const bool hasNote = status.note && (status.state == NoteState::Current || !exists);
    if (!hasNote && !exists)
        return QString();
    const Carry carry = hasNote ? Carry::fromStored(status.note->carry.toUtf8())
                                : TRY(compose(context, session, {.offline = true})).summary.carry;
    QString account = section(
        "Summary", hasNote && status.note->writer != Seats::builtIn().id ? carry.abstract : "");
    if (account.isEmpty() && exists) {
        const QStringList reports =
            TRY(reportsOfWork(TRY(findConversation(session.transcript)),
                              TRY(Redactor::of(context.home)), context.cancel));
        account = section("What the agent reported", reports.join("\n\n**Later:**\n\n"));
    }
    QStringList blockers;
    for (const Blocker &blocker : carry.blockers)
        blockers << blocker.text;
    const QString goal = elide(carry.goal.trimmed(), 600);
    return section("Goal", goal.isEmpty() ? goal : "> " + QString(goal).replace('\n', "\n> "))
           + account + section("Decisions", bullets(firstAndLatest(carry.decisions, mostDecisions)))
           + section("Still failing", bullets(blockers));
}

/// As the remote calls it.
QString baseOnRemote(const Basis &basis, const QString &branch)
{
    if (!basis.upstream.isEmpty())
        return basis.upstream.section('/', 3);
    if (!basis.base.isEmpty())
        return basis.base;
    const QString remote = branches::pushRemoteOf(basis.top, branch).value_or(QString());
    return basis.top.text({"symbolic-ref", "--quiet", "refs/remotes/" + remote + "/HEAD"})
        .value_or(QString())
        .section('/', 3);
}

Result<GitHub> gitHubOf(const Context &context, const Quest &quest)
{
    return GitHub::ofProject(TRY(context.store.get<Project>(quest.project)).path, context,
                             context.cancel);
}

Result<> record(const Context &context, const Quest &quest, PullRequest pull)
{
    pull.id = quest.id;
    pull.asked = context.now();
    const PullRequest known = TRY(context.store.findOrNew<PullRequest>(quest.id));
    if (!pull.failed.isEmpty() && (known.checks != pull.checks || known.head != pull.head))
        TRY(context.log(quest.id, LogKind::Info,
                        Tr::tr("These checks of pull request %1 fail: %2.")
                            .arg(QString::number(pull.number), branches::listed(pull.failed))));
    return context.store.save(pull);
}

Result<> checkHasCommit(const Quest &quest, const Basis &basis, const WorkStatus &status)
{
    TRY(checkIsSettled(status));
    if (quest.ownsWorktree && basis.fork == basis.head)
        return fail(Tr::tr("The quest has no commit yet. Commit its changes first."),
                    status.uncommitted.isEmpty() ? Error::Kind::Failed : Error::Kind::Uncommitted);
    return {};
}

} // namespace

Result<PullDraft> draftPullRequest(const Context &context, const Quest &quest)
{
    static const QRegularExpression lineReference(R"( ?\(L\d+(?:[-–:]L?\d+)?\))");
    const Basis basis = TRY(basisOf(context, quest));
    const QStringList commits = basis.top
                                    .text({"log", "--reverse", "--no-merges", "-50", "--format=%s",
                                           basis.fork + "..HEAD", "--"})
                                    .value_or(QString())
                                    .split('\n', Qt::SkipEmptyParts);
    const std::optional<Session> session = TRY(lastConversation(context, quest.id));
    QString body = session ? TRY(accountOf(context, *session)) : QString();
    body += section("Commits", bullets(commits));
    for (const auto &issue : TRY(context.store.get<Brief>(quest.id)).issues)
        body += QString("Closes #%1\n").arg(issue.toObject()["number"].toInt());
    // The reader has neither the transcript nor this machine's folders.
    body.remove(lineReference).remove(basis.top.directory() + '/');

    const QString branch = TRY(basis.top.currentBranch());
    const Redacted clean = TRY(Redactor::of(context.home)).redact(body.trimmed());
    return PullDraft{quest.title, clean, baseOnRemote(basis, branch)};
}

Result<> checkCanPull(const Context &context, const Quest &quest)
{
    const Basis basis = TRY(basisOf(context, quest));
    TRY(checkHasCommit(quest, basis, TRY(statusOfWork(context, quest, basis))));
    return withoutValue(gitHubOf(context, quest));
}

Result<QString> createPullRequest(const Context &context, const Quest &quest, PullDraft draft)
{
    const Basis basis = TRY(basisOf(context, quest));
    const WorkStatus status = TRY(statusOfWork(context, quest, basis));
    TRY(checkHasCommit(quest, basis, status));
    draft.title = oneLine(draft.title, 250);
    draft.base = draft.base.trimmed();
    if (draft.title.isEmpty() || draft.base.isEmpty())
        return fail(Tr::tr("A pull request needs a title and a base branch."));
    if (draft.base == status.branch)
        return fail(Tr::tr("The quest works on %1 itself, so there is nothing to pull into it.")
                        .arg(status.branch));

    const GitHub github = TRY(gitHubOf(context, quest));
    const QString remote = TRY(branches::pushRemoteOf(basis.top, status.branch));
    const QString fork =
        hostedRepositoryOf(basis.top.directory(), remote, context.environment).name;
    const QString head =
        (fork.isEmpty() ? github.repository() : fork).section('/', 0, 0) + ':' + status.branch;
    // Before the push, so that a bad token or no network leaves the remote as it is.
    const Result<std::optional<PullRequest>> open = github.openPullRequestOf(head);
    if (!open && open.error().kind != Error::Kind::Failed
        && open.error().kind != Error::Kind::NotFound)
        return std::unexpected(open.error());
    TRY(branches::push(basis.top, status.branch));

    const bool isNew = !open || !*open;
    const Result<PullRequest> pull = isNew ? github.createPullRequest(head, draft) : **open;
    if (!pull)
        return fail(Tr::tr("The branch is pushed, but has no pull request.") + ' '
                        + pull.error().message,
                    pull.error().kind);
    TRY(record(context, quest, github.pullRequest(pull->number).value_or(*pull)));
    const QString done = isNew ? Tr::tr("Opened pull request %1.")
                               : Tr::tr("Pushed to pull request %1, which was open already.");
    return done.arg(pull->number)
           + (status.uncommitted.isEmpty()
                  ? ""
                  : ' ' + Tr::tr("The uncommitted changes are not in it."));
}

Result<> refreshPullRequest(const Context &context, const Quest &quest)
{
    const PullRequest known = TRY(context.store.findOrNew<PullRequest>(quest.id));
    if (known.number == 0)
        return {};
    const Result<PullRequest> pull = TRY(gitHubOf(context, quest)).pullRequest(known.number);
    TRY(record(context, quest, pull.value_or(known)));
    return withoutValue(pull);
}

Result<> refreshPullRequests(const Context &context)
{
    using namespace std::chrono_literals;
    for (const PullRequest &pull : TRY(context.store.all<PullRequest>())) {
        const std::chrono::milliseconds pause = pull.checks == CheckState::Passing ? 280s : 50s;
        if (!pull.isOpen() || context.now() - pull.asked < pause.count())
            continue;
        const Quest quest = TRY(context.store.get<Quest>(pull.id));
        if (quest.state == QuestState::Completed)
            continue;
        TRY(context.cancel.check());
        if (const Result<> asked = refreshPullRequest(context, quest); !asked)
            qCWarning(lcQuest).noquote() << "quest" << quest.id << asked.error().message;
    }
    return {};
}

} // namespace sq
