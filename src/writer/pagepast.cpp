#include "document/markdown.h"
#include "writer/page.h"
#include "writer/phrases.h"

namespace sq {
namespace {

using namespace phrases;
using List = Budget::List;

QString firstRequest(const Page &page, const Words &words)
{
    const int room = page.budget.room(words);
    QString text = words.text.contains('\n') ? Cuttable(words.text).within(room)
                                             : cutMiddle(words.text, room, words.rules);
    for (const QString &rule : words.rules) {
        if (!text.simplified().contains(rule) && text.size() < 2 * room)
            text += "\n[…] " + rule;
    }
    const bool isFenced = text.startsWith("```") || text.endsWith("```");
    return "First request (" + words.where + occasionOf(words) + "):\n"
           + markdown::quote(isFenced ? text : "“" + text + "”");
}

QString planOf(const Page &page, const Quote &plan)
{
    const bool isLatest = &plan == &page.facts.plans.last();
    QString lead = "The plan that the user approved, as written before the work"
                   + QString(plan.turnsSince > 0 ? ", which may have gone otherwise (" : " (")
                   + plan.where + whatFollowed(plan) + ')';
    if (const std::optional<Remark> &off = page.facts.planCalledOff; off && isLatest)
        lead += ". The user then said " + said(off->text, 120) + " (" + off->where + ')';
    return lead + ":\n"
           + markdown::quote(plan.text.within(isLatest ? page.budget.room(plan, page.facts.last)
                                                       : page.budget.fixed(500)));
}

QStringList inheritedWords(const Page &page)
{
    const Carry &inherited = page.inherited;
    QStringList items;
    const QString goal = cutMiddle(inherited.goal, page.budget.fixed(900));
    if (!goal.isEmpty())
        items << "(the earlier session that began this work) “" + goal + "”";
    const QStringList rules =
        firstAndLatest(inherited.instructions, page.budget.count(List::Inherited));
    for (const QString &rule : rules) {
        if (!goal.contains(rule))
            items << "(an earlier session) " + said(rule, 700);
    }
    if (const qsizetype more = inherited.instructions.size() - rules.size(); more > 0)
        items
            << counted(more, "more rule")
                   + " of earlier sessions left out; `sidequest-cli resume --chain 20` lists them.";
    return items;
}

QString turnOf(const Turn &turn, int room)
{
    static const QMap<Ending, QString> endings{{Ending::Interrupted, "interrupted"},
                                               {Ending::ServerError, "ended by a server error"}};
    QStringList facts{deedsOf(turn), endings.value(turn.ending)};
    if (!turn.serverError.isEmpty())
        facts.last() += ", “" + turn.serverError + "”";
    if (turn.failedLast)
        facts.insert(1, "its last command (" + turn.failedLast->where + ") was "
                            + describe(*turn.failedLast, 160));
    facts.removeAll(QString());
    if (facts.isEmpty() && turn.replies.isEmpty())
        return {};
    QString text = "**" + turn.where + "** " + requestOf(turn, 60)
                   + (facts.isEmpty() ? QString() : " — " + facts.join("; "));
    if (turn.replies.isEmpty())
        return text;
    QStringList places;
    qsizetype size = 0;
    for (const Quote &reply : turn.replies) {
        places << reply.where;
        size += reply.text.size();
    }
    const QString later = turn.editedAgain.isEmpty()
                              ? QString()
                              : "; later turns edited " + some(turn.editedAgain, 2);
    text += (turn.ending == Ending::Replied ? ". Agent (" : ". Agent, on the way (")
            + places.join(", ") + later + "):";
    for (const Quote &reply : turn.replies)
        text += quotedUnder(
            reply, std::max<qsizetype>(room * reply.text.size() / std::max<qsizetype>(size, 1),
                                       room * 2 / 3));
    return text;
}

QString oldTodos(const Page &page)
{
    const std::optional<TodoList> &todos = page.facts.todos;
    if (!todos || isCurrent(*todos))
        return {};
    QStringList names;
    for (const Todo &todo : todos->open)
        names << said(todo.text, 100);
    const QString caveat = todos->calledOff
                               ? "The user then said " + said(todos->calledOff->text, 120) + " ("
                                     + todos->calledOff->where + ")."
                               : "The work that followed may have done them.";
    return "When last updated (" + todos->where + "), the to-do list had these unticked: "
           + some(names, page.budget.count(List::Todos) / 2) + ". " + caveat;
}

} // namespace

QString goalsOn(const Page &page)
{
    const Facts &facts = page.facts;
    QStringList paragraphs;
    const auto first = std::ranges::find(facts.words, Role::FirstRequest, &Fact::role);
    if (facts.beganFromHandoff)
        paragraphs << "The session began from another's handoff.";
    if (first != facts.words.end() && first->how != Words::How::Plan)
        paragraphs << firstRequest(page, *first);
    for (const Remark &ticket : facts.tickets)
        paragraphs << "A ticket's title, as fetched (" + ticket.where + "): “" + ticket.text + "”";
    for (const Quote &plan : facts.plans) {
        if (&plan == &facts.plans.last()
            || (first != facts.words.end() && plan.index == first->index))
            paragraphs << planOf(page, plan);
    }
    return paragraphs.join("\n\n");
}

QString wordsOn(const Page &page, bool withFirst)
{
    const Facts &facts = page.facts;
    QStringList items = page.form == Form::Note ? QStringList() : inheritedWords(page);
    int leftOut = facts.wordCount;
    // Decisions has the questions too, which is enough when they are many.
    const auto choices = std::ranges::count_if(facts.words, &Words::settles);
    for (const Words &words : facts.words) {
        if (words.rank >= page.budget.count(List::Words))
            continue;
        --leftOut;
        if (words.role == Role::FirstRequest && !withFirst)
            continue;
        const bool needsContext =
            !words.about.isEmpty() && words.how != Words::How::Declining
            && (withFirst || !words.settles || (words.text.size() < 40 && choices < 6));
        items << '(' + words.where + occasionOf(words) + ") "
                     + requestOf(words, page.budget.room(words))
                     + (needsContext
                            ? ", after "
                                  + asked(words.about, page.budget.fixed(
                                                           words.settles && !withFirst ? 110 : 200))
                            : QString());
    }
    if (leftOut > 0)
        items << counted(leftOut, "message") + " left out, repeats and filler first.";
    return items.isEmpty() && !facts.words.isEmpty() ? "Only the first request, above."
                                                     : bullets(items);
}

QString stepsOn(const Page &page)
{
    const Facts &facts = page.facts;
    QStringList turns;
    for (const Turn &turn : facts.turns) {
        if (const int room = page.budget.room(turn, facts.last); room > 0)
            turns << turnOf(turn, room);
    }
    turns.removeAll(QString());
    if (facts.turnCount == 1)
        return ("One turn only: see “Where things stand right now”. " + oldTodos(page)).trimmed();
    return QString(
               "Earlier turns (%1 of %2), oldest first, with what the agent said at the time.\n")
        .arg(turns.size())
        .arg(facts.turnCount - 1)
        .append(bullets(turns << oldTodos(page)))
        .trimmed();
}

QString findingsOn(const Page &page)
{
    const Facts &facts = page.facts;
    QStringList items;
    if (const std::optional<Quote> &summary = facts.compaction;
        summary && page.form == Form::Document)
        items << "From the agent's own summary of the work before " + summary->where
                     + whatFollowed(*summary)
                     + (summary->editsSince > 0
                            ? ", which may have overturned parts of this extract:"
                            : ":")
                     + quotedUnder(*summary, page.budget.room(*summary));
    for (const Quote &report : facts.reports) {
        if (const int room = page.budget.room(report); room > 0)
            items << "A sub-agent's report, “" + report.title + "” (" + report.where
                         + whatFollowed(report) + "):" + quotedUnder(report, room);
    }
    for (const Remark &deadEnd : facts.deadEnds)
        items << page.agent() + " said at " + deadEnd.where + ": "
                     + said(deadEnd.text, page.budget.fixed(320));
    for (const Check &check : facts.mended) {
        if (check.turnsSince > 0 && page.budget.hasSpareRoom() && !check.lines.isEmpty()
            && check.comment->text.size() > 80 && page.form == Form::Document)
            items << "A failure at " + check.where + ", gone when rerun at " + check.goneAt + ": "
                         + code(check.lines.first(), 150) + ". The agent said then: “"
                         + check.comment->text + "”";
    }
    if (items.isEmpty() && page.form == Form::Document)
        return facts.turnCount == 1 ? "See the agent's messages, below."
                                    : "See the agent's messages, under “Steps Taken” and below.";
    return bullets(items);
}

QString decisionsOn(const Page &page)
{
    const Facts &facts = page.facts;
    QMultiMap<quint32, QString> dated;
    const auto add = [&](const Fact &fact, const QString &text) {
        const QString since =
            fact.turnsSince > 1 ? ", " + counted(fact.turnsSince, "turn") + " ago" : "";
        dated.insert(fact.index, '(' + fact.where + since + ") " + text);
    };
    for (const Quote &plan : facts.plans)
        add(plan, "The user approved the plan “" + plan.title + "”.");
    for (const Words &words : facts.words) {
        if (words.settles)
            add(words, choiceOf(words, page.budget.room(static_cast<const Fact &>(words)) / 3));
    }
    const qsizetype leftOut = dated.size() - page.budget.count(List::Choices);
    for (qsizetype removed = 0; removed < leftOut; ++removed)
        dated.erase(dated.cbegin());
    for (const Remark &decision : facts.decisions)
        add(decision, page.agent() + " said: " + said(decision.text, page.budget.fixed(320)));

    QStringList items;
    const QStringList inherited =
        page.form == Form::Note ? QStringList() : page.inherited.decisions;
    for (const QString &decision :
         firstAndLatest(inherited, page.budget.count(List::Inherited) / 2))
        items << "(an earlier session) " + cutLine(decision, 300);
    if (leftOut > 0)
        items << counted(leftOut, "earlier choice") + " left out.";
    items += dated.values();
    return items.isEmpty() ? "None shown, beyond what the quoted messages say." : bullets(items);
}

} // namespace sq
