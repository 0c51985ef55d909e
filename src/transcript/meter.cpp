#include "transcript/meter.h"

#include "base/text.h"
#include "transcript/parser.h"
#include "transcript/recordreader.h"

namespace sq {
namespace {

using PromptListener = std::function<void(const QString &)>;

void countTokens(Meter &meter, const Usage &usage)
{
    if (usage.context >= 0)
        meter.context = usage.context;
    if (usage.window > 0)
        meter.window = usage.window;
    if (usage.usualWindow > 0)
        meter.usualWindow = usage.usualWindow;
    if (usage.spent < 0)
        return;
    const qint64 totalBefore = std::exchange(meter.total, usage.total);
    if (usage.total > 0 && usage.total == totalBefore)
        return;
    // A total also rises by requests that have no record of their own.
    const qint64 spent = std::max(usage.spent, totalBefore > 0 ? usage.total - totalBefore : 0);
    if (usage.reply == 0) {
        meter.spent = meter.requests[0] = usage.spent;
        return;
    }
    const bool isLast = qint64(usage.reply) == meter.lastReply;
    const qint64 counted = meter.requests.value(usage.reply, isLast ? meter.lastReplySpent : 0);
    meter.lastReply = qint64(usage.reply);
    meter.lastReplySpent = meter.requests[usage.reply] = std::max(counted, spent);
    meter.spent += meter.lastReplySpent - counted;
}

void countFigures(Meter &meter, const Record &record, const Line &line)
{
    for (const Usage &usage : record.earlierUsage)
        countTokens(meter, usage);
    countTokens(meter, record.usage);
    if (!record.limits.empty()) {
        meter.limits = {};
        std::copy_n(record.limits.begin(), std::min(record.limits.size(), meter.limits.size()),
                    meter.limits.begin());
    }
    if (record.titledByUser && !record.title.empty())
        meter.renamedAt = line.offset;
}

qint64 timeOf(const Record &record)
{
    const QDateTime time = QDateTime::fromString(fromUtf8(record.lastTime), Qt::ISODateWithMs);
    return time.isValid() ? time.toMSecsSinceEpoch() : 0;
}

/// Prompts that are dated up to `knownUntil` were passed on by an earlier reading.
void countTurns(Meter &meter, const Record &record, const PromptListener &onPrompt,
                qint64 knownUntil = 0)
{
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
            meter.lastPromptTime = timeOf(record);
            if (onPrompt && (meter.lastPromptTime == 0 || meter.lastPromptTime > knownUntil))
                onPrompt(fromUtf8(event.text));
        } else if (event.kind == Kind::Reply) {
            meter.lastPrompt = 0;
            meter.apiError.clear();
            if (!trimmed(event.text).empty() && !(event.flags & OnScreen))
                meter.said = event.text;
        } else if (event.kind == Kind::Call && !(event.flags & ByUser)) {
            meter.apiError.clear(); // A request that is tried again may bring only calls.
            meter.call = event.subject;
        } else if (event.kind == Kind::Interrupt
                   || (event.kind == Kind::Output && event.flags & Declined)) {
            meter.interrupted = true;
        } else if (event.kind == Kind::ApiError) {
            meter.apiError = oneLine(fromUtf8(event.text));
        }
    }
}

qint64 markAt(qint64 offset, const QString &path, const Format &format)
{
    const qint64 length = std::min<qint64>(offset, 1024);
    const std::unique_ptr<QIODevice> device = format.open(path);
    if (!device || !device->seek(offset - length))
        return 0;
    return qint64(hashOf(device->read(length).toStdString()));
}

Meter readWhole(const SessionFile &plain, const PromptListener &onPrompt, qint64 knownUntil)
{
    Meter meter{.offset = plain.size};
    LineParser parser(*plain.format, Depth::Full);
    RecordReader records(peekSession(plain.path, {plain.format}).value_or(plain), 0, plain.size);
    while (const std::optional<Line> line = records.next()) {
        const Record &record = parser.parse(line->text);
        countFigures(meter, record, *line);
        countTurns(meter, record, onPrompt, knownUntil);
    }
    return meter;
}

} // namespace

Meter advanceMeter(Meter meter, const QString &path, const Format &format,
                   const PromptListener &onPrompt)
{
    const qint64 size = format.stamp(path).size;
    if (size == meter.offset || size == 0)
        return meter;
    if (format.isRewritten(path))
        return readWhole({.path = path, .format = &format, .size = size}, onPrompt,
                         meter.lastPromptTime);
    const bool wasCut = size < meter.offset
                        || (meter.mark != 0 && meter.mark != markAt(meter.offset, path, format));
    const qint64 knownUntil = wasCut ? std::exchange(meter, {}).lastPromptTime : 0;
    LineParser parser(format, Depth::Full);
    LineReader lines(format.open(path), meter.offset, size);
    while (const std::optional<Line> line = lines.next()) {
        const Record &record = parser.parse(line->text);
        if (!line->complete && (line->tooLong || parser.lostSome()))
            break; // Still being written.
        countFigures(meter, record, *line);
        countTurns(meter, record, onPrompt, knownUntil);
        meter.offset = line->end;
    }
    meter.mark = markAt(meter.offset, path, format);
    return meter;
}

} // namespace sq
