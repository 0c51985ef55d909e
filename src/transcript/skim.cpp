#include "transcript/skim.h"

#include "transcript/parser.h"
#include "transcript/recordreader.h"

#include <future>

namespace sq {
namespace {

constexpr qint64 stretchSize = 4 * megabyte;

/// Several times faster than hashOf() on long text, but not the same on every machine.
quint64 keyOf(std::string_view text)
{
    return text.empty() ? 0 : qHashBits(text.data(), text.size(), 1) | 1;
}

void addSteps(Stretch &stretch, Record &record, const Line &line, const Sieve &sieve)
{
    quint32 part = 0;
    for (Event &event : record.events) {
        Entry entry{.offset = line.offset,
                    .key = event.call,
                    .length = quint32(line.length),
                    .part = part++,
                    .line = stretch.lines + event.lineOffset,
                    .flags = event.flags,
                    .kind = event.kind,
                    .tool = event.tool};
        if (event.kind == Kind::Prompt || event.kind == Kind::Reply
            || event.kind == Kind::Replace) {
            const Sifted sifted = sieve ? sieve(event.kind, event.text) : Sifted();
            entry.key = keyOf(event.text) ^ hashOf(event.subject);
            entry.textSize = quint16(std::min<size_t>(event.text.size(), 0xffff));
            entry.subject = sifted.shape;
            entry.marks = sifted.marks;
        } else if (event.kind == Kind::Unqueue) {
            entry.key = keyOf(event.text);
        } else if (!event.subject.empty()) {
            event.subject.resize(std::min(event.subject.size(), longestSubject));
            stretch.subjects.push_back(std::move(event.subject));
            entry.subject = quint32(stretch.subjects.size());
        }
        stretch.steps.push_back({entry, event.id, event.parent});
    }
}

Stretch skimRange(const SessionFile &file, qint64 from, const Sieve &sieve)
{
    Stretch stretch;
    // Pages that stay untouched cost nothing, and growing would copy.
    stretch.steps.reserve(std::min(stretchSize, file.size) / 128);
    LineParser parser(*file.format, Depth::Skim);
    RecordReader records(file, from, std::min(from + stretchSize, file.size));
    while (const std::optional<Line> line = records.next()) {
        stretch.lines = records.lineNumber();
        addSteps(stretch, parser.parse(line->text), *line, sieve);
        stretch.lostLines += line->tooLong || parser.lostSome() ? 1 : 0;
    }
    stretch.lines = records.linesInRange();
    return stretch;
}

} // namespace

Result<> skimFile(const SessionFile &file, const Sieve &sieve, const Cancel &cancel,
                  const std::function<void(Stretch &)> &take)
{
    const size_t inFlight = std::clamp(QThread::idealThreadCount(), 1, 8) + 1;
    // With both policies, work is deferred when no thread can be had.
    const std::launch policy = file.size > stretchSize ? std::launch::async | std::launch::deferred
                                                       : std::launch::deferred;
    std::deque<std::future<Stretch>> pending;
    quint32 linesBefore = 0;
    for (qint64 next = 0; next < file.size || !pending.empty();) {
        TRY(cancel.check());
        for (; next < file.size && pending.size() < inFlight; next += stretchSize)
            pending.push_back(
                std::async(policy, skimRange, std::cref(file), next, std::cref(sieve)));
        Stretch stretch = pending.front().get();
        pending.pop_front();
        for (Step &step : stretch.steps)
            step.entry.line += linesBefore;
        linesBefore += stretch.lines;
        take(stretch);
    }
    return {};
}

} // namespace sq
