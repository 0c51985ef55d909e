#include "writer/builtin.h"

#include "base/text.h"
#include "digest/cues.h"
#include "digest/prose.h"
#include "writer/factitems.h"

namespace sq {
namespace {

/// The first sentences of a message, as far as they fit.
QString opening(const QString &message, qsizetype limit)
{
    const std::string text = message.toStdString();
    QString start;
    for (const Sentence &sentence : sentencesOf(text)) {
        const QString next = fromUtf8(sentence.text).remove("**");
        if (start.size() > limit / 4
            && (start.size() + next.size() > limit || sentence.isHeading || start.endsWith(':')))
            break;
        start += (start.isEmpty() ? "" : " ") + next;
    }
    start = oneLine(start.isEmpty() ? message : start, limit);
    return start.endsWith(':') ? start.chopped(1) + '.' : start;
}

QString listed(const QStringList &parts)
{
    return parts.size() < 2 ? parts.value(0)
                            : parts.first(parts.size() - 1).join(", ") + " and " + parts.last();
}

QString standingSentence(const Facts &facts)
{
    QStringList parts;
    if (facts.failures.size() == 1)
        parts << markdown::code(oneLine(facts.failures.first().text, 80)) + " fails";
    else if (!facts.failures.isEmpty())
        parts << counted(facts.failures.size(), "command") + " fail";
    if (!facts.todos.isEmpty())
        parts << counted(facts.todos.size(), "to-do")
                     + (facts.todos.size() == 1 ? " is open" : " are open");
    if (!facts.questions.isEmpty())
        parts << counted(facts.questions.size(), "question")
                     + (facts.questions.size() == 1 ? " awaits an answer" : " await an answer");
    if (facts.ending || !facts.lastReply || !facts.lastReply->remark.isEmpty())
        parts << "the last turn is unfinished";
    return parts.isEmpty() ? "No command is failing and no to-do is open."
                           : "As it stands, " + listed(parts) + '.';
}

QString abstractOf(const Facts &facts, const QString &asked, const QString &agent)
{
    const QString goal = carryOf(facts).goal;
    const QString work = facts.files.isEmpty() ? "changed no files"
                                               : "changed " + counted(facts.files.size(), "file");
    const auto quoted = [](const QString &words) {
        return "“" + words + (words.back().isPunct() ? "” " : "”. ");
    };
    // A session often ends far from where it began.
    const QString latest = facts.words.isEmpty() ? QString() : facts.words.last().text;
    const bool movedOn =
        !latest.isEmpty() && latest != goal && !cues::isFiller(latest.toStdString());
    return (goal.isEmpty() ? ""
                           : asked + ": "
                                 + (movedOn ? "“" + opening(goal, 260)
                                                  + "”, and last: " + quoted(opening(latest, 160))
                                            : quoted(opening(goal, 260))))
           + QString("Over %1 %2 %3. %4")
                 .arg(counted(std::max(facts.turns, 1), "turn"), agent, work,
                      standingSentence(facts));
}

QString goalsOf(const Facts &facts)
{
    const auto standing = std::ranges::count_if(
        facts.words, [](const Fact &words) { return words.standing && words.weight < 100; });
    if (facts.words.isEmpty())
        return "The transcript holds no prompt from the user.";
    if (facts.words.size() == 1)
        return "One request set the task.";
    return standing == 0
               ? "The first request set the task, and the later ones steered it."
               : "The first request set the task. The user's later corrections and rules still apply; where two disagree, the later one holds.";
}

} // namespace

markdown::Outline builtInProse(const Facts &facts)
{
    markdown::Outline prose{.title = facts.title};
    QList<Item> &items = prose.items;
    items << Item{Part::Abstract,
                  abstractOf(facts, "The user asked", productName(facts.sources.front().agent)),
                  100};
    items << Item{Part::Goals, goalsOf(facts), 100};

    for (const Fact &step : facts.steps)
        items << bulletOf(Part::Steps, step);
    if (facts.steps.isEmpty())
        items << Item{Part::Steps, "The agent reported no steps.", 100};
    else
        items.last().weight = 86;

    for (const Fact &finding : facts.findings)
        items << bulletOf(Part::Findings, finding);
    if (facts.compaction) {
        items << Item{Part::Findings,
                      "The agent's own summary of the earlier work (" + facts.compaction->where
                          + "), which later turns may have overtaken:\n\n"
                          + markdown::quote(facts.compaction->text),
                      facts.compaction->weight};
    }
    if (facts.findings.isEmpty() && facts.deadEnds.isEmpty() && !facts.compaction)
        items << Item{Part::Findings, "The agent stated no findings or dead ends.", 100};

    for (const Fact &obstacle : facts.obstacles)
        items << bulletOf(Part::Blockers, obstacle);
    for (const Fact &step : facts.plannedSteps)
        items << bulletOf(Part::NextSteps, step);
    for (const Fact &pass : facts.passes)
        items << Item{Part::Context,
                      "- Passed when last run: " + markdown::code(pass.text) + " (" + pass.where
                          + ')',
                      pass.weight};
    if (facts.plan)
        items << Item{Part::Goals,
                      "The plan that the user approved (" + facts.plan->where + "):\n\n"
                          + markdown::quote(facts.plan->text),
                      facts.plan->weight};
    return prose;
}

QString firstPersonAbstract(const Facts &facts)
{
    return abstractOf(facts, "I was asked", "I");
}

} // namespace sq
