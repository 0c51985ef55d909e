#include "digest/passages.h"

#include "digest/baresecrets.h"
#include "digest/facts.h"
#include "digest/window.h"

namespace sq {

Result<Excerpt> readExcerpt(const SessionFile &transcript, const QString &where,
                            const QString &search, Redactor redactor, const Cancel &cancel)
{
    constexpr qsizetype mostPassages = 400;
    constexpr size_t toolBytes = 1500;
    constexpr size_t messageBytes = 20'000;
    const Conversation conversation = TRY(Conversation::read(transcript, {}, cancel));
    QList<const Entry *> entries;
    qsizetype focus = -1;
    for (const Entry &entry : conversation.entries()) {
        const bool isWanted =
            focus < 0 && !where.isEmpty() && !entry.has(Dropped) && lineReference(entry) == where;
        if (isWanted)
            focus = entries.size();
        if (isWanted
            || (entry.isLive()
                && (search.isEmpty()
                    || renderEntry(conversation, entry, redactor, toolBytes, messageBytes)
                           .contains(search, Qt::CaseInsensitive))))
            entries << &entry;
        TRY(cancel.check());
    }

    const qsizetype latestStart = std::max<qsizetype>(entries.size() - mostPassages, 0);
    const qsizetype start =
        focus < 0 ? latestStart : std::clamp<qsizetype>(focus - (mostPassages / 2), 0, latestStart);
    Excerpt excerpt{.focus = focus < 0 ? -1 : focus - start, .leftOut = latestStart};
    for (const Entry *entry : entries.mid(start, mostPassages)) {
        excerpt.passages << Passage{
            lineReference(*entry), Tr::tr(qPrintable(speakerOf(*entry))),
            renderEntry(conversation, *entry, redactor, toolBytes, messageBytes),
            entry->kind == Kind::Prompt, entry->kind == Kind::Call || entry->kind == Kind::Output};
    }
    QString shown;
    for (const Passage &passage : std::as_const(excerpt.passages))
        shown += passage.text + '\n';
    learnBareSecrets(shown, conversation.file(), redactor);
    for (Passage &passage : excerpt.passages)
        passage.text = redactor.withoutKnown(passage.text);
    return excerpt;
}

} // namespace sq
