#include "transcript/sessionfile.h"

#include "base/text.h"
#include "transcript/compressed.h"
#include "transcript/parser.h"
#include "transcript/recordreader.h"

#include <QDir>

#include <cstring>

namespace sq {
namespace {

constexpr qint64 largestTranscript = megabyte * 1024 * 8;
constexpr qint64 block = qint64(16) * 1024;

/// Gathers a SessionFile from records, those of the head first.
class Peek
{
public:
    explicit Peek(SessionFile &file) : m_file(file) {}

    void take(const Record &record)
    {
        const auto keepFirst = [](QString &field, const std::string &value) {
            if (field.isEmpty())
                field = fromUtf8(value);
        };
        keepFirst(m_file.directory, record.directory);
        keepFirst(m_firstTime, record.firstTime);
        if (m_file.id.isEmpty() && !record.baseId.empty()) {
            m_file.baseId = fromUtf8(record.baseId);
            m_file.baseEnd = record.baseEnd;
        }
        keepFirst(m_file.id, record.sessionId);
        if (!record.branch.empty())
            m_file.branch = fromUtf8(record.branch);
        if (!record.lastTime.empty())
            m_lastTime = record.lastTime;
        if (!record.title.empty() && (record.titledByUser || !m_titledByUser)) {
            m_file.title = fromUtf8(record.title);
            m_titledByUser = record.titledByUser;
        }
        m_file.bySubAgent = m_file.bySubAgent || (record.bySubAgent && !m_file.hasMessages);
        for (const Event &event : record.events) {
            if (event.flags & SubAgent || (event.kind != Kind::Prompt && event.kind != Kind::Reply))
                continue;
            m_file.hasMessages = true;

            if (event.kind == Kind::Prompt && !(event.flags & (Answer | Declined)))
                addPrompt({fromUtf8(std::string_view(event.text).substr(0, block)),
                           (event.flags & Planned) != 0});
        }
        m_file.format->peek(record, m_file);
    }

    bool hasOpening() const
    {
        const QList<OpeningPrompt> &prompts = m_file.openingPrompts;
        return prompts.size() > 3 || (!prompts.isEmpty() && prompts.last().text.size() > 24);
    }

    void finish(const QDateTime &modified)
    {
        m_file.started = QDateTime::fromString(m_firstTime, Qt::ISODateWithMs);
        m_file.ended = QDateTime::fromString(fromUtf8(m_lastTime), Qt::ISODateWithMs);
        if (!m_file.ended.isValid())
            m_file.ended = modified.toUTC();
    }

private:
    void addPrompt(const OpeningPrompt &prompt)
    {
        if (!hasOpening()
            && std::ranges::count(m_file.openingPrompts, prompt.text, &OpeningPrompt::text) == 0)
            m_file.openingPrompts << prompt;
    }

    SessionFile &m_file;
    QString m_firstTime;
    std::string m_lastTime;
    bool m_titledByUser = false;
};

/// That of the line after the one that opens the messages, if each has lines of its own.
std::string indentOfMessages(std::string_view opening, LineReader &lines)
{
    const std::optional<Line> first = trimmed(opening).ends_with('[') ? lines.next() : std::nullopt;
    return first && trimmed(first->text) == "{"
               ? std::string(first->text.substr(0, first->text.find('{')))
               : "";
}

/// Sets the format and messageIndent, and returns where reading goes on.
std::optional<qint64> recognise(SessionFile &file, const Formats &formats, Peek &peek)
{
    constexpr int linesToTry = 200;
    LineReader lines(formats.first()->open(file.path), 0, file.size, block);
    for (int count = 0; count < linesToTry; ++count) {
        const std::optional<Line> line = lines.next();
        if (!line)
            break;
        for (const Format *format : formats) {
            file.format = format;
            LineParser parser(*format, Depth::Full);
            if (const Record &record = parser.parse(line->text); record.recognised) {
                peek.take(record);
                return line->end;
            }
            if (format->opensMessages(line->text)) {
                file.messageIndent = indentOfMessages(line->text, lines);
                return 0;
            }
        }
    }
    return std::nullopt;
}

void peekRecords(const SessionFile &file, qint64 read, Peek &peek)
{
    LineParser parser(*file.format, Depth::Full);
    RecordReader head(file, read, file.size, block);
    const auto hasEnough = [&] {
        return peek.hasOpening() || (!file.openingPrompts.isEmpty() && read > 16 * block)
               || ((file.hasMessages || file.bySubAgent) && read > megabyte);
    };
    for (std::optional<Line> line; !hasEnough() && (line = head.next()); read = line->end)
        peek.take(parser.parse(line->text));
    // The last dated record can begin before the last block. Before an undated reply there is none.
    bool isFound = false;
    for (qint64 reach = block, from = file.size; !isFound && from > read; reach *= 8) {
        from = std::max(read, file.size - reach);
        RecordReader tail(file, from, file.size, block);
        while (const std::optional<Line> line = tail.next()) {
            const Record &record = parser.parse(line->text);
            isFound = isFound || !record.lastTime.empty()
                      || std::ranges::count(record.events, Kind::Reply, &Event::kind) > 0;
            peek.take(record);
        }
        if (reach > 64 * megabyte)
            break;
    }
}

/// An agent that logs the name repeats it within reach of the end, to find it again itself.
void peekName(SessionFile &file)
{
    const bool isRenamed =
        !file.format->renameMark().empty()
        && findRename(file, std::max<qint64>(file.size - (4 * block), 0), file.size);
    if (isRenamed)
        return;
    if (const QString name = file.format->nameBeside(file.path, file.id); !name.isEmpty())
        file.title = name;
}

/// A header still tells the full size when the rest of the file has been lost.
Result<> checkUnpacks(const QString &path, qint64 size)
{
    const std::unique_ptr<QIODevice> device = openUnpacked(path);
    if (size == 0 || !device || !device->seek(size - 1) || device->read(2).size() != 1)
        return fail(Tr::tr("The compressed transcript %1 is damaged.").arg(path));
    return {};
}

Result<> checkReadable(const QString &path)
{
    const QFileInfo info(path);
    if (!info.isFile())
        return fail(Tr::tr("%1 is not a file. Name a transcript.").arg(path));
    if (!info.isReadable())
        return fail(Tr::tr("You are not allowed to read the transcript %1.").arg(path));
    return {};
}

} // namespace

Result<SessionFile> peekSession(const QString &path, const Formats &formats)
{
    SessionFile file{.path = QDir::cleanPath(QFileInfo(path).absoluteFilePath())};
    const auto claimant =
        std::ranges::find_if(formats, [&](const Format *one) { return one->claims(file.path); });
    const bool isFile = claimant == formats.end();
    if (!isFile)
        TRY((*claimant)->checkReadable(file.path));
    const Stamp stamp = isFile ? stampOfFile(path) : (*claimant)->stamp(file.path);
    file.size = stamp.size;
    if (!stamp.exists)
        return fail(Tr::tr("The transcript %1 does not exist.").arg(file.path),
                    Error::Kind::NotFound);
    if (isFile)
        TRY(checkReadable(file.path));
    if (isCompressed(file.path) && file.size <= largestTranscript)
        TRY(checkUnpacks(file.path, file.size));
    if (file.size == 0)
        return fail(Tr::tr("The transcript %1 is empty.").arg(file.path));
    if (file.size > largestTranscript)
        return fail(Tr::tr("The transcript %1 is larger than the limit of 8 GB.").arg(file.path));
    Peek peek(file);
    const std::optional<qint64> read = recognise(file, isFile ? formats : Formats{*claimant}, peek);
    if (!read) {
        QStringList names;
        for (const Format *format : formats)
            names << format->name();
        return fail(Tr::tr("%1 is not a transcript of any of these agents: %2.")
                        .arg(file.path, names.join(", ")));
    }
    if (isFile)
        TRY(file.format->checkReadable(file.path));
    peekRecords(file, *read, peek);
    peek.finish(stamp.modified);
    peekName(file);
    file.format->complete(file);
    return file;
}

bool findRename(SessionFile &file, qint64 from, qint64 to)
{
    const std::string_view mark = file.format->renameMark();
    bool isFound = false;
    LineParser parser(*file.format, Depth::Full);
    RecordReader records(file, from, to, block);
    while (const std::optional<Line> line = records.next()) {
        if (!mark.empty()
            && !memmem(line->text.data(), line->text.size(), mark.data(), mark.size()))
            continue;
        if (const Record &record = parser.parse(line->text); record.titledByUser) {
            file.title = fromUtf8(record.title);
            isFound = true;
        }
    }
    return isFound;
}

Result<SessionFile> peekConversation(const QString &path, const Formats &formats)
{
    SessionFile file = TRY(peekSession(path, formats));
    if (file.bySubAgent)
        return fail(
            Tr::tr("%1 is a sub-agent's transcript. Use that of the session that started it.")
                .arg(file.path));
    if (!file.hasMessages && file.baseId.isEmpty())
        return fail(Tr::tr("The transcript %1 holds no conversation: nothing was said yet.")
                        .arg(file.path));
    return file;
}

} // namespace sq
