#pragma once

#include "transcript/entry.h"

#include <algorithm>
#include <deque>
#include <memory>

namespace sq {

struct Step
{
    Entry entry;
    quint64 id = 0;
    quint64 parent = 0;
};

/// Plays an agent's log in file order, and so decides what the conversation holds: by default all.
class Replay
{
public:
    explicit Replay(std::deque<Entry> &entries) : m_entries(entries) {}
    virtual ~Replay() = default;
    Q_DISABLE_COPY_MOVE(Replay)

    virtual void play(const Step &step) { m_entries.push_back(step.entry); }
    /// A hint that this step is about to be played.
    virtual void expect(const Step &) const {}
    virtual void finish() {}

protected:
    quint32 size() const { return quint32(m_entries.size()); }
    void mark(quint32 from, quint32 to, Flag flag)
    {
        for (quint32 index = from; index < to; ++index)
            m_entries[index].flags |= flag;
    }
    /// Marks the reply that the turn ends with, if it ends with one.
    void endTurn()
    {
        const auto last =
            std::find_if(m_entries.rbegin(), m_entries.rend(),
                         [](const Entry &entry) { return entry.isLive() && !entry.has(MidTurn); });
        if (last != m_entries.rend() && last->kind == Kind::Reply)
            last->flags |= Closing;
    }

    std::deque<Entry> &m_entries; // NOLINT(misc-non-private-member-variables-in-classes)
};

} // namespace sq
