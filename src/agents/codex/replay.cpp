#include "transcript/replay.h"

#include "agents/codex/codex.h"

namespace sq::codex {
namespace {

/// Codex logs most things twice: as the model saw them (Secondary) and as the terminal showed
/// them. Which forms a file has depends on its version, and can change when it is resumed.
class CodexReplay final : public Replay
{
public:
    using Replay::Replay;
    void play(const Step &step) override;

private:
    bool admitMessage(const Entry &message);
    bool admitCall(const Entry &call);
    bool admitOutput(Entry &output);
    void rollBack(quint64 turns);

    struct Call
    {
        quint32 first = 0;
        quint32 count = 0;
        quint32 output = Entry::none;
    };

    QHash<quint64, quint64> m_aliases;
    QHash<quint64, Call> m_calls; ///< Those logged in the model's form.
    quint64 m_openCall = 0;       ///< The latest of them, while it has no output.
    quint64 m_abortedCall = 0;    ///< The one that Esc has ended in this turn.
    quint32 m_lastMessage = Entry::none;
    quint64 m_goal = 0;
    QSet<quint64> m_answers; ///< Those given since the agent last did anything.
};

bool CodexReplay::admitMessage(const Entry &message)
{
    if (message.has(Goal))
        return std::exchange(m_goal, message.key) != message.key;
    if (message.has(Answer)) {
        const bool isNew = !m_answers.contains(message.key);
        m_answers << message.key;
        return isNew;
    }
    m_answers.clear();
    if (m_lastMessage != Entry::none) {
        Entry &last = m_entries[m_lastMessage];
        // The user's two forms can differ in text, by an image's placeholder for one.
        const bool twoForms = last.has(Secondary) != message.has(Secondary);
        const bool adjacent = m_lastMessage + 1 == size();
        if (last.kind == message.kind
            && (last.key == message.key ? twoForms || adjacent
                                        : twoForms && adjacent && message.kind == Kind::Prompt)) {
            if (message.has(Secondary))
                return false;
            last.flags |= Dropped;
        }
    }
    m_lastMessage = size();
    return true;
}

bool CodexReplay::admitCall(const Entry &call)
{
    if (call.has(Secondary)) {
        Call &known = m_calls[call.key];
        known = {.first = known.count == 0 ? size() : known.first, .count = known.count + 1};
        m_openCall = call.key;
        return true;
    }
    if (call.tool != Tool::Shell && call.tool != Tool::Edit)
        return true;
    if (m_calls.contains(call.key))
        return false;
    // A script's commands are reported under ids of their own, and better than the script tells.
    const quint64 open =
        m_openCall != 0 ? std::exchange(m_openCall, 0) : std::exchange(m_abortedCall, 0);
    if (open != 0) {
        const Call script = m_calls.value(open);
        mark(script.first, script.first + script.count, Dropped);
        if (script.output != Entry::none)
            m_entries[script.output].flags |= Dropped;
    }
    return true;
}

bool CodexReplay::admitOutput(Entry &output)
{
    const bool isPoll = m_aliases.contains(output.key);
    output.key = m_aliases.value(output.key, output.key);
    if (output.key == m_openCall) {
        m_abortedCall = output.has(Declined) && !output.has(NotRun) ? m_openCall : 0;
        m_openCall = 0;
    }
    const auto call = m_calls.find(output.key);
    if (call == m_calls.end())
        return !isPoll;
    if (m_entries[call->first].has(Dropped)
        || (call->output != Entry::none && output.has(Secondary)))
        return false;
    if (call->output != Entry::none)
        m_entries[call->output].flags |= Dropped;
    call->output = size();
    return true;
}

void CodexReplay::rollBack(quint64 turns)
{
    for (quint32 index = size(); index > 0 && turns > 0; --index) {
        Entry &entry = m_entries[index - 1];
        turns -= entry.kind == Kind::Prompt && entry.isLive() && !entry.has(Answer) ? 1 : 0;
        entry.flags |= Rewound;
    }
    m_lastMessage = Entry::none;
}

void CodexReplay::play(const Step &step)
{
    Entry entry = step.entry;
    bool admitted = true;
    // A command that outlives Esc is reported after it, and the turn stays an interrupted one.
    std::optional<Entry> interrupt;
    const bool isReport =
        (entry.kind == Kind::Call || entry.kind == Kind::Output) && !entry.has(Secondary);
    if (isReport && !m_entries.empty() && m_entries.back().kind == Kind::Interrupt) {
        interrupt = m_entries.back();
        m_entries.pop_back();
    }
    switch (entry.kind) {
    case Kind::Link:
        // A process that runs on stands for the call that started it; a poll, for the process.
        m_aliases.insert(step.id, m_aliases.value(step.parent, step.parent));
        m_openCall = 0;
        return;
    case Kind::Rewind:
        return rollBack(entry.key);
    case Kind::TurnEnd:
        return endTurn();
    case Kind::Prompt:
    case Kind::Reply:
        m_abortedCall = 0;
        admitted = admitMessage(entry);
        break;
    case Kind::Call:
        m_answers.clear();
        admitted = admitCall(entry);
        break;
    case Kind::Output:
        admitted = admitOutput(entry);
        break;
    default:
        break;
    }
    if (admitted)
        m_entries.push_back(entry);
    if (interrupt)
        m_entries.push_back(*interrupt);
}

} // namespace

std::unique_ptr<Replay> makeReplay(std::deque<Entry> &entries)
{
    return std::make_unique<CodexReplay>(entries);
}

} // namespace sq::codex
