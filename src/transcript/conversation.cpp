#include "transcript/conversation.h"

#include "base/text.h"
#include "transcript/parser.h"
#include "transcript/recordreader.h"

namespace sq {
namespace {

constexpr qint64 noEnd = std::numeric_limits<qint64>::max();

bool hasSubject(const Entry &entry)
{
    return entry.subject != 0
           && (entry.kind == Kind::Call || entry.kind == Kind::Output
               || entry.kind == Kind::Notice);
}

} // namespace

/// Keeps the record that was parsed last, since neighbouring entries often share one.
struct Conversation::Loader
{
    explicit Loader(const Format &format) : parser(format, Depth::Full) {}

    bool parse(const SessionFile &source, const Entry &entry);

    LineParser parser;
    QString path;
    std::unique_ptr<QIODevice> device;
    std::string buffer;
    qint64 offset = -1;
    const Record *record = nullptr;
};

bool Conversation::Loader::parse(const SessionFile &source, const Entry &entry)
{
    if (path == source.path && offset == entry.offset)
        return true;
    offset = -1;
    if (std::exchange(path, source.path) != source.path)
        device = source.format->open(path);
    if (entry.length > longestWholeLine) {
        RecordReader records(source, entry.offset, entry.offset + 1);
        record = &parser.parse(records.next().value_or(Line()).text);
    } else {
        buffer.resize(std::max<size_t>(buffer.size(), entry.length + linePadding));
        if (!device || !device->seek(entry.offset)
            || device->read(buffer.data(), entry.length) != entry.length)
            return false;
        record = &parser.parse({buffer.data(), entry.length});
    }
    offset = entry.offset;
    return true;
}

Conversation::Conversation() = default;
Conversation::Conversation(Conversation &&other) noexcept = default;
Conversation &Conversation::operator=(Conversation &&other) noexcept = default;
Conversation::~Conversation() = default;

Conversation Conversation::unread(const SessionFile &file)
{
    Conversation conversation;
    QList<SessionFile> &sources = conversation.m_sources;
    sources << file;
    const Format &format = *file.format;
    conversation.m_loader = std::make_unique<Loader>(format);
    while (!sources.back().baseId.isEmpty()) {
        const Result<SessionFile> base = peekSession(format.baseOf(sources.back()), {&format});
        conversation.m_lacksEarlierPart = !base;
        if (!base || std::ranges::count(sources, base->path, &SessionFile::path) > 0)
            break;
        sources << *base;
    }
    for (const QString &path : format.subAgentTranscripts(file.path)) {
        const Result<SessionFile> subAgent = peekSession(path, {&format});
        if (subAgent && subAgent->bySubAgent)
            sources << *subAgent;
    }
    return conversation;
}

Result<Conversation> Conversation::read(const SessionFile &file, const Sieve &sieve,
                                        const Cancel &cancel)
{
    Conversation conversation = unread(file);
    TRY(conversation.playAll(sieve, cancel));
    return conversation;
}

Result<> Conversation::playAll(const Sieve &sieve, const Cancel &cancel)
{
    const std::unique_ptr<Replay> replay = file().format->replay(m_entries);
    const int parts = int(std::find_if(m_sources.cbegin() + 1, m_sources.cend(),
                                       std::mem_fn(&SessionFile::bySubAgent))
                          - m_sources.cbegin());
    const FileLine last = m_cut.value_or(FileLine{0, noEnd});
    QList<qint64> ends{noEnd};
    for (int part = last.source; part + 1 < parts; ++part)
        ends << std::min(ends.last(), m_sources[part].baseEnd);
    qint64 lines = 0;
    for (int part = parts - 1; part >= last.source; --part)
        lines = TRY(play(*replay, part, ends.takeLast(), part == last.source ? last.line : noEnd,
                         sieve, cancel));
    if (m_cut && last.line > lines)
        return fail(Tr::tr("There is no line %1: the transcript ends with line %2.")
                        .arg(last.line)
                        .arg(lines));
    if (m_cut)
        describeAsOfCut(last);
    for (int subAgent = parts; subAgent < m_sources.size(); ++subAgent) {
        const qint64 lastLine = m_cut ? linesBefore(m_sources[subAgent], file().ended) : noEnd;
        if (lastLine > 0)
            TRY(play(*replay, subAgent, noEnd, lastLine, {}, cancel));
    }
    replay->finish();
    joinOutputs();

    const auto isMessage = [](const Entry &entry) {
        return entry.isLive() && (entry.kind == Kind::Prompt || entry.kind == Kind::Reply);
    };
    if (std::ranges::any_of(m_entries, isMessage))
        return {};
    if (m_cut)
        return fail(Tr::tr("Nothing had been said by line %1. Name a later line.").arg(last.line));
    return fail(
        Tr::tr("The transcript %1 holds no conversation: nothing was said yet.").arg(file().path));
}

Result<qint64> Conversation::play(Replay &replay, int source, qint64 endOrdinal, qint64 lastLine,
                                  const Sieve &sieve, const Cancel &cancel)
{
    qint64 lines = 0;
    bool hasGoneOn = false;
    // The record that a turn has ended comes after its last message, and belongs to it.
    const auto isTooLate = [&](const Entry &entry) {
        if (entry.line <= lastLine)
            return false;
        hasGoneOn = hasGoneOn || (entry.kind != Kind::Link && entry.kind != Kind::TurnEnd);
        return hasGoneOn || entry.kind == Kind::Link;
    };
    const auto take = [&](Stretch &stretch) {
        m_lostLines += lines < lastLine ? stretch.lostLines : 0;
        lines += stretch.lines;
        constexpr ptrdiff_t ahead = 24;
        for (Step &step : stretch.steps) {
            replay.expect(*(&step + std::min(ahead, &stretch.steps.back() - &step)));
            Entry &entry = step.entry;
            entry.source = quint16(source);
            if (isTooLate(entry))
                continue;
            if (endOrdinal != noEnd && entry.kind != Kind::Link && qint64(step.id) >= endOrdinal) {
                if (entry.kind != Kind::Call && entry.kind != Kind::Output)
                    continue;
                entry.flags |= Rewound;
            }
            if (hasSubject(entry))
                entry.subject = intern(std::move(stretch.subjects[entry.subject - 1]));
            replay.play(step);
        }
    };
    TRY(skimFile(m_sources.at(source), sieve, cancel, take));
    return lines;
}

quint32 Conversation::intern(std::string subject)
{
    quint32 &number = m_subjectByHash[hashOf(subject)];
    if (number == 0) {
        m_subjects.push_back(std::move(subject));
        number = quint32(m_subjects.size());
    }
    return number;
}

void Conversation::joinOutputs()
{
    QMultiHash<quint64, Entry *> waiting;
    quint32 index = 0;
    for (Entry &entry : m_entries) {
        if (entry.kind == Kind::Call && !entry.has(Dropped)) {
            waiting.insert(entry.key, &entry);
            m_calls.push_back(index);
        } else if (entry.kind == Kind::Output && !entry.has(Dropped)) {
            while (Entry *call = waiting.take(entry.key))
                call->output = index;
        }
        ++index;
    }
}

const Entry *Conversation::outputOf(const Entry &call) const
{
    return call.output == Entry::none ? nullptr : &m_entries[call.output];
}

std::string_view Conversation::subject(const Entry &entry) const
{
    return hasSubject(entry) ? std::string_view(m_subjects[entry.subject - 1]) : std::string_view();
}

Content Conversation::load(const Entry &entry) const
{
    Loader &loader = *m_loader;
    if (entry.source >= m_sources.size() || !loader.parse(m_sources[entry.source], entry)
        || entry.part >= loader.record->events.size())
        return {};
    const Event &event = loader.record->events[entry.part];
    Content content{event.detail ? *event.detail : Detail(), withoutControls(event.subject),
                    withoutControls(event.text), loader.record->lastTime};
    if (content.directory.empty())
        content.directory = loader.record->directory;
    return content;
}

} // namespace sq
