#include "digest/browsing.h"

#include "digest/baresecrets.h"
#include "digest/diff.h"
#include "digest/facts.h"
#include "digest/window.h"

namespace sq {
namespace {

using Voice = Passage::Voice;
using Layout = Passage::Shape;

constexpr size_t leastBytes = 20'000;
constexpr size_t mostBytes = 1'000'000;
constexpr size_t outputBytes = 8'000;
constexpr size_t glanceBytes = 1'500;

QString outcomeOf(const Entry &output)
{
    if (output.kind == Kind::Link)
        return Tr::tr("no result");
    if (output.has(Declined))
        return output.has(HadBegun) ? Tr::tr("interrupted") : Tr::tr("declined");
    if (output.has(NotRun))
        return Tr::tr("not run");
    if (output.has(Failed))
        return Tr::tr("failed");
    if (output.has(Background))
        return Tr::tr("in the background");
    return output.has(NoExitCode) ? Tr::tr("ended") : Tr::tr("done");
}

QString labelOf(const Entry &call)
{
    switch (call.tool) {
    case Tool::Shell:
        return call.has(ByUser) ? "!" : "$";
    case Tool::Edit:
        return call.has(Removes) ? Tr::tr("Remove") : Tr::tr("Edit");
    case Tool::Read:
        return Tr::tr("Read");
    case Tool::TodoList:
        return Tr::tr("To-do list");
    case Tool::TaskAdd:
        return Tr::tr("New task");
    case Tool::TaskUpdate:
        return Tr::tr("Update task");
    case Tool::Plan:
        return Tr::tr("Plan");
    default:
        return {};
    }
}

std::string diffText(const std::vector<Hunk> &hunks)
{
    std::string text;
    for (const Hunk &hunk : hunks) {
        text += text.empty() ? "" : " ⋯\n";
        for (const DiffLine &line : diffOf(hunk))
            ((text += line.mark) += line.text) += '\n';
    }
    return text;
}

/// Turns rows into passages. The more it has read, the sooner it cuts a long text.
class PassageReader
{
public:
    PassageReader(const SessionFile &file, Redactor &redactor)
        : m_conversation(Conversation::unread(file)), m_redactor(redactor)
    {
    }

    Passage read(const ConversationRow &row);
    Passage glance(const ConversationRow &row);
    /// Before any secret is taken out.
    bool holds(const Entry &entry, const QString &text) const;
    /// Lets the redactor meet its secrets.
    void overhear(const Entry &entry);

private:
    QString shown(std::string_view text, size_t bytes);
    QString shown(std::string_view text);
    QString diffOfCall(Content call);
    void describeCall(Passage &passage, const ConversationRow &row, const Content &call);

    Conversation m_conversation;
    Redactor &m_redactor;
    size_t m_room = 2 * mostBytes;
};

QString PassageReader::shown(std::string_view text, size_t bytes)
{
    return m_redactor.headAndTail(text, bytes / 2, bytes / 2);
}

QString PassageReader::shown(std::string_view text)
{
    const size_t bytes = std::clamp(m_room, leastBytes, mostBytes);
    m_room -= std::min({m_room, bytes, text.size()});
    return shown(text, bytes);
}

/// The marks come last, as they would hide a secret's shape.
QString PassageReader::diffOfCall(Content call)
{
    constexpr size_t mostHunks = 50;
    const bool isCut = call.hunks.size() > mostHunks;
    call.hunks.resize(std::min(call.hunks.size(), mostHunks));
    for (Hunk &hunk : call.hunks) {
        hunk.before = shown(hunk.before).toStdString();
        hunk.after = shown(hunk.after).toStdString();
    }
    return shown(diffText(call.hunks) + (isCut ? " […]\n" : ""));
}

void PassageReader::describeCall(Passage &passage, const ConversationRow &row, const Content &call)
{
    const Entry &entry = row.entry;
    const QString subject = shown(call.subject);
    passage.headline = labelOf(entry) + ' ' + subject.left(1000);
    if (entry.tool == Tool::Shell) {
        passage.shape = Layout::Command;
        passage.text = subject;
    } else if (entry.tool == Tool::Edit && !call.hunks.empty()) {
        passage.shape = Layout::Diff;
        passage.file = subject.left(1000);
        passage.text = diffOfCall(call);
    } else {
        passage.shape = entry.tool == Tool::Plan ? Layout::Markdown : Layout::Plain;
        passage.text = shown(call.text);
    }
    if (entry.tool < Tool::Shell || entry.tool == Tool::Plan)
        passage.headline += ' ' + passage.text.left(1000);
    passage.outcome = outcomeOf(row.output);
    passage.hasFailed = row.output.has(Failed);
    if (row.output.kind == Kind::Link)
        return;
    passage.output = shown(m_conversation.load(row.output).text, outputBytes);
    if (!passage.lastLine.isEmpty() && row.output.isLive())
        passage.lastLine = lineReference(row.output);
}

Passage PassageReader::read(const ConversationRow &row)
{
    const Entry &entry = row.entry;
    const Content content = m_conversation.load(entry);
    Passage passage = passageWithoutText(entry);
    const QDateTime time = QDateTime::fromString(fromUtf8(content.time), Qt::ISODateWithMs);
    passage.time = time.isValid() ? time.toMSecsSinceEpoch() : 0;
    if (entry.kind == Kind::Call) {
        describeCall(passage, row, content);
        return passage;
    }
    passage.text =
        entry.kind == Kind::Output ? shown(content.text, outputBytes) : shown(content.text);
    if (entry.has(Answer) && content.subject.contains(' '))
        passage.text.prepend('(' + shown(content.subject, 600) + ") ");
    if (passage.voice == Voice::Aside)
        passage.headline =
            passage.speaker + (passage.text.isEmpty() ? "" : ": ") + passage.text.left(1000);
    return passage;
}

Passage PassageReader::glance(const ConversationRow &row)
{
    Passage passage = passageWithoutText(row.entry);
    const std::string text = m_conversation.load(row.entry).text;
    passage.headline = m_redactor.excerpt(text, std::string_view(text).substr(0, 600));
    return passage;
}

bool PassageReader::holds(const Entry &entry, const QString &text) const
{
    if (entry.kind == Kind::Link)
        return false;
    const Content content = m_conversation.load(entry);
    const auto isIn = [&](std::string_view part) {
        return fromUtf8(part).contains(text, Qt::CaseInsensitive);
    };
    return isIn(content.subject) || isIn(content.text)
           || std::ranges::any_of(content.hunks, [&](const Hunk &hunk) {
                  return isIn(hunk.before) || isIn(hunk.after);
              });
}

void PassageReader::overhear(const Entry &entry)
{
    if (entry.kind != Kind::Link)
        renderEntry(m_conversation, entry, m_redactor, glanceBytes, leastBytes);
}

std::array<QString *, 4> textsOf(Passage &passage)
{
    return {&passage.headline, &passage.text, &passage.file, &passage.output};
}

} // namespace

Passage passageWithoutText(const Entry &entry)
{
    Passage passage{.where = lineReference(entry), .speaker = Tr::tr(qPrintable(speakerOf(entry)))};
    if (entry.kind == Kind::Prompt || entry.kind == Kind::Command)
        passage.voice = Voice::User;
    else if (entry.kind == Kind::Reply)
        passage.voice = Voice::Agent;
    else if (entry.kind == Kind::Call)
        passage.voice = Voice::Tool;
    if ((entry.kind == Kind::Reply && !entry.has(OnScreen)) || entry.kind == Kind::Compaction)
        passage.shape = Layout::Markdown;
    passage.hasFailed = entry.kind == Kind::ApiError;
    if (entry.has(SubAgent))
        passage.remark = Tr::tr("by a sub-agent");
    else
        passage.lastLine = passage.where;
    if (entry.has(Rewound))
        passage.remark = Tr::tr("rewound");
    return passage;
}

Result<QList<Passage>> readPassages(const SessionFile &file, const PassageQuery &query,
                                    Redactor redactor, const Cancel &cancel)
{
    PassageReader reader(file, redactor);
    for (const ConversationRow &row : query.beside) {
        TRY(cancel.check());
        reader.overhear(row.entry);
        reader.overhear(row.output);
    }
    QList<Passage> passages;
    QString shown;
    for (const ConversationRow &row : query.rows.list) {
        TRY(cancel.check());
        passages << (query.headlinesOnly ? reader.glance(row) : reader.read(row));
        for (const QString *text : textsOf(passages.last()))
            shown += *text + '\n';
    }
    learnBareSecrets(shown, file, redactor);
    for (Passage &passage : passages) {
        for (QString *text : textsOf(passage))
            *text = redactor.withoutKnown(*text);
        passage.headline = oneLine(passage.headline, 300);
    }
    return passages;
}

Result<QList<qsizetype>> findRows(const SessionFile &file, const QList<ConversationRow> &rows,
                                  const QString &text, Redactor redactor, const Cancel &cancel)
{
    // What is found this often is no secret, and redacting takes far longer than looking.
    constexpr qsizetype mostConfirmed = 1000;
    constexpr qsizetype reach = 120;
    PassageReader reader(file, redactor);
    QList<qsizetype> found;
    QHash<qsizetype, QString> shown;
    for (qsizetype index = 0; index < rows.size(); ++index) {
        TRY(cancel.check());
        const ConversationRow &row = rows[index];
        if (!reader.holds(row.entry, text) && !reader.holds(row.output, text))
            continue;
        found << index;
        if (found.size() > mostConfirmed)
            continue;
        Passage passage = reader.read(row);
        QString &around = shown[index];
        for (const QString *part : textsOf(passage)) {
            if (const qsizetype at = part->indexOf(text, 0, Qt::CaseInsensitive); at >= 0)
                around += part->mid(at - reach, text.size() + (2 * reach)) + '\n';
        }
    }
    learnBareSecrets(shown.values().join(QString()), file, redactor);
    found.removeIf([&](qsizetype index) {
        return shown.contains(index)
               && !redactor.withoutKnown(shown.value(index)).contains(text, Qt::CaseInsensitive);
    });
    return found;
}

} // namespace sq
