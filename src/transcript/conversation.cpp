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

Result<Conversation> Conversation::read(const SessionFile &file, const Sieve &sieve,
                                        const Cancel &cancel)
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

    const std::unique_ptr<Replay> replay = format.replay(conversation.m_entries);
    qint64 end = noEnd;
    QList<qint64> ends;
    for (const SessionFile &source : sources) {
        ends << end;
        end = std::min(end, source.baseEnd);
    }
    for (qsizetype index = sources.size(); index-- > 0;)
        TRY(conversation.play(*replay, sources[index], ends[index], sieve, cancel));
    for (const QString &path : format.subAgentTranscripts(file.path)) {
        const Result<SessionFile> subAgent = peekSession(path, {&format});
        if (subAgent && subAgent->bySubAgent) {
            sources << *subAgent;
            TRY(conversation.play(*replay, *subAgent, noEnd, {}, cancel));
        }
    }
    replay->finish();
    conversation.joinOutputs();

    const auto isMessage = [](const Entry &entry) {
        return entry.isLive() && (entry.kind == Kind::Prompt || entry.kind == Kind::Reply);
    };
    if (std::ranges::none_of(conversation.m_entries, isMessage))
        return fail(Tr::tr("The transcript %1 holds no conversation: nothing was said yet.")
                        .arg(file.path));
    return conversation;
}

Result<> Conversation::play(Replay &replay, const SessionFile &file, qint64 endOrdinal,
                            const Sieve &sieve, const Cancel &cancel)
{
    const auto source =
        quint16(std::ranges::find(m_sources, file.path, &SessionFile::path) - m_sources.begin());
    return skimFile(file, sieve, cancel, [&](Stretch &stretch) {
        m_lostLines += stretch.lostLines;
        constexpr ptrdiff_t ahead = 24;
        for (Step &step : stretch.steps) {
            replay.expect(*(&step + std::min(ahead, &stretch.steps.back() - &step)));
            Entry &entry = step.entry;
            entry.source = source;
            if (endOrdinal != noEnd && entry.kind != Kind::Link && qint64(step.id) >= endOrdinal) {
                if (entry.kind != Kind::Call && entry.kind != Kind::Output)
                    continue;
                entry.flags |= Rewound;
            }
            if (hasSubject(entry))
                entry.subject = intern(std::move(stretch.subjects[entry.subject - 1]));
            replay.play(step);
        }
    });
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
    if (!loader.parse(m_sources[entry.source], entry) || entry.part >= loader.record->events.size())
        return {};
    const Event &event = loader.record->events[entry.part];
    Content content{event.detail ? *event.detail : Detail(), withoutControls(event.subject),
                    withoutControls(event.text), loader.record->lastTime};
    if (content.directory.empty())
        content.directory = loader.record->directory;
    return content;
}

} // namespace sq
