#pragma once

#include "transcript/conversation.h"

#include <span>

namespace sq {

/// A conversation as turns, from its entries alone. Places are indexes into those.
class Timeline
{
public:
    /// It begins at a prompt, or at the words with which the user declined a call.
    struct Span
    {
        quint32 begin = 0;
        quint32 end = 0;
        quint32 lastReply = Entry::none;
        quint32 longestReply = Entry::none;
        quint32 lastAct = Entry::none; ///< The agent's last reply or call, or what stopped it.
        quint32 replyBytes = 0;
        int calls = 0;
        int age = 0;
    };

    explicit Timeline(const Conversation &conversation);

    /// Never empty.
    const std::vector<Span> &turns() const { return m_turns; }
    /// The number of the turn that holds the place.
    size_t turnAt(quint32 index) const;
    int rewoundTurns() const { return m_rewoundTurns; }

    const std::vector<quint32> &prompts() const { return m_prompts; }
    const std::vector<quint32> &replies() const { return m_replies; }
    /// Those of the agent itself.
    const std::vector<quint32> &calls() const { return m_calls; }
    /// The output or notice that tells of the end of the job that an output began, or none.
    quint32 endOfJob(const Entry &output) const
    {
        return m_jobEnds.value(output.subject, Entry::none);
    }
    quint32 latestCompaction() const { return m_compaction; }

    /// The places of a list that lie in [from, to).
    static std::span<const quint32> between(const std::vector<quint32> &list, quint32 from,
                                            quint32 to = Entry::none);

private:
    void add(const std::deque<Entry> &entries, quint32 index);

    std::vector<Span> m_turns;
    std::vector<quint32> m_prompts;
    std::vector<quint32> m_replies;
    std::vector<quint32> m_calls;
    QHash<quint32, quint32> m_jobEnds;
    quint32 m_compaction = Entry::none;
    int m_rewoundTurns = 0;
};

} // namespace sq
