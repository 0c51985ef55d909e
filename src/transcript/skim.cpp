#include "transcript/skim.h"

#include "transcript/lines.h"
#include "transcript/parser.h"

#include <future>

namespace sq {
namespace {

constexpr qint64 stretchSize = 8 * megabyte;
/// Enough of a command to tell it from others; the rest is loaded when it is shown.
constexpr size_t longestSubject = 2000;

void addSteps(Stretch &stretch, Record &record, const Line &line, const Sieve &sieve)
{
    quint32 part = 0;
    for (Event &event : record.events) {
        Entry entry{.offset = line.offset,
                    .key = event.call,
                    .length = quint32(line.text.size()),
                    .part = part++,
                    .line = stretch.lines + event.lineOffset,
                    .flags = event.flags,
                    .kind = event.kind,
                    .tool = event.tool};
        if (event.kind == Kind::Prompt || event.kind == Kind::Reply
            || event.kind == Kind::Replace) {
            const Sifted sifted = sieve ? sieve(event.kind, event.text) : Sifted();
            entry.key = hashOf(event.text) ^ hashOf(event.subject);
            entry.textSize = quint16(std::min<size_t>(event.text.size(), 0xffff));
            entry.subject = sifted.shape;
            entry.marks = sifted.marks;
        } else if (event.kind == Kind::Unqueue) {
            entry.key = hashOf(event.text);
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
    LineParser parser(file.agent, Depth::Skim);
    LineReader lines(file.path, from, std::min(from + stretchSize, file.size));
    while (const std::optional<Line> line = lines.next()) {
        ++stretch.lines;
        addSteps(stretch, parser.parse(line->text), *line, sieve);
        stretch.lostLines += line->tooLong || parser.lostSome() ? 1 : 0;
    }
    return stretch;
}

Result<Stretch> skimDocument(const SessionFile &file, const Sieve &sieve)
{
    QByteArray whole = TRY(readFile(file.path, file.size + megabyte));
    const size_t length = whole.size();
    whole.resize(whole.size() + linePadding);
    const Line line{.text = {whole.constData(), length}};
    Stretch stretch{.lines = 1};
    LineParser parser(file.agent, Depth::Skim);
    addSteps(stretch, parser.parse(line.text), line, sieve);
    return stretch;
}

} // namespace

Result<> skimFile(const SessionFile &file, const Sieve &sieve, const Cancel &cancel,
                  const std::function<void(Stretch &)> &take)
{
    if (file.isDocument) {
        Stretch whole = TRY(skimDocument(file, sieve));
        take(whole);
        return {};
    }
    const size_t inFlight = std::clamp(QThread::idealThreadCount(), 1, 8) + 1;
    const std::launch policy = file.size > stretchSize ? std::launch::async : std::launch::deferred;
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
