#include "document/markdown.h"
#include "writer/page.h"
#include "writer/phrases.h"

#include <QRegularExpression>

namespace sq {
namespace {

using namespace phrases;
using List = Budget::List;

QString endingOf(const Facts &facts)
{
    switch (facts.last.ending) {
    case Ending::Replied:
        return "ended with a reply";
    case Ending::Unrecorded:
        return "stops at a message, with no end of turn recorded";
    case Ending::Unanswered:
        return "has no reply yet";
    case Ending::Interrupted:
        return "was interrupted by the user";
    case Ending::ServerError:
        return "was stopped by an error from the model's server (" + facts.serverError->where
               + "): “" + facts.serverError->text + "”";
    default:
        return "has no closing reply";
    }
}

QString plain(const Quote &quote, qsizetype room)
{
    static const QRegularExpression gaps(R"((?:\s*\[…[^\]]*\])+)");
    static const QRegularExpression marks(R"(\*\*|```\w*|^#+ )",
                                          QRegularExpression::MultilineOption);
    static const QRegularExpression row(R"(^\|.*)", QRegularExpression::MultilineOption);
    return "“"
           + quote.text.within(room)
                 .remove(marks)
                 .replace(row, "[…]")
                 .replace(gaps, " […]")
                 .simplified()
           + "”";
}

/// The step that has the agent's last message, if the turn has one.
const TurnStep *lastSpoken(const Facts &facts)
{
    const auto found =
        std::find_if(facts.steps.rbegin(), facts.steps.rend(),
                     [](const TurnStep &step) { return !step.byUser && !step.text.isEmpty(); });
    return found == facts.steps.rend() ? nullptr : &*found;
}

QList<Deed> deedsAfter(const Facts &facts, quint32 index)
{
    QList<Deed> deeds;
    for (const TurnStep &step : facts.steps)
        std::ranges::copy_if(step.deeds, std::back_inserter(deeds),
                             [&](const Deed &deed) { return deed.index >= index; });
    return deeds;
}

QStringList requestsOf(const Page &page)
{
    const QList<Words> &all = page.facts.words;
    const auto line = [&](const QString &label, const Words &words, int room) {
        Words withoutRules = words; // They are quoted further down.
        withoutRules.rules.clear();
        const bool needsContext = !words.about.isEmpty() && words.how != Words::How::Declining;
        return "**" + label + "** (" + words.where + occasionOf(words)
               + "): " + requestOf(withoutRules, page.budget.fixed(room))
               + (needsContext ? ", after " + asked(words.about, page.budget.fixed(240))
                               : QString());
    };
    const auto first = std::ranges::find(all, Role::FirstRequest, &Fact::role);
    if (first == all.end())
        return {};
    QStringList lines{line("Began with", *first, 240)};
    if (const QList<Quote> &plans = page.facts.plans;
        !plans.isEmpty() && plans.last().index != first->index)
        lines << "**Plan approved** (" + plans.last().where + "): “" + plans.last().title + "”";
    const auto isPrompt = [](const Words &words) {
        return words.how == Words::How::Prompt || words.how == Words::How::Goal
               || words.how == Words::How::Plan;
    };
    const auto latest =
        std::max(first, std::find_if(all.rbegin(), all.rend(), isPrompt).base() - 1);
    if (latest != first && latest->text.size() < 100) {
        QStringList earlier;
        for (auto words = latest - 1; words > first && earlier.size() < 2; --words) {
            if (words->text.size() > 25 && words->how != Words::How::Answer)
                earlier.prepend(line("Earlier", *words, 200));
        }
        lines += earlier;
    }
    if (latest != first)
        lines << line("Latest request", *latest, 480);
    for (auto words = std::max(latest + 1, all.end() - std::min<qsizetype>(all.size(), 2));
         words < all.end(); ++words)
        lines << line("Then", *words, 250);
    return lines;
}

QString lastWordsOf(const Page &page)
{
    const Facts &facts = page.facts;
    QString text = "**The last turn " + endingOf(facts).replace("): “", ")**: “");
    text += facts.serverError ? "" : ".**";
    if (!facts.last.replies.isEmpty())
        return text + " The agent said (" + facts.last.replies.last().where
               + "): " + plain(facts.last.replies.last(), page.budget.fixed(360));
    const TurnStep *spoken = lastSpoken(facts);
    if (spoken)
        text += " The agent last said (" + spoken->where
                + "): " + plain(*spoken, page.budget.fixed(300));
    const QList<Deed> after = deedsAfter(facts, spoken ? spoken->index : 0);
    QStringList calls;
    for (const Deed &deed : after.last(std::min<qsizetype>(after.size(), 2)))
        calls << describe(deed, 0);
    if (!after.isEmpty())
        text += QString(" %1 followed, %2to %3: ")
                    .arg(counted(after.size(), "call"),
                         after.size() > 2 ? "the last two of them up " : "up ", after.last().where)
                + calls.join("; ") + '.';
    return text;
}

/// A message that ends in "Let me check:" is a guess, which the next one may take back.
bool isBeingChecked(const TurnStep &step)
{
    return !step.byUser && step.text.blocks().last().text.endsWith(':')
           && std::ranges::count(step.deeds, Tool::Edit, &Deed::tool) == 0;
}

QString stepOf(const TurnStep &step, int room, qsizetype back)
{
    QStringList deeds;
    QString where = step.where;
    for (const Deed &deed : step.deeds) {
        const bool isLook = deed.tool == Tool::Read || deed.tool == Tool::Search;
        const bool matters =
            deed.tool == Tool::Edit || deed.check || deed.outcome != Deed::Outcome::Done;
        const bool isShown = matters || back < 2 || (room > 375 && (back < 6 || !isLook));
        if (isShown && deeds.isEmpty() && step.text.isEmpty())
            where = deed.where;
        if (isShown)
            deeds << describe(deed, back < 6 ? std::clamp(room / 4, 120, 600) : 0);
    }
    // Of calls that read alike the last stays, as it may undo what those between show.
    std::ranges::reverse(deeds);
    deeds.removeDuplicates();
    std::ranges::reverse(deeds);
    const QString words = step.text.isEmpty() ? QString() : step.text.within(room);
    // Without its calls, "Let me look:" says nothing.
    if (deeds.isEmpty() && !step.byUser
        && (words.isEmpty() || (words.size() < 130 && !step.deeds.isEmpty())))
        return {};
    QString text = where + (step.byUser ? " **user**" : "");
    if (words.contains('\n'))
        text += '\n' + markdown::quote(words, "  ") + (deeds.isEmpty() ? "" : "\n\n ");
    else if (!words.isEmpty())
        text += " “" + QString(words).remove("**").trimmed() + "”";
    return deeds.isEmpty() ? text : text + " → " + deeds.join("; ");
}

QStringList courseOf(const Page &page)
{
    const Facts &facts = page.facts;
    QStringList lines;
    bool awaitsOutcome = false;
    for (qsizetype place = 0; place < facts.steps.size(); ++place) {
        const TurnStep &step = facts.steps[place];
        const qsizetype back = facts.steps.size() - 1 - place;
        const int room = page.budget.room(step, back, facts.last);
        const QString line = room > 0 ? stepOf(step, room, back) : QString();
        const bool speaks = !step.text.isEmpty();
        if (line.isEmpty() && speaks && awaitsOutcome)
            lines << step.where + ' ' + plain(step, page.budget.fixed(200));
        else
            lines << line;
        if (speaks)
            awaitsOutcome = !line.isEmpty() && isBeingChecked(step);
    }
    return lines;
}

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

QString abstractOn(const Page &page)
{
    const Facts &facts = page.facts;
    QStringList lines = requestsOf(page) << lastWordsOf(page);
    const QList<Check> checks = facts.blockers + facts.latestChecks;
    if (const auto last = std::ranges::max_element(checks, {}, &Fact::index);
        last != checks.end() && !lines.last().contains(code(last->command) + ':'))
        lines << "**Last local test, lint or build shown:** " + describe(*last, 1);
    if (const QString git = describe(facts.history); !git.isEmpty())
        lines << "**Git:** " + git + '.';
    return bullets(lines) + "\n\n" + markdown::recordLegend.toString();
}

QString requestsInBrief(const Page &page)
{
    const Facts &facts = page.facts;
    const auto first = std::ranges::find(facts.words, Role::FirstRequest, &Fact::role);
    if (first == facts.words.end())
        return "The transcript has no words of the user's.";
    const bool movedOn = !facts.last.request.isEmpty() && first->index != facts.last.index;
    return (page.form == Form::Note ? "I was asked: " : "The user asked: ")
           + (first->how == Words::How::Plan ? requestOf(*first, 0) : said(first->text, 160))
           + (movedOn ? ", and last: " + requestOf(facts.last, 140) : QString()) + '.';
}

QString gistOn(const Page &page)
{
    const Facts &facts = page.facts;
    const Turn &last = facts.last;
    QStringList sentences{requestsInBrief(page)};
    if (last.replies.isEmpty())
        sentences << "That turn " + endingOf(facts) + '.';
    else
        sentences << page.agent() + " replied: " + plain(last.replies.last(), 200);
    if (!facts.blockers.isEmpty())
        sentences << code(facts.blockers.last().command, 80) + " failed when last run.";
    return sentences.join(' ');
}

QString standingOn(const Page &page)
{
    const Facts &facts = page.facts;
    const Turn &turn = facts.last;
    const QStringList steps =
        page.form == Form::Document || turn.replies.isEmpty() ? courseOf(page) : QStringList();
    const QString deeds = deedsOf(turn);
    QString text =
        "The last turn (" + turn.where + ", " + requestOf(turn, 80) + ") " + endingOf(facts) + '.';
    if (turn.calls > 0)
        text += " It made " + counted(turn.calls, "call")
                + (deeds.isEmpty() ? QString() : ": " + deeds) + '.';
    if (const QString list = bullets(steps); !list.isEmpty())
        text += " From its course, in order, as words → the calls that followed them:\n" + list;
    for (const Quote &message : turn.replies)
        text += "\n\n" + page.agents() + " last message (" + message.where + "):\n"
                + markdown::quote(message.text.within(page.budget.room(message)));
    // The work can lie before a last turn that only asks or thanks.
    if (page.form == Form::Note && turn.calls <= 2 && !facts.turns.isEmpty()
        && !facts.turns.last().replies.isEmpty()) {
        const Quote &before = facts.turns.last().replies.last();
        text += "\n\nMy message in the turn before (" + before.where + "):\n"
                + markdown::quote(before.text.within(page.budget.room(facts.turns.last(), turn)));
    }
    return text;
}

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
