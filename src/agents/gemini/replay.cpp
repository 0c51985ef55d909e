#include "transcript/replay.h"

#include "agents/gemini/gemini.h"

namespace sq::gemini {
namespace {

/// Applies Gemini's change log, except that a compaction takes nothing away: the turns that it
/// removes are kept, and the copies that it makes of the newest ones are not. Nor does the
/// rollback with which Gemini forgets a turn that was cancelled or failed.
class GeminiReplay final : public Replay
{
public:
    using Replay::Replay;
    void play(const Step &step) override;

private:
    struct Span
    {
        quint32 from = 0;
        quint32 to = 0;
    };

    void enter(quint64 id);
    void add(const Entry &entry);
    void replaceText(const Step &step);
    void remove(quint64 id);
    void rewindTo(quint64 id);
    void endReset();
    bool dropCopies();
    bool isRollback(quint32 from) const;

    QHash<quint64, Span> m_messages;
    quint64 m_current = 0;
    Span m_slots;                    ///< What a repeated message had, to be written over.
    quint32 m_summary = Entry::none; ///< A compaction whose copies are still to be dropped.
    bool m_removingForSummary = false;
    std::optional<QSet<quint64>> m_leftOut; ///< By the history that is being set.
};

void GeminiReplay::enter(quint64 id)
{
    m_current = id;
    m_removingForSummary = false;
    if (m_leftOut)
        m_leftOut->remove(id);
    m_slots = id == 0 ? Span() : m_messages.value(id);
    mark(m_slots.from, m_slots.to, Dropped);
    if (m_slots.from == m_slots.to)
        m_messages.insert(id, {size(), size()});
}

void GeminiReplay::add(const Entry &entry)
{
    if (m_slots.from < m_slots.to) {
        m_entries[m_slots.from++] = entry;
        return;
    }
    if (entry.kind == Kind::Compaction)
        m_summary = size();
    Span &span = m_messages[m_current];
    if (span.to != size()) {
        // It has outgrown its place, so it moves to the end.
        const Span old = std::exchange(span, {size(), size()});
        for (quint32 index = old.from; index < old.to; ++index)
            m_entries.push_back(Entry(m_entries[index]));
        mark(old.from, old.to, Dropped);
    }
    m_entries.push_back(entry);
    span.to = size();
}

void GeminiReplay::replaceText(const Step &step)
{
    const Span span = m_messages.value(step.id);
    if (span.from == span.to)
        return;
    Entry &old = m_entries[span.from];
    if ((old.kind == Kind::Prompt || old.kind == Kind::Reply) && old.key != step.entry.key) {
        Entry updated = step.entry;
        updated.kind = old.kind;
        updated.flags = old.flags;
        old = updated;
    }
}

bool GeminiReplay::dropCopies()
{
    if (m_summary == Entry::none)
        return false;
    mark(std::exchange(m_summary, Entry::none) + 1, size(), Dropped);
    return true;
}

/// Whether the place lies in the latest turn, and that has just been cut off. An error is logged
/// only afterwards.
bool GeminiReplay::isRollback(quint32 from) const
{
    const auto isPrompt = [](const Entry &entry) {
        return entry.kind == Kind::Prompt && entry.isLive() && !entry.has(Answer);
    };
    if (from >= size() || (m_entries.back().kind != Kind::Interrupt && !isPrompt(m_entries.back())))
        return false;
    return std::none_of(m_entries.begin() + from + 1, m_entries.end(), isPrompt);
}

void GeminiReplay::remove(quint64 id)
{
    m_removingForSummary = dropCopies() || m_removingForSummary;
    const Span span = m_messages.value(id);
    if (m_removingForSummary || span.from == span.to)
        return;
    // The model is never shown how an earlier turn broke off, so any rollback names that too.
    const Kind kind = m_entries[span.from].kind;
    if (kind != Kind::Interrupt && kind != Kind::ApiError && !isRollback(span.from))
        mark(span.from, span.to, Rewound);
}

void GeminiReplay::rewindTo(quint64 id)
{
    const auto target = m_messages.constFind(id);
    if (target == m_messages.constEnd() || isRollback(target->from))
        return;
    quint32 from = target->from;
    if (from < size() && m_entries[from].has(Dropped)) {
        // A compaction's copy stands for its original.
        const quint64 text = m_entries[from].key;
        for (quint32 index = from; index-- > 0;) {
            if (m_entries[index].key == text && m_entries[index].isLive()) {
                from = index;
                break;
            }
        }
    }
    mark(from, size(), Rewound);
}

void GeminiReplay::endReset()
{
    const QSet<quint64> leftOut = *std::exchange(m_leftOut, std::nullopt);
    if (leftOut.isEmpty())
        m_summary = Entry::none;
    for (const quint64 id : leftOut)
        remove(id);
}

void GeminiReplay::play(const Step &step)
{
    switch (step.entry.kind) {
    case Kind::Link:
        return enter(step.id);
    case Kind::Replace:
        return replaceText(step);
    case Kind::Remove:
        return remove(step.id);
    case Kind::Rewind:
        m_summary = Entry::none;
        return rewindTo(step.id);
    case Kind::Reset:
        if (m_leftOut)
            return endReset();
        m_summary = Entry::none;
        m_leftOut.emplace(m_messages.keyBegin(), m_messages.keyEnd());
        return;
    default:
        return add(step.entry);
    }
}

} // namespace

std::unique_ptr<Replay> makeReplay(std::deque<Entry> &entries)
{
    return std::make_unique<GeminiReplay>(entries);
}

} // namespace sq::gemini
