#include "transcript/replay.h"
#include "agents/claude/claude.h"
#include "agents/claude/idtable.h"

namespace sq::claude {
namespace {

/// File order, each uuid once. Of two prompts with one parent the earlier was rewound, and its
/// descendants with it. A missing parent or a cycle therefore costs nothing.
class ClaudeReplay final : public Replay
{
public:
    using Replay::Replay;
    void play(const Step &step) override;
    void expect(const Step &step) const override { m_nodeById.expect(step.id); }
    void finish() override;

private:
    struct Node
    {
        quint32 parent = Entry::none;
        quint32 prompt = Entry::none; ///< The latest that has it as its parent.
        quint32 firstEntry = 0;
        bool rewound = false;
    };

    void enter(const Step &link);
    void notePrompt(const Entry &prompt);
    void unqueue(quint64 text);

    std::deque<Node> m_nodes;
    IdTable m_nodeById;
    /// Hooks' records reuse an id on every turn. With another parent, that is another node.
    QHash<std::pair<quint64, quint32>, quint32> m_repeats;
    QHash<quint64, quint32> m_promptByLostParent;
    QMultiHash<quint64, quint32> m_queued; ///< By text, until a message repeats them.
    quint64 m_id = 0;
    quint64 m_parent = 0;
    bool m_isRepeat = false;
};

void ClaudeReplay::enter(const Step &link)
{
    const quint32 parent = !m_nodes.empty() && link.parent != 0 && link.parent == m_id
                               ? quint32(m_nodes.size() - 1)
                               : m_nodeById.value(link.parent);
    m_isRepeat = false;
    if (link.id != 0) {

        quint32 &node = m_nodeById[link.id];
        m_isRepeat = node != Entry::none;
        if (m_isRepeat) {
            m_id = 0;
            m_repeats.insert({link.id, m_nodes[node].parent}, node);
            node = m_repeats.value({link.id, parent}, quint32(m_nodes.size()));
            if (node < m_nodes.size())
                return;
        }
        node = quint32(m_nodes.size());
    }
    m_id = link.id;
    m_parent = link.parent;
    m_nodes.push_back({.parent = parent, .firstEntry = size()});
}

void ClaudeReplay::unqueue(quint64 text)
{
    if (text == 0) {
        for (const quint32 index : std::exchange(m_queued, {}))
            m_entries[index].flags |= Dropped;
    } else if (m_queued.contains(text)) {
        m_entries[m_queued.take(text)].flags |= Dropped;
    }
}

void ClaudeReplay::notePrompt(const Entry &prompt)
{
    if (prompt.has(Secondary)) {
        m_queued.insert(prompt.key, size());
        return;
    }
    unqueue(prompt.key);
    if (m_parent == 0 || prompt.flags != 0)
        return;
    const auto node = quint32(m_nodes.size() - 1);
    const quint32 parent = m_nodes[node].parent;
    if (parent == Entry::none && !m_promptByLostParent.contains(m_parent))
        m_promptByLostParent.insert(m_parent, node);
    quint32 &latest =
        parent == Entry::none ? m_promptByLostParent[m_parent] : m_nodes[parent].prompt;
    if (const quint32 earlier = std::exchange(latest, node);
        earlier != Entry::none && earlier != node)
        m_nodes[earlier].rewound = true;
}

void ClaudeReplay::play(const Step &step)
{
    const Entry &entry = step.entry;
    if (entry.kind == Kind::Link)
        return enter(step);
    if (entry.kind == Kind::Unqueue)
        return unqueue(entry.key);
    if (entry.kind == Kind::TurnEnd)
        return m_isRepeat || entry.has(SubAgent) ? void() : endTurn();
    // Of a sub-agent only the edits matter, and the shared tasks that it ticks.
    const bool wanted = !entry.has(SubAgent) || entry.tool == Tool::Edit
                        || entry.tool == Tool::TaskUpdate || entry.kind == Kind::Output;
    if ((m_isRepeat && !entry.has(Secondary)) || !wanted)
        return;
    if (entry.kind == Kind::Prompt)
        notePrompt(entry);
    m_entries.push_back(entry);
}

void ClaudeReplay::finish()
{
    for (size_t index = 0; index < m_nodes.size(); ++index) {
        Node &node = m_nodes[index];
        node.rewound = node.rewound || (node.parent != Entry::none && m_nodes[node.parent].rewound);
        if (node.rewound)
            mark(node.firstEntry,
                 index + 1 < m_nodes.size() ? m_nodes[index + 1].firstEntry : size(), Rewound);
    }
}

} // namespace

std::unique_ptr<Replay> makeReplay(std::deque<Entry> &entries)
{
    return std::make_unique<ClaudeReplay>(entries);
}

} // namespace sq::claude
