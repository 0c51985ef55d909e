#include "base/text.h"
#include "digest/cues.h"
#include "digest/sources.h"

namespace sq {
namespace {

bool binds(std::string_view text)
{
    return cues::isRule(text) || cues::isCorrection(text);
}

/// A message is as new as its newest sentence: a rule is often tacked on to a routine request.
double noveltyOf(std::string_view text, const Novelty &novelty)
{
    constexpr size_t shortest = 16;
    double best = novelty.of(text.substr(0, 2000));
    for (const Sentence &sentence : sentencesOf(text.substr(0, 20000))) {
        if (sentence.text.size() >= shortest)
            best = std::max(best, novelty.of(sentence.text));
    }
    return best;
}

/// Words typed at a refusal mean little without the call that was refused.
QString declinedCall(const Gathering &from, size_t index)
{
    constexpr size_t reach = 8;
    for (size_t at = index; at-- > 0 && at + reach >= index;) {
        const Entry &call = from.conversation.entries()[at];
        const Entry *output = call.kind == Kind::Call ? from.conversation.outputOf(call) : nullptr;
        if (output && output->has(Declined) && !from.conversation.subject(call).empty())
            return '`'
                   + oneLine(from.redactor.redact(from.conversation.subject(call)), 80).remove('`')
                   + '`';
    }
    return "a tool call";
}

QString remarkOn(const Gathering &from, const Message &message)
{
    const Entry &entry = *message.entry;
    if (entry.has(Declined))
        return "on declining " + declinedCall(from, message.index);
    if (entry.has(Answer))
        return "answering the agent's question";
    return entry.has(MidTurn) ? "typed mid-turn" : "";
}

double weightOf(const Message &message, bool isBinding, double novelty)
{
    const bool isAside = message.entry->has(Declined | MidTurn | Answer);
    if (novelty < routine)
        return isAside ? 50 : isBinding ? 42 : 20;
    if (isAside)
        return 88 + 5 * novelty;
    return isBinding ? 74 + 18 * novelty : 46 + 26 * novelty;
}

} // namespace

void gatherWords(const Gathering &from)
{
    const std::vector<Message> &messages = from.prompts.messages;
    const auto isRequest = [](const Message &message) {
        return !message.entry->has(Declined | Answer) && !cues::isFiller(message.text);
    };
    const auto goal = std::ranges::find_if(messages, isRequest);
    const auto lastRequest = std::find_if(messages.rbegin(), messages.rend(), isRequest);
    const auto last = std::find_if(messages.rbegin(), messages.rend(), [](const Message &message) {
        return !message.entry->has(Declined | Answer);
    });

    struct Pick
    {
        const Message *message;
        Fact fact;
        size_t limit;
    };
    std::vector<Pick> picks;
    QSet<quint32> routineShapes;
    QHash<QString, int> openings;
    constexpr int mostRoutineShapes = 24;
    const bool isShortSession = from.prompts.total <= 60;
    for (const Message &message : messages) {
        const bool isFirst =
            &message == &messages.front() || (goal != messages.end() && &message == &*goal);
        const bool isLast = last != messages.rend() && &message == &*last;
        const bool isLastRequest = lastRequest != messages.rend() && &message == &*lastRequest;
        if (!isFirst && !isLast && cues::isFiller(message.text))
            continue;
        const bool isBinding = message.entry->marks && binds(message.text);
        const double novelty = noveltyOf(message.text, from.prompts.novelty);
        Pick pick{&message,
                  {.where = lineReference(*message.entry),
                   .remark = remarkOn(from, message),
                   .weight = weightOf(message, isBinding, novelty),
                   .standing = isBinding || message.entry->has(Declined)},
                  isBinding ? 700U : 420U};
        if (isFirst || isLast) {
            const QString place = isFirst && isLast               ? "the only prompt"
                                  : isLast                        ? "last prompt"
                                  : &message == &messages.front() ? "first prompt"
                                                                  : "the request";
            pick.fact.remark = pick.fact.remark.isEmpty() ? place : place + ", " + pick.fact.remark;
            pick.fact.weight = isFirst ? 100 : 99;
            pick.limit = isFirst ? 3000 : 1800;
        } else if (isLastRequest) {
            pick.fact.weight = std::max(pick.fact.weight, 80.0);
        } else if (novelty < routine) {
            // One of each kind of routine that could be a rule; none of the rest.
            if (!pick.fact.standing && !message.entry->has(MidTurn))
                continue;
            int &withItsOpening = openings[fromUtf8(message.text).section(' ', 0, 1).toLower()];
            if (routineShapes.size() >= mostRoutineShapes
                || (!isShortSession
                    && (routineShapes.contains(message.entry->subject) || ++withItsOpening > 2)))
                continue;
            routineShapes << message.entry->subject;
            pick.fact.standing = pick.fact.standing && isShortSession;
        }
        picks.push_back(std::move(pick));
    }

    constexpr size_t mostThatCouldFit = 200;
    keepHeaviest(picks, mostThatCouldFit, [](const Pick &pick) { return pick.fact.weight; });
    for (Pick &pick : picks) {
        const auto matters = [&](std::string_view sentence) {
            return binds(sentence) && from.prompts.novelty.of(sentence) >= routine;
        };
        pick.fact.text = condense(pick.message->text, pick.limit, matters, from.redactor);
        from.facts.words << pick.fact;
    }
    from.facts.wordsLeftOut = from.prompts.total - int(picks.size());
}

} // namespace sq
