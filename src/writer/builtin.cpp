#include "writer/builtin.h"

#include "base/text.h"
#include "writer/phrases.h"

namespace sq {
namespace {

using namespace phrases;

QString together(const QString &first, const QString &second)
{
    return first.isEmpty() || second.isEmpty() ? first + second : first + "\n\n" + second;
}

/// The rules of the messages that matter most, in the order in which they were said.
QStringList instructionsOf(const Facts &facts)
{
    constexpr qsizetype most = 40;
    QStringList rules;
    for (const Words &words : facts.words)
        rules += words.rules;
    rules.removeDuplicates();
    return firstAndLatest(rules, most);
}

QStringList decisionsOf(const Facts &facts)
{
    QMultiMap<quint32, QString> dated;
    for (const Quote &plan : facts.plans) {
        if (!facts.planCalledOff || &plan != &facts.plans.last())
            dated.insert(plan.index, "The user approved the plan “" + plan.title + "”.");
    }
    for (const Words &words : facts.words) {
        // "Shall I commit?" "Yes" is done with by the end of its turn.
        if (words.settles && (words.how == Words::How::Answer || !words.about.contains('?')))
            dated.insert(words.index, choiceOf(words, 200));
    }
    for (const Remark &decision : facts.decisions)
        dated.insert(decision.index, decision.text);
    return dated.values();
}

QStringList nextStepsOf(const Facts &facts)
{
    QStringList steps;
    const Turn &last = facts.last;
    if (last.replies.isEmpty() && last.ending != Ending::Interrupted && !last.request.isEmpty())
        steps << "The last request has no closing reply: " + requestOf(last, 200);
    for (const Todo &todo :
         facts.todos &&isCurrent(*facts.todos) ? facts.todos->open : QList<Todo>())
        steps << todo.text;
    for (const Block &block : facts.workLeft ? facts.workLeft->text.blocks() : QList<Block>()) {
        if (block.depth == 0 && block.type != Block::Type::Code)
            steps << cutLine(block.bare(), 300);
    }
    return steps;
}

} // namespace

Sections recordOn(const Page &page)
{
    if (page.facts.screen)
        return screenRecordOn(page, *page.facts.screen);
    const bool isNote = page.form == Form::Note;
    Sections sections{{Part::Abstract, isNote ? gistOn(page) : abstractOn(page)},
                      {Part::Words, wordsOn(page, isNote)},
                      {Part::Files, filesOn(page)},
                      {Part::Findings, findingsOn(page)},
                      {Part::Decisions, decisionsOn(page)},
                      {Part::Standing, standingOn(page)},
                      {Part::Checks, checksOn(page, false)},
                      {Part::Blockers, blockersOn(page)},
                      {Part::NextSteps, nextStepsOn(page)},
                      {Part::Threads, threadsOn(page)}};
    if (!isNote) {
        sections.insert({{Part::Goals, goalsOn(page)},
                         {Part::Steps, stepsOn(page)},
                         {Part::Context, contextOn(page)},
                         {Part::Edits, editsOn(page)}});
    }
    return sections;
}

Sections besideModel(const Page &page, Sections told)
{
    const auto supply = [&](Part part, QString (*write)(const Page &)) {
        if (told.value(part).isEmpty())
            told[part] = page.facts.screen ? recordOn(page).value(part) : write(page);
    };
    if (page.form == Form::Note)
        told[Part::Abstract] = together(requestsInBrief(page), told.value(Part::Abstract));
    supply(Part::Abstract, gistOn);
    supply(Part::Goals, goalsOn);
    supply(Part::Steps, stepsOn);
    supply(Part::Standing, standingOn);
    told[Part::Words] = wordsOn(page, true);
    told[Part::Files] = filesOn(page);
    told[Part::Checks] = checksOn(page, true);
    told[Part::Blockers] = together(told.value(Part::Blockers), inheritedBlockersOn(page));
    told[Part::Context] = together(told.value(Part::Context), contextOn(page));
    told[Part::Edits] = page.budget.hasSpareRoom() ? editsOn(page) : QString();
    return told;
}

Carry carryOf(const Facts &facts)
{
    const Carry nothing;
    Carry carry{.abstract = gistOn({facts, nothing, Budget(1)}),
                .instructions = instructionsOf(facts),
                .decisions = decisionsOf(facts),
                .nextSteps = nextStepsOf(facts),
                .resolved = facts.resolutions,
                .passed = facts.passedKeys,
                .folder = facts.root};
    const auto first = std::ranges::find(facts.words, Role::FirstRequest, &Fact::role);
    if (first != facts.words.end() && !facts.beganFromHandoff)
        carry.goal = first->how == Words::How::Plan ? "Implement the plan “" + first->text + "”"
                                                    : elide(first->text, 3000);
    for (const FileChange &file : facts.files) {
        if (file.state != FileChange::State::Rewound)
            carry.filesTouched << file.given;
    }
    for (const Check &check : facts.blockers) {
        const QString lines = check.lines.mid(0, 4).join('\n');
        carry.blockers << Blocker{code(check.command, 200) + " fails"
                                      + (lines.isEmpty() ? QString() : ": " + lines),
                                  check.keys.last()};
    }
    for (const Remark &question : facts.questions)
        carry.openThreads << question.text;
    return carry;
}

} // namespace sq
