#include "transcript/replay.h"

#include "agents/copilot/copilot.h"

#include <QHash>

namespace sq::copilot {
namespace {

/// The log is in order, and a rewind cuts it. What is left is to join what one record cannot tell.
class CopilotReplay final : public Replay
{
public:
    using Replay::Replay;
    void play(const Step &step) override;

private:
    struct Call
    {
        Tool tool = Tool::Other;
        quint32 job = 0; ///< The subject of the one that it reads or stops.
    };

    struct Job
    {
        quint32 start = 0;
        std::vector<quint32> ends; ///< A notice, then the output that was read.
    };

    bool admit(Entry &entry, quint64 parent);
    bool admitOutput(Entry &output);
    bool admitAnswer(quint64 call);
    void startJob(const Entry &output);
    void endJob(Entry &end);
    void followTurn(Entry &entry);

    QHash<quint64, Call> m_open; ///< Calls that have no output yet.
    QHash<quint32, Job> m_jobs;
    quint64 m_lastQuestion = 0;
    quint64 m_lastForm = 0;
    bool m_isAmidCalls = false;
};

void CopilotReplay::startJob(const Entry &output)
{
    // A shell's name is used again, as after a resume. Its earlier job keeps only how it ended.
    if (const auto earlier = m_jobs.constFind(output.subject); earlier != m_jobs.cend()) {
        Flags outcome = NoExitCode;
        for (const quint32 end : earlier->ends) {
            outcome = m_entries[end].flags & (Failed | NoExitCode | NotRun);
            m_entries[end].flags &= ~EndsJob;
        }
        Flags &flags = m_entries[earlier->start].flags;
        flags = (flags & SubAgent) | outcome;
    }
    m_jobs[output.subject] = {.start = size()};
}

void CopilotReplay::endJob(Entry &end)
{
    const auto job = m_jobs.find(end.subject);
    const auto addsToNotice = [&] {
        return end.kind == Kind::Output && !end.has(NotRun)
               && m_entries[job->ends.back()].kind == Kind::Notice;
    };
    if (job != m_jobs.end() && (job->ends.empty() || addsToNotice()))
        job->ends.push_back(size());
    else
        end.flags &= ~EndsJob;
}

bool CopilotReplay::admitOutput(Entry &output)
{
    if (!m_open.contains(output.key))
        return false;
    const Call call = m_open.take(output.key);
    m_lastQuestion = call.tool == Tool::Question ? output.key : 0;
    if (output.subject == 0)
        output.subject = call.job;
    if (call.tool != Tool::Shell && call.tool != Tool::Agent) {
        output.flags &= ~Background;
        if (output.has(EndsJob))
            endJob(output);
    } else if (output.has(Background)) {
        startJob(output);
    } else {
        if (call.tool == Tool::Shell && !output.has(EndsJob | Failed | Declined))
            output.flags |= NoExitCode;
        output.flags &= ~EndsJob;
    }
    return true;
}

/// A form's answers come while its call is open, and the result repeats them as bare values.
bool CopilotReplay::admitAnswer(quint64 call)
{
    if (m_open.value(call).tool != Tool::Question)
        return call == m_lastQuestion && call != m_lastForm;
    m_lastForm = call;
    return true;
}

bool CopilotReplay::admit(Entry &entry, quint64 parent)
{
    switch (entry.kind) {
    case Kind::Call:
        // The user's own command can be logged as asked for, and then as started.
        if (m_open.contains(entry.key) && entry.tool == Tool::Shell)
            return false;
        m_open.insert(entry.key, {entry.tool});
        return true;
    case Kind::Output:
        return admitOutput(entry);
    case Kind::Notice:
        if (entry.has(Dropped) && m_open.contains(entry.key))
            m_open[entry.key].job = entry.subject;
        else if (entry.has(EndsJob))
            endJob(entry);
        return !entry.has(Dropped);
    case Kind::Prompt:
        return !entry.has(Answer) || admitAnswer(parent);
    default:
        return entry.kind != Kind::TurnEnd;
    }
}

void CopilotReplay::followTurn(Entry &entry)
{
    if (entry.kind == Kind::Prompt && entry.has(Secondary))
        entry.flags = m_isAmidCalls ? MidTurn : Flags();
    else if (entry.kind == Kind::Call && !entry.has(ByUser))
        m_isAmidCalls = true;
    else if (entry.kind == Kind::TurnEnd || entry.kind == Kind::Interrupt
             || entry.kind == Kind::ApiError || entry.has(Closing | Declined))
        m_isAmidCalls = false;
}

void CopilotReplay::play(const Step &step)
{
    Entry entry = step.entry;
    if (!entry.has(SubAgent))
        followTurn(entry);
    if (admit(entry, step.parent))
        m_entries.push_back(entry);
}

} // namespace

std::unique_ptr<Replay> makeReplay(std::deque<Entry> &entries)
{
    return std::make_unique<CopilotReplay>(entries);
}

} // namespace sq::copilot
