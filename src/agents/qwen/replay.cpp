#include "transcript/replay.h"

#include "agents/qwen/qwen.h"

namespace sq::qwen {
namespace {

/// File order, less what a rewind took back. A Dropped reply stands for a request that the
/// model answered to its end.
class QwenReplay final : public Replay
{
public:
    using Replay::Replay;
    void play(const Step &step) override;

private:
    void rewindTo(quint64 id);
    void dropRetriedError();
    bool takes(const Entry &entry);

    QHash<quint64, quint32> m_ends; ///< How many entries there were after each record.
    quint64 m_record = 0;
    quint64 m_summary = 0;
    bool m_requestEnded = false;
    bool m_awaitsExpansion = false;
};

void QwenReplay::rewindTo(quint64 id)
{
    mark(id == 0 ? 0 : m_ends.value(id, size()), size(), Rewound);
    m_summary = 0;
}

void QwenReplay::dropRetriedError()
{
    if (!m_entries.empty() && m_entries.back().kind == Kind::ApiError)
        m_entries.back().flags |= Dropped;
}

bool QwenReplay::takes(const Entry &entry)
{
    const bool isExpansion = std::exchange(m_awaitsExpansion, entry.has(Secondary));
    switch (entry.kind) {
    case Kind::Prompt:
        m_requestEnded = false;
        // What a command sends to the model is logged as if the user had typed it.
        return !isExpansion || entry.flags != 0;
    case Kind::Output:
    case Kind::Notice:
        m_requestEnded = false;
        return true;
    case Kind::ApiError:
        m_requestEnded = true;
        dropRetriedError();
        return true;
    case Kind::Interrupt:
        // Its only sign is a reply without figures, and some servers never give any.
        return !m_requestEnded;
    case Kind::Compaction:
        // A compaction that only trims tool output repeats the summary before it.
        return std::exchange(m_summary, entry.key) != entry.key;
    default:
        return true;
    }
}

void QwenReplay::play(const Step &step)
{
    Entry entry = step.entry;
    if (entry.has(SubAgent)) {
        if (entry.tool == Tool::Edit || entry.tool == Tool::TaskUpdate
            || entry.kind == Kind::Output)
            m_entries.push_back(entry);
    } else if (entry.kind == Kind::Link) {
        m_ends.insert(std::exchange(m_record, step.id), size());
    } else if (entry.has(Dropped)) {
        m_requestEnded = true;
        dropRetriedError();
    } else if (entry.kind == Kind::Rewind) {
        rewindTo(step.id);
    } else if (takes(entry)) {
        entry.flags &= ~Secondary;
        m_entries.push_back(entry);
    }
}

} // namespace

std::unique_ptr<Replay> makeReplay(std::deque<Entry> &entries)
{
    return std::make_unique<QwenReplay>(entries);
}

} // namespace sq::qwen
