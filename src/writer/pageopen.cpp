#include "writer/page.h"
#include "writer/phrases.h"

namespace sq {
namespace {

using namespace phrases;
using List = Budget::List;

QString todosOf(const Page &page)
{
    const std::optional<TodoList> &todos = page.facts.todos;
    if (!todos || !isCurrent(*todos))
        return {};
    const bool mayBeDone =
        todos->turnsSince > 0 || todos->editsSince > 0 || !page.facts.last.replies.isEmpty();
    QString text =
        QString("Not ticked on the to-do list when it was last updated (%1, with %2 done%3)%4:")
            .arg(todos->where, QString::number(todos->done), whatFollowed(*todos),
                 mayBeDone ? ", though some may have been done since" : "");
    const QList<Check> &checks = page.facts.latestChecks;
    if (!checks.isEmpty() && checks.last().index > todos->index && isClean(checks.last().verdict)
        && page.facts.blockers.isEmpty())
        text.insert(text.size() - 1,
                    "; the check at " + checks.last().where + " came after it, and was clean");
    const int most = page.budget.count(List::Todos);
    for (const Todo &todo : todos->open.mid(0, most)) {
        const bool explains =
            !todo.detail.isEmpty() && todos->age == 0 && page.form == Form::Document;
        text += "\n  - " + QString(todo.inProgress ? "[in progress] " : "") + todo.text
                + (explains ? ": " + cutLine(todo.detail, page.budget.fixed(260)) : QString());
    }
    return todos->open.size() > most
               ? text + "\n  - and " + QString::number(todos->open.size() - most) + " more"
               : text;
}

QString unfinishedOf(const Page &page)
{
    const Facts &facts = page.facts;
    const Turn &turn = facts.last;
    if (!turn.replies.isEmpty() || turn.request.isEmpty())
        return {};
    if (turn.ending == Ending::Interrupted)
        return "The user interrupted the request at " + turn.where + ", " + requestOf(turn, 120)
               + ". Ask whether it still stands.";

    // Several agents log nothing of an Esc that comes before their first word.
    if (turn.ending == Ending::Unanswered)
        return "The request at " + turn.where + ", " + requestOf(turn, 120)
               + ", has no reply on record. The user may have cancelled it.";

    const QString text =
        "The request at " + turn.where + ", " + requestOf(turn, 120)
        + (turn.calls == 0 ? ", is still to be answered."
                           : ", has no closing reply. Its latest calls are above.");
    // An intention is still one only if no call has followed it.
    const TurnStep *spoken = lastSpoken(facts);
    if (turn.ending != Ending::Announced || !spoken)
        return text;
    return text + ' ' + page.agents() + " last words, with no call after them (" + spoken->where
           + "): " + said(spoken->text.blocks().last().bare(), 300);
}

QString noBlockers(const QList<Check> &latest)
{
    QStringList failures;
    for (const Check &check : latest) {
        if (isFailure(check.verdict))
            failures << check.where;
    }
    QStringList doubts;
    if (!failures.isEmpty())
        doubts << "Latest checks has an earlier failure (" + failures.join(", ") + ')';
    if (!latest.isEmpty() && latest.last().editsSince > 0)
        doubts << counted(latest.last().editsSince, "edit call") + " came after the last check, at "
                      + latest.last().where;
    return doubts.isEmpty() ? "None shown by a check or by git."
                            : "None shown, but " + doubts.join(", and ") + '.';
}

/// Where the agent makes no commits the user does, unseen, so a list would soon be wrong.
QString uncommittedIn(const History &history)
{
    if (history.commits.isEmpty())
        return "No commit of the edits is shown. The user may have made some: see `git status`.";
    return "Edited, with no commit shown afterwards: " + some(history.editedSince, 8)
           + ". The user may have committed them.";
}

/// What is left to do is often said in passing, which code cannot tell.
QString orLastMessage(const Page &page, const QString &list)
{
    if (!list.isEmpty())
        return list;
    if (page.facts.last.replies.isEmpty())
        return "None shown outright. The last turn is unfinished, and earlier messages may leave some.";
    const bool followsPlan = !page.facts.plans.isEmpty() && page.facts.plans.last().age == 0;
    return followsPlan
               ? "None shown, beyond what the latest messages say. They may not cover every step of the plan."
               : "None shown, beyond what the latest messages say.";
}

} // namespace

QString checksOn(const Page &page, bool withBlockers)
{
    QList<Check> checks =
        page.facts.latestChecks + (withBlockers ? page.facts.blockers : QList<Check>());
    std::ranges::sort(checks, {}, &Fact::index);
    QStringList lines;
    for (const Check &check : checks) {
        const bool wasFollowed =
            isFailure(check.verdict)
            && std::ranges::count(page.facts.blockers, check.index, &Fact::index) == 0;
        lines << describe(check, withBlockers && !wasFollowed ? 3 : 1)
                     + (wasFollowed ? " (not run again in this form)" : "");
    }
    return bullets(lines);
}

QString inheritedBlockersOn(const Page &page)
{
    const QList<Blocker> &blockers = page.inherited.blockers;
    const qsizetype shown =
        std::min<qsizetype>(blockers.size(), page.budget.count(List::Inherited) / 3 + 1);
    QStringList lines;
    for (const Blocker &blocker : blockers.last(shown))
        lines << "URGENT, from an earlier session and not seen resolved: "
                     + cutLine(blocker.text, 400);
    if (shown < blockers.size())
        lines << counted(blockers.size() - shown, "older one") + " left out.";
    return bullets(lines);
}

QString blockersOn(const Page &page)
{
    const Facts &facts = page.facts;
    QStringList lines;
    for (const Check &check : facts.blockers) {
        lines << describe(check, page.budget.count(List::ErrorLines));
        if (const QList<Commit> &commits = facts.history.commits;
            !commits.isEmpty() && commits.last().index > check.index)
            lines.last() += ". A commit followed at " + commits.last().where;
        if (check.comment)
            lines.last() += ". " + page.agents() + " next words after the run ("
                            + check.comment->where + "): “"
                            + cutMiddle(check.comment->text, page.budget.fixed(260)) + "”";
    }
    if (const std::optional<Remark> &conflict = facts.history.conflict;
        conflict && conflict->age < 2)
        lines << "Git reported " + code(conflict->text, 300) + " (" + conflict->where
                     + whatFollowed(*conflict)
                     + "). No commit, `--continue` or `--abort` is shown after it.";
    if (facts.git && !facts.git->conflicts.isEmpty()) {
        QStringList files;
        for (const QString &path : facts.git->conflicts)
            files << code(path, 200);
        lines << "As this was written, git had unresolved conflicts in " + some(files, 6) + '.';
    }
    if (const std::optional<Remark> &failure = facts.history.failedCommit;
        failure && failure->age < 2)
        lines << "The last command line with a `git commit` failed (" + failure->where
                     + "): " + code(failure->text, 200);
    const QString text = (bullets(lines) + '\n' + inheritedBlockersOn(page)).trimmed();
    return text.isEmpty() ? noBlockers(facts.latestChecks) : text;
}

QString nextStepsOn(const Page &page)
{
    const Facts &facts = page.facts;
    QStringList lines{unfinishedOf(page), todosOf(page)};
    if (facts.workLeft)
        lines << "As the last message lists them (" + facts.workLeft->where
                     + "):" + quotedUnder(*facts.workLeft, page.budget.fixed(600));
    if (!facts.notInEdits.isEmpty())
        lines << "The plan also names these, which no edit has touched so far: "
                     + some(facts.notInEdits, 10) + ". It says what, if anything, each needs.";
    if (!facts.editedSinceTest.isEmpty()
        && facts.history.editedSince.size() + facts.last.edited.size() > 0)
        lines << "Edited since the last test run shown (" + facts.lastTest->where
                     + "): " + some(facts.editedSinceTest, 6) + '.';
    // Where git can be asked, Key Context has its answer.
    if (!facts.history.editedSince.isEmpty() && !facts.git)
        lines << uncommittedIn(facts.history);
    return orLastMessage(page, bullets(lines));
}

QString threadsOn(const Page &page)
{
    const Facts &facts = page.facts;
    QStringList lines;
    for (const Remark &question : facts.questions)
        lines << page.agent() + " asked, with no answer yet (" + question.where + "): “"
                     + question.text + "”";
    const TurnStep *spoken = lastSpoken(facts);
    const quint32 lastMessage = !facts.last.replies.isEmpty() ? facts.last.replies.last().index
                                : spoken                      ? spoken->index
                                                              : facts.last.index;
    for (const Words &words : facts.words) {
        if (words.index > lastMessage && words.how == Words::How::MidTurn)
            lines << "No message follows the user's " + said(words.text, 200) + " (" + words.where
                         + ").";
    }
    for (const Deed &job : facts.jobs)
        lines << "Started at " + job.where + ", with no end recorded: " + describe(job, 0);
    if (lines.isEmpty() && facts.turnCount > 1)
        return "None shown at the end. Requests, questions and offers of earlier turns may still stand.";
    return orLastMessage(page, bullets(lines));
}

} // namespace sq
