#include "transcript/replay.h"

#include "agents/opencode/opencode.h"

namespace sq::opencode {
namespace {

class OpenCodeReplay final : public Replay
{
public:
    using Replay::Replay;
    void play(const Step &step) override;

private:
    void rewind(const Step &step);
    void add(const Step &step);
    void followTurn(Entry &entry);

    QHash<quint64, quint32> m_starts; ///< Of messages and their parts.
    QHash<quint64, quint32> m_tasks;  ///< The first call that went to each sub-agent.
    Flags m_inherited = 0;            ///< By the sub-agent that is being played, from that call.
    bool m_nextIsUsers = false;
    bool m_isMidTurn = false; ///< The agent has a call's result to go on with.
};

void OpenCodeReplay::rewind(const Step &step)
{
    const bool hasRestoredFiles = step.entry.has(Removes);
    for (quint32 index = m_starts.value(step.id, size()); index < size(); ++index) {
        Entry &entry = m_entries[index];
        const bool changesFiles = entry.tool == Tool::Edit || entry.tool == Tool::Agent;
        entry.flags |= hasRestoredFiles && changesFiles ? Rewound | Dropped : Rewound;
    }
}

void OpenCodeReplay::followTurn(Entry &entry)
{
    if (entry.kind == Kind::Prompt && m_isMidTurn && !entry.has(Answer))
        entry.flags |= MidTurn;
    else if (entry.kind == Kind::Output)
        m_isMidTurn = !entry.has(Declined) && !m_entries.empty() && !m_entries.back().has(ByUser);
    else if (entry.kind == Kind::Reply || entry.kind == Kind::Interrupt
             || entry.kind == Kind::ApiError)
        m_isMidTurn = false;
}

void OpenCodeReplay::add(const Step &step)
{
    Entry entry = step.entry;
    entry.flags |= m_inherited;
    if (std::exchange(m_nextIsUsers, false) && entry.tool == Tool::Shell)
        entry.flags |= ByUser;
    if (entry.tool == Tool::Agent && !m_tasks.contains(step.id))
        m_tasks.insert(step.id, size());
    if (!entry.has(SubAgent))
        followTurn(entry);
    m_entries.push_back(entry);
}

void OpenCodeReplay::play(const Step &step)
{
    switch (step.entry.kind) {
    case Kind::Link:
        m_nextIsUsers = m_nextIsUsers || step.entry.has(ByUser);
        m_starts.insert(step.id, size());
        return;
    case Kind::Reset:
        // A sub-agent's session outlasts the undoing of the turn that started it.
        m_inherited = m_tasks.contains(step.id)
                          ? m_entries[m_tasks[step.id]].flags & (Rewound | Dropped)
                          : Dropped;
        return;
    case Kind::Rewind:
        return rewind(step);
    case Kind::TurnEnd:
        if (step.entry.has(SubAgent))
            return;
        m_isMidTurn = false;
        return endTurn();
    default:
        return add(step);
    }
}

} // namespace

std::unique_ptr<Replay> makeReplay(std::deque<Entry> &entries)
{
    return std::make_unique<OpenCodeReplay>(entries);
}

} // namespace sq::opencode
