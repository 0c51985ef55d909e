// Reading a conversation as it stood at one of its lines.

#include "transcript/conversation.h"

#include "base/text.h"
#include "transcript/parser.h"
#include "transcript/recordreader.h"

#include <ranges>

namespace sq {
namespace {

QDateTime timeOf(const std::string &text)
{
    return QDateTime::fromString(fromUtf8(text), Qt::ISODateWithMs);
}

/// The last that is named near the start of the file, or just before the record at `offset`.
QString branchAt(const SessionFile &file, qint64 offset)
{
    constexpr qint64 reach = qint64(64) * 1024;
    LineParser parser(*file.format, Depth::Full);
    std::string branch;
    for (const qint64 from : {qint64(0), std::max(offset - reach, qint64(0))}) {
        RecordReader records(file, from, std::min(from + reach, offset) + 1);
        while (const std::optional<Line> line = records.next()) {
            if (const Record &record = parser.parse(line->text); !record.branch.empty())
                branch = record.branch;
        }
    }
    return fromUtf8(branch);
}

} // namespace

Result<Conversation> Conversation::readUntil(const SessionFile &file, FileLine last,
                                             const Sieve &sieve, const Cancel &cancel)
{
    Conversation conversation = unread(file);
    if (last.source >= conversation.m_sources.size())
        return fail(Tr::tr("The conversation has no part %1.").arg(last.source + 1));
    if (conversation.m_sources[last.source].bySubAgent)
        return fail(Tr::tr("Part %1 is a sub-agent's. Name a line of the conversation itself.")
                        .arg(last.source + 1));
    conversation.m_cut = last;
    TRY(conversation.playAll(sieve, cancel));
    return conversation;
}

/// Takes from file() what only its later lines, or something beside it, may have told.
void Conversation::describeAsOfCut(FileLine last)
{
    constexpr size_t mostUndated = 200;
    const SessionFile part = m_sources[last.source];
    QDateTime ended;
    for (const Entry &entry : m_entries | std::views::reverse | std::views::take(mostUndated)) {
        ended = timeOf(load(entry).time);
        if (ended.isValid())
            break;
    }
    qint64 offset = 0;
    QSet<quint64> prompts;
    for (const Entry &entry : m_entries) {
        if (entry.source != last.source)
            continue;
        offset = std::max(offset, entry.offset);
        if (entry.kind == Kind::Prompt && !entry.has(Answer | Declined | SubAgent))
            prompts << entry.key;
    }
    SessionFile &file = m_sources.front();
    file.title.clear();
    file.openingPrompts = part.openingPrompts.mid(0, prompts.size());
    file.branch = branchAt(part, offset);
    file.started = part.started;
    file.ended = ended;
}

qint64 Conversation::linesBefore(const SessionFile &file, const QDateTime &time)
{
    LineParser parser(*file.format, Depth::Full);
    RecordReader records(file, 0, time.isValid() ? file.size : 0);
    qint64 lines = 0;
    while (const std::optional<Line> line = records.next()) {
        const QDateTime written = timeOf(parser.parse(line->text).lastTime);
        if (written.isValid() && written > time)
            break;
        lines = written.isValid() ? records.lineNumber() : lines;
    }
    return lines;
}

} // namespace sq
