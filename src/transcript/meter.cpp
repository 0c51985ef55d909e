#include "transcript/meter.h"

#include "base/text.h"
#include "transcript/parser.h"
#include "transcript/recordreader.h"

namespace sq {
namespace {

void countTokens(Meter &meter, const Usage &usage)
{
    if (usage.context >= 0)
        meter.context = usage.context;
    if (usage.window > 0)
        meter.window = usage.window;
    if (usage.spent < 0)
        return;
    if (usage.reply == 0) {
        meter.spent = usage.spent;
        return;
    }
    meter.spent +=
        usage.spent - (qint64(usage.reply) == meter.lastReply ? meter.lastReplySpent : 0);
    meter.lastReply = qint64(usage.reply);
    meter.lastReplySpent = usage.spent;
}

void count(Meter &meter, const Record &record, const std::function<void(const QString &)> &onPrompt)
{
    countTokens(meter, record.usage);
    for (const Event &event : record.events) {
        if (event.flags & SubAgent)
            continue;
        if (event.flags & Goal) {
            // It is logged again whenever its figures change.
            meter.turns = std::max<qint64>(meter.turns, 1);
        } else if (event.kind == Kind::Prompt) {
            // Logs repeat a prompt in a second form; a reply in between makes it a new turn.
            const auto prompt = qint64(hashOf(event.text));
            meter.turns += std::exchange(meter.lastPrompt, prompt) == prompt ? 0 : 1;
            meter.interrupted = false;
            meter.apiError.clear();
            if (onPrompt)
                onPrompt(fromUtf8(event.text));
        } else if (event.kind == Kind::Reply) {
            meter.lastPrompt = 0;
            meter.apiError.clear();
        } else if (event.kind == Kind::Call && !(event.flags & ByUser)) {
            meter.apiError.clear(); // A request that is tried again may bring only calls.
        } else if (event.kind == Kind::Interrupt
                   || (event.kind == Kind::Output && event.flags & Declined)) {
            meter.interrupted = true;
        } else if (event.kind == Kind::ApiError) {
            meter.apiError = oneLine(fromUtf8(event.text));
        }
    }
}

} // namespace

Meter advanceMeter(Meter meter, const QString &path, const Format &format,
                   const std::function<void(const QString &)> &onPrompt)
{
    const qint64 size = format.stamp(path).size;
    if (size == meter.offset || size == 0)
        return meter;
    LineParser parser(format, Depth::Full);
    if (format.isRewritten(path)) {
        meter = {.offset = size};
        const SessionFile plain{.path = path, .format = &format};
        RecordReader records(peekSession(path, {&format}).value_or(plain), 0, size);
        while (const std::optional<Line> line = records.next())
            count(meter, parser.parse(line->text), onPrompt);
        return meter;
    }
    if (size < meter.offset)
        meter = {};
    LineReader lines(format.open(path), meter.offset, size);
    while (const std::optional<Line> line = lines.next()) {
        const Record &record = parser.parse(line->text);
        if (!line->complete && (line->tooLong || parser.lostSome()))
            break; // Still being written.
        count(meter, record, onPrompt);
        meter.offset = line->end;
    }
    return meter;
}

} // namespace sq
