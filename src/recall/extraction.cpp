#include "recall/extraction.h"

#include "base/files.h"
#include "base/text.h"
#include "digest/baresecrets.h"
#include "digest/title.h"
#include "transcript/conversation.h"
#include "transcript/discovery.h"

#include <unordered_set>

namespace sq {
namespace {

/// The rest of a longer one is mostly a file that it writes.
constexpr size_t longestCall = 8000;

std::optional<Speaker> indexedAs(const Entry &entry)
{
    switch (entry.kind) {
    case Kind::Prompt:
    case Kind::Command:
        return Speaker::User;
    case Kind::Reply:
        return Speaker::Agent;
    case Kind::Call:
        if (entry.tool == Tool::Plan || entry.tool == Tool::Question)
            return Speaker::Agent;
        if (entry.tool == Tool::TodoList || entry.tool == Tool::TaskUpdate)
            return std::nullopt;
        return entry.has(ByUser) ? Speaker::User : Speaker::Tool;
    default:
        return std::nullopt;
    }
}

Redacted textOf(const Entry &entry, Speaker speaker, const Content &content, Redactor &redactor)
{
    if (entry.kind != Kind::Call || speaker == Speaker::Agent)
        return redactor.redact(std::string_view(content.text));
    const bool isNamed = entry.tool < Tool::Shell;
    const std::string call = isNamed ? content.subject + ' ' + content.text : content.subject;
    return redactor.excerpt(call, std::string_view(call).substr(0, longestCall));
}

/// Whether the skim has all of it that is indexed, as it has of most calls.
bool isOnlySubject(const Entry &entry, const Conversation &conversation)
{
    return entry.kind == Kind::Call && entry.tool >= Tool::Shell && entry.tool != Tool::Plan
           && conversation.subject(entry).size() < longestSubject;
}

/// Entry::key of a message differs from one process to the next.
Sifted hashText(Kind, std::string_view text)
{
    return {.shape = quint32(hashOf(text) >> 1)};
}

/// Too short to test a guessed password against.
qint64 keyOf(const Entry &entry, const Conversation &conversation)
{
    const quint64 content = entry.kind == Kind::Call
                                ? hashOf(conversation.subject(entry)) ^ entry.key
                            : entry.kind == Kind::Command ? entry.length
                                                          : entry.subject;
    return qint64(qHashMulti(0, content, entry.part, int(entry.kind)) & 0xffffff);
}

qint64 timeOf(const Content &content, qint64 otherwise)
{
    if (content.time.empty())
        return otherwise;
    const QDateTime time = QDateTime::fromString(fromUtf8(content.time), Qt::ISODateWithMs);
    return time.isValid() ? time.toMSecsSinceEpoch() : otherwise;
}

/// A fork's earlier parts are another conversation's.
QStringList earlierPartsOf(const Conversation &conversation)
{
    QStringList parts;
    for (const SessionFile &source : conversation.sources().mid(1)) {
        if (source.bySubAgent || source.id != conversation.file().id)
            break;
        parts << resolvedPath(source.path);
    }
    return parts;
}

using Placed = std::pair<StoredText, Redacted>;

/// Sorts a conversation's steps into those that the index has and those that it lacks.
struct Difference
{
    QList<Placed> fresh;
    QList<StoredText> kept;
    QList<StoredText> gone;
};

Result<Difference> compare(const Conversation &conversation, const QList<StoredText> &stored,
                           Redactor &redactor, const Cancel &cancel)
{
    const auto placeOf = [](const StoredText &text) {
        return std::pair(text.line, (text.key << 16) | text.part);
    };
    QMultiHash<std::pair<qint64, qint64>, const StoredText *> unmatched;
    for (const StoredText &text : stored)
        unmatched.insert(placeOf(text), &text);

    Difference difference;
    std::unordered_set<quint32> subjects;
    const qsizetype parts = earlierPartsOf(conversation).size() + 1;
    const SessionFile &file = conversation.file();
    qint64 time = (file.started.isValid() ? file.started : file.ended).toMSecsSinceEpoch();
    for (const Entry &entry : conversation.entries()) {
        const std::optional<Speaker> speaker = indexedAs(entry);
        if (!speaker || !entry.isLive() || entry.source >= parts)
            continue;
        // A file is read and a test is run dozens of times, and one hit tells as much.
        const bool isShort = isOnlySubject(entry, conversation);
        if (isShort && speaker == Speaker::Tool && !subjects.insert(entry.subject).second)
            continue;
        TRY(cancel.check());
        StoredText place{{.part = entry.source, .line = entry.line, .speaker = *speaker}};
        place.key = keyOf(entry, conversation);
        if (const StoredText *known = unmatched.take(placeOf(place))) {
            difference.kept << *known;
            time = known->time;
            continue;
        }
        const Content content = isShort ? Content{{}, withoutControls(conversation.subject(entry))}
                                        : conversation.load(entry);
        place.time = time = timeOf(content, time);
        if (Redacted text = textOf(entry, *speaker, content, redactor); !text.text().isEmpty())
            difference.fresh.emplace_back(place, std::move(text));
    }
    for (const StoredText &text : stored) {
        // Only the index has what was in an earlier file that has been deleted.
        const bool isOnlyCopy = conversation.lacksEarlierPart() && text.part >= parts;
        if (unmatched.contains(placeOf(text), &text))
            (isOnlyCopy ? difference.kept : difference.gone) << text;
    }
    return difference;
}

/// A secret can be named in a tool's output, before or after the place where it stands bare.
void learnSecretsOf(const SessionFile &file, const Difference &difference, Redactor &redactor)
{
    // To look up every name from code and short id, in every place, would take five times as long
    // as the rest.
    const bool isSmall = file.size <= megabyte / 4;
    std::vector<std::string> suspects;
    const auto examine = [&](const QString &text) {
        std::ranges::move(redactor.newSuspectsIn(text, isSmall), std::back_inserter(suspects));
    };
    examine(uncheckedTitle(file, redactor));
    for (const StoredText &text : difference.kept)
        examine(text.text);
    for (const Placed &one : difference.fresh)
        examine(one.second);
    constexpr size_t shortestInLarge = 8;
    std::erase_if(suspects, [&](const std::string &word) {
        return !isSmall && word.size() < shortestInLarge;
    });
    learnSuspects(std::move(suspects), file, redactor, isSmall ? Look::Close : Look::Quick);
}

} // namespace

IndexedSession outlineOf(const SessionFile &file)
{
    return {.transcript = resolvedPath(file.path),
            .agent = file.format->id(),
            .resumeId = file.id,
            .directory = resolvedPath(folderOf(file))};
}

Result<Extraction> extract(const SessionFile &file, const QList<StoredText> &stored,
                           Redactor redactor, const Cancel &cancel)
{
    const Result<Conversation> conversation = Conversation::read(file, hashText, cancel);
    TRY(cancel.check());
    if (!conversation) // All of it was rewound.
        return Extraction{.removed = stored};
    const Difference difference = TRY(compare(*conversation, stored, redactor, cancel));
    learnSecretsOf(file, difference, redactor);

    Extraction extraction{.title = redactor.redact(uncheckedTitle(file, redactor)),
                          .earlierParts = earlierPartsOf(*conversation),
                          .removed = difference.gone};
    for (const StoredText &text : difference.kept) {
        if (redactor.withoutKnown(text.text) == text.text)
            continue;
        extraction.removed << text;
        extraction.added.emplace_back(text, redactor.redact(text.text));
        extraction.removesSecret = true;
    }
    for (const auto &[place, text] : difference.fresh) {
        const bool isClean = redactor.withoutKnown(text) == text.text();
        extraction.added.emplace_back(place, isClean ? text : redactor.redact(text.text()));
    }
    return extraction;
}

} // namespace sq
