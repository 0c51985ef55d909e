#include "document/markdown.h"
#include "writer/page.h"
#include "writer/phrases.h"

#include <QRegularExpression>

namespace sq {
namespace {

using namespace phrases;

QString endingOf(const Facts &facts)
{
    switch (facts.last.ending) {
    case Ending::Replied:
        return "ended with a reply";
    case Ending::Unrecorded:
        return "stops at a message, with no end of turn recorded";
    case Ending::Unanswered:
        return "has no reply on record";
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

} // namespace

const TurnStep *lastSpoken(const Facts &facts)
{
    const auto found =
        std::find_if(facts.steps.rbegin(), facts.steps.rend(),
                     [](const TurnStep &step) { return !step.byUser && !step.text.isEmpty(); });
    return found == facts.steps.rend() ? nullptr : &*found;
}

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
    if (facts.screen)
        return screenGistOn(page);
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

} // namespace sq
