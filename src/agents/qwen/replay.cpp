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
    bool noteUnanswered();
    void rewind(const Step &step);
    void dropRetriedError();
    bool takes(const Entry &entry);

    QHash<quint64, quint32> m_ends;   ///< How many entries there were after each record.
    std::vector<quint32> m_withdrawn; ///< Prompts, since the last rewind.
    quint64 m_record = 0;
    quint64 m_summary = 0;
    bool m_requestEnded = false;
    bool m_awaitsExpansion = false;
};

/// Esc before any output takes a prompt off the screen, and logs nothing. Its words are kept, as a
/// session that was stopped at that point looks the same.
bool QwenReplay::noteUnanswered()
{
    const bool isUnanswered = !m_requestEnded && !m_entries.empty()
                              && m_entries.back().kind == Kind::Prompt
                              && m_entries.back().flags == 0;
    if (isUnanswered)
        m_withdrawn.push_back(size() - 1);
    return isUnanswered;
}

/// Qwen Code counts the turns on its screen, and names the place by those in its log. That is too
/// early by a turn for each withdrawn prompt, and by any number once the screen has been cleared.
void QwenReplay::rewind(const Step &step)
{
    noteUnanswered();
    quint32 from = step.id == 0 ? 0 : m_ends.value(step.id, size());
    std::vector<quint32> turns;
    for (quint32 index = from; index < size(); ++index) {
        const Entry &entry = m_entries[index];
        if (entry.kind == Kind::Prompt && entry.isLive() && !entry.has(MidTurn | Answer)
            && !std::ranges::binary_search(m_withdrawn, index))
            turns.push_back(index);
    }
    const auto withdrawn =
        size_t(std::ranges::lower_bound(m_withdrawn, from) - m_withdrawn.begin());
    const size_t beyondCount =
        step.parent > 0 && turns.size() > step.parent ? turns.size() - step.parent : 0;
    if (const size_t kept = std::max(withdrawn, beyondCount); kept > 0 && !turns.empty())
        from = turns[std::min(kept, turns.size() - 1)];
    mark(from, size(), Rewound);
    m_withdrawn.clear();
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
        rewind(step);
    } else if (entry.kind == Kind::Interrupt && entry.has(Secondary)) {
        entry.flags = 0;
        if (!m_awaitsExpansion && noteUnanswered())
            m_entries.push_back(entry);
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
