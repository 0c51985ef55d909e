#include "transcript/replay.h"
#include "agents/pi/pi.h"

#include <QHash>

namespace sq::pi {
namespace {

/// The records form a tree, and the conversation is the way from its root to the last of them. One
/// whose parent is lost, or that has no id as in version 1, follows the record before it.
class PiReplay final : public Replay
{
public:
    using Replay::Replay;
    void play(const Step &step) override;
    void finish() override;

private:
    struct Node
    {
        quint32 parent = Entry::none;
        quint32 firstEntry = 0;
        quint32 withdraws = Entry::none; ///< The node that it takes out of the model's context.
        bool isMidTurn = false;          ///< The agent has a call's result to go on with.
    };

    void enter(const Step &link);
    quint32 endOf(quint32 node) const;
    void withdraw(quint32 node, quint32 lastByAgent);

    std::deque<Node> m_nodes;
    QHash<quint64, quint32> m_nodeById;
};

void PiReplay::enter(const Step &link)
{
    Node node{.firstEntry = size()};
    const bool isRoot = m_nodes.empty() || (link.id != 0 && link.parent == 0);
    if (!isRoot) {
        const auto previous = quint32(m_nodes.size() - 1);
        node.parent = m_nodeById.value(link.parent, previous);
        node.isMidTurn = node.parent == previous && m_nodes.back().isMidTurn;
    }
    if (link.id != 0)
        m_nodeById.insert(link.id, quint32(m_nodes.size()));
    m_nodes.push_back(node);
}

void PiReplay::play(const Step &step)
{
    Entry entry = step.entry;
    if (entry.kind == Kind::Link)
        return enter(step);
    if (m_nodes.empty())
        enter({});
    Node &node = m_nodes.back();
    if (entry.kind == Kind::Remove) {
        node.withdraws = m_nodeById.value(step.id, Entry::none);
        return;
    }
    if (entry.kind == Kind::Prompt && node.isMidTurn && !entry.has(Answer))
        entry.flags |= MidTurn;
    if (entry.kind == Kind::Output)
        node.isMidTurn = !entry.has(ByUser | Declined);
    else if (entry.kind == Kind::Reply || entry.kind == Kind::Interrupt
             || entry.kind == Kind::ApiError)
        node.isMidTurn = false;
    m_entries.push_back(entry);
}

quint32 PiReplay::endOf(quint32 node) const
{
    return node + 1 < m_nodes.size() ? m_nodes[node + 1].firstEntry : size();
}

/// An attempt that was made again goes. What the user said and what the tools did has happened,
/// whether or not the model is still shown it.
void PiReplay::withdraw(quint32 node, quint32 lastByAgent)
{
    if (endOf(node) > lastByAgent)
        return;
    for (quint32 index = m_nodes[node].firstEntry; index < endOf(node); ++index) {
        Entry &entry = m_entries[index];
        if (entry.kind == Kind::Reply || entry.kind == Kind::ApiError)
            entry.flags |= Dropped;
    }
}

void PiReplay::finish()
{
    auto live = quint32(m_nodes.size() - 1);
    QList<quint32> withdrawn;
    for (auto node = quint32(m_nodes.size()); node-- > 0;) {
        if (node != live) {
            mark(m_nodes[node].firstEntry, endOf(node), Rewound);
            continue;
        }
        live = m_nodes[node].parent;
        if (m_nodes[node].withdraws != Entry::none)
            withdrawn << m_nodes[node].withdraws;
    }
    const auto last = std::find_if(m_entries.rbegin(), m_entries.rend(), [](const Entry &entry) {
        return entry.isLive() && !entry.has(ByUser)
               && (entry.kind == Kind::Reply || entry.kind == Kind::Call
                   || entry.kind == Kind::ApiError);
    });
    const auto lastByAgent = quint32(std::max<ptrdiff_t>(m_entries.rend() - last - 1, 0));
    for (const quint32 node : std::as_const(withdrawn))
        withdraw(node, lastByAgent);
}

} // namespace

std::unique_ptr<Replay> makeReplay(std::deque<Entry> &entries)
{
    return std::make_unique<PiReplay>(entries);
}

} // namespace sq::pi
