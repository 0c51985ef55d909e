#include "digest/timeline.h"

#include <ranges>

namespace sq {

Timeline::Timeline(const Conversation &conversation)
{
    quint32 index = 0;
    for (const Entry &entry : conversation.entries()) {
        if (entry.has(EndsJob)
            && (entry.kind == Kind::Output || !m_jobEnds.contains(entry.subject)))
            m_jobEnds.insert(entry.subject, index);
        if (entry.isLive())
            add(conversation.entries(), index);
        else if (entry.kind == Kind::Prompt && entry.has(Rewound) && !entry.has(Dropped))
            ++m_rewoundTurns;
        ++index;
    }
    // "Push it" ages nothing.
    int age = 0;
    for (Span &turn : m_turns | std::views::reverse) {
        turn.end = std::exchange(index, turn.begin);
        turn.age = age;
        age += turn.calls > 2 || turn.replyBytes > 500 ? 1 : 0;
    }
}

void Timeline::add(const std::deque<Entry> &entries, quint32 index)
{
    const Entry &entry = entries[index];
    if (entry.kind == Kind::Compaction)
        m_compaction = index;
    const bool beginsTurn = entry.kind == Kind::Prompt && !entry.has(MidTurn | Answer);
    const bool isAgents =
        entry.kind == Kind::Reply || (entry.kind == Kind::Call && !entry.has(ByUser));
    if (beginsTurn || (m_turns.empty() && (isAgents || entry.kind == Kind::Prompt)))
        m_turns.push_back({.begin = index});
    if (entry.kind == Kind::Prompt)
        m_prompts.push_back(index);
    else if (entry.kind == Kind::Call)
        m_calls.push_back(index);
    if (m_turns.empty())
        return;
    Span &turn = m_turns.back();
    if (isAgents || entry.kind == Kind::Interrupt || entry.kind == Kind::ApiError)
        turn.lastAct = index;
    if (entry.kind == Kind::Reply) {
        m_replies.push_back(index);
        if (turn.lastReply == Entry::none || entry.textSize > entries[turn.longestReply].textSize)
            turn.longestReply = index;
        turn.lastReply = index;
        turn.replyBytes += entry.textSize;
    } else if (isAgents) {
        ++turn.calls;
    }
}

size_t Timeline::turnAt(quint32 index) const
{
    const auto next = std::ranges::upper_bound(m_turns, index, {}, &Span::begin);
    return std::max<qsizetype>(next - m_turns.begin() - 1, 0);
}

std::span<const quint32> Timeline::between(const std::vector<quint32> &list, quint32 from,
                                           quint32 to)
{
    return {std::ranges::lower_bound(list, from),
            std::ranges::lower_bound(list, std::max(from, to))};
}

} // namespace sq
