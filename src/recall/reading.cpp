#include "recall/reading.h"

#include "agents/registry.h"
#include "base/files.h"
#include "digest/baresecrets.h"
#include "git/mainfolder.h"
#include "recall/extraction.h"

namespace sq {
namespace {

/// In characters. Agents refuse a tool's result that is much longer.
qsizetype roomFor(const std::optional<AgentScope> &scope)
{
    return scope ? 40'000 : 16 * megabyte;
}

/// The last line that may be read, unless all may.
Result<std::optional<FileLine>> lastVisible(const std::optional<AgentScope> &scope,
                                            const IndexedSession &conversation,
                                            const LineRange &range)
{
    if (!scope)
        return std::nullopt;
    if (!scope->includes(conversation))
        return fail(Tr::tr(
            "You may not read that session: it is not of your project or of a quest that led to yours, or the user has had it forgotten."));
    const std::optional<FileLine> cut = scope->cutOf(conversation);
    if (cut && range.first.isAfter(*cut))
        return fail(
            Tr::tr("The user handed that session off up to %1, and left out what came later.")
                .arg(cut->text()));
    return cut;
}

} // namespace

Result<TranscriptView> readCited(const SessionFile &file, const LineRange &range,
                                 const Redactor &redactor, const std::optional<AgentScope> &scope,
                                 const Cancel &cancel)
{
    IndexedSession outline = outlineOf(file);
    outline.repository = mainFolderOf(outline.directory);
    const std::optional<FileLine> cut = TRY(lastVisible(scope, outline, range));
    const Conversation conversation = TRY(cut ? Conversation::readUntil(file, *cut, {}, cancel)
                                              : Conversation::read(file, {}, cancel));
    const QString text = TRY(citedLines(conversation, range, redactor, roomFor(scope)));
    return TranscriptView{text, outline.agent, conversation.lostLines()};
}

Result<TranscriptView> readCited(KeptConversation kept, const LineRange &range,
                                 const std::optional<AgentScope> &scope)
{
    if (const std::optional<FileLine> cut = TRY(lastVisible(scope, kept.session, range)))
        kept.texts.removeIf(
            [&](const IndexedText &text) { return FileLine{text.part, text.line}.isAfter(*cut); });
    const QString text = TRY(citedLines(kept, range, roomFor(scope)));
    return TranscriptView{text, kept.session.agent};
}

Result<> fitForAgent(const Context &context, const AgentScope &scope, QList<RecallHit> &hits)
{
    hits.removeIf([&](const RecallHit &hit) {
        const std::optional<FileLine> cut = scope.cutOf(hit.session);
        return cut && FileLine::parse(hit.where).value_or(*cut).isAfter(*cut);
    });
    const Redactor own = TRY(Redactor::of(context.home));
    QHash<QString, QString> shown;
    for (const RecallHit &hit : std::as_const(hits))
        shown[hit.conversation] += hit.title + '\n' + hit.excerpt + '\n';
    for (const auto &[conversation, text] : shown.asKeyValueRange()) {
        TRY(context.cancel.check());
        Redactor redactor = own;
        if (const Result<SessionFile> file = findConversation(conversation))
            learnBareSecrets(text, *file, redactor);
        for (RecallHit &hit : hits) {
            hit.title = redactor.withoutKnown(hit.title);
            hit.excerpt = redactor.withoutKnown(hit.excerpt);
            hit.marks.clear();
        }
    }
    return {};
}

} // namespace sq
