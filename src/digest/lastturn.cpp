#include "base/text.h"
#include "digest/cues.h"
#include "digest/replies.h"
#include "digest/turns.h"

#include <ranges>

namespace sq {
namespace {

bool isBookkeeping(const Entry &call)
{
    return call.tool == Tool::TodoList || call.tool == Tool::TaskAdd
           || call.tool == Tool::TaskUpdate;
}

/// From the end back, since only so many can be shown.
QList<TurnStep> stepsOf(const Gathering &from, const Timeline::Span &span, quint32 finalMessage)
{
    constexpr qsizetype mostSteps = 40;
    constexpr qsizetype mostDeeds = 7;
    QList<TurnStep> steps;
    QList<Deed> deeds;
    int outputsLeft = finalMessage == Entry::none ? 3 : 0;
    const auto close = [&](TurnStep step) {
        step.deeds = std::exchange(deeds, {});
        step.inFocus = step.inFocus || std::ranges::any_of(step.deeds, [&](const Deed &deed) {
                           return from.isInFocus(deed.subject);
                       });
        steps.prepend(step);
    };
    for (quint32 index = span.end; index-- > span.begin && steps.size() < mostSteps;) {
        const Entry &entry = from.entry(index);
        if (!entry.isLive() || index == finalMessage)
            continue;
        if (entry.kind == Kind::Call && !isBookkeeping(entry)) {
            if (deeds.size() == mostDeeds)
                close({{deeds.first()}});
            deeds.prepend(deedAt(from, index, outputsLeft-- > 0 || entry.has(ByUser)));
        } else if (entry.kind == Kind::Reply
                   || (entry.kind == Kind::Prompt && index != span.begin)) {
            // The calls after the user's words may have been decided on before them.
            if (entry.kind == Kind::Prompt && !deeds.isEmpty())
                close({{deeds.first()}});
            close({from.quoteAt(index, Role::Step), entry.kind == Kind::Prompt});
        }
    }
    if (!deeds.isEmpty())
        close({{deeds.first()}});
    return steps;
}

std::optional<Quote> workLeftIn(const Quote &message)
{
    const QList<Block> &blocks = message.text.blocks();
    const auto heading = std::ranges::find_if(blocks, [](const Block &block) {
        return !block.isListed() && block.text.size() < 50 && cues::has(Cue::WorkLeft, block.text);
    });
    if (heading == blocks.end() || heading + 1 == blocks.end())
        return std::nullopt;
    const auto end = std::find_if(heading + 2, blocks.end(), [](const Block &block) {
        return !block.isListed() && block.depth == 0 ? block.type != Block::Type::Code
                                                     : block.type == Block::Type::Heading;
    });
    return Quote{message, Cuttable(QList<Block>(heading + 1, end))};
}

void findOpenDialogs(const Gathering &from, const Timeline::Span &span, Facts &facts)
{
    for (const quint32 call : Timeline::between(from.timeline.calls(), span.begin)) {
        if (from.entry(call).tool != Tool::Question || from.outputOf(call))
            continue;
        for (const DialogQuestion &question : from.load(call).questions) {
            std::string text = question.text;
            for (const auto &option : question.options)
                text +=
                    (&option == &question.options.front() ? " Options: " : " / ") + option.first;
            facts.questions << from.remarkAt(call, withoutControls(text), 400);
        }
    }
}

void findJobs(const Gathering &from, Facts &facts)
{
    constexpr qsizetype most = 4;
    for (const quint32 call : from.timeline.calls() | std::views::reverse) {
        const Entry *output = from.outputOf(call);
        if (!output || !output->has(Background) || from.timeline.endOfJob(*output) != Entry::none)
            continue;
        const Deed job = deedAt(from, call, false);
        if (job.age > 2 || facts.jobs.size() == most)
            return;
        if (std::ranges::find(facts.jobs, job.subject, &Deed::subject) == facts.jobs.end())
            facts.jobs.prepend(job);
    }
}

} // namespace

void gatherLastTurn(const Gathering &from, Facts &facts)
{
    const Timeline::Span &span = from.timeline.turns().back();
    Turn &turn = facts.last =
        outlineOfTurn(from, facts, from.timeline.turns().size() - 1, Role::Aside);
    const bool endsInMessage = turn.ending == Ending::Replied || turn.ending == Ending::Unrecorded;
    facts.steps = stepsOf(from, span, endsInMessage ? span.lastReply : Entry::none);
    if (endsInMessage) {
        const Quote message = from.quoteAt(span.lastReply, Role::FinalMessage);
        turn.replies << message;
        facts.workLeft = workLeftIn(message);
        if (const QString question = questionIn(message.text.blocks());
            !question.isEmpty()
            && Timeline::between(from.timeline.prompts(), span.lastReply).empty())
            facts.questions << Remark{message, cutLine(question, 500)};
    }
    if (turn.ending == Ending::ServerError)
        facts.serverError = from.remarkAt(span.lastAct, from.load(span.lastAct).text, 300);
    findOpenDialogs(from, span, facts);
    findJobs(from, facts);
}

} // namespace sq
