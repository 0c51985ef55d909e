#include "desk/asking.h"

#include "digest/browsing.h"
#include "recall/kept.h"
#include "session/sessions.h"

namespace sq {
namespace {

Result<Session> sessionOf(const Context &context, const ConversationSource &source)
{
    if (source.session != 0)
        return followTranscript(context, TRY(context.store.get<Session>(source.session)));
    if (source.quest == 0)
        return Session{.transcript = source.transcript};
    const std::optional<Session> latest = TRY(lastSpokenSession(context, source.quest));
    return latest.value_or(Session());
}

/// Its place among the kept texts stands where a transcript's entry has its offset.
Entry entryOf(const IndexedText &text, qint64 place)
{
    const Kind kind = text.speaker == Speaker::User    ? Kind::Prompt
                      : text.speaker == Speaker::Agent ? Kind::Reply
                                                       : Kind::Call;
    return {
        .offset = place, .line = quint32(text.line), .source = quint16(text.part), .kind = kind};
}

Result<ConversationMap> mapOfKept(const Context &context, const QString &transcript,
                                  const QString &where)
{
    Result<KeptConversation> found = keptConversation(context, transcript);
    if (failedAs(found, Error::Kind::NotFound))
        return fail(Tr::tr("The transcript %1 has been deleted, and the index has no copy of it.")
                        .arg(transcript),
                    Error::Kind::NotFound);
    const QList<IndexedText> kept = TRY(std::move(found)).texts;
    ConversationMap map{
        .rows = {.transcript = transcript, .size = kept.size(), .isKept = true},
        .remark = Tr::tr(
            "The transcript has been deleted. This is what the index kept: the messages, and the commands and paths of the calls.")};
    for (const IndexedText &text : kept)
        map.rows.list << ConversationRow{entryOf(text, map.rows.list.size()), {}};
    TRY(completeMap(map, where));
    return map;
}

std::unexpected<Error> moved()
{
    return fail(Tr::tr("The conversation has changed since it was opened."), Error::Kind::Busy);
}

/// Redacted anew, as the user may have named a secret since they were indexed.
Result<QList<Passage>> keptPassages(const Context &context, const ConversationRows &rows,
                                    const QString &holding = {})
{
    const Result<KeptConversation> kept = keptConversation(context, rows.transcript);
    if (!kept || kept->texts.size() != rows.size)
        return moved();
    Redactor redactor = TRY(Redactor::of(context.home));
    QList<Passage> passages;
    for (const ConversationRow &row : rows.list) {
        TRY(context.cancel.check());
        const IndexedText text = kept->texts.value(row.entry.offset);
        Passage passage = passageWithoutText(row.entry);
        passage.lastLine.clear();
        passage.time = text.time;
        if (text.text.contains(holding, Qt::CaseInsensitive))
            passage.text = redactor.redact(text.text);
        passage.headline = oneLine(passage.text.left(1000), 300);
        passages << passage;
    }
    return passages;
}

Result<SessionFile> fileOf(const ConversationRows &rows)
{
    Result<SessionFile> file = findConversation(rows.transcript);
    const bool hasMoved =
        file ? file->size < rows.size
                   || (file->size > rows.size && file->format->isRewritten(file->path))
             : file.error().kind == Error::Kind::NotFound;
    if (hasMoved)
        return moved();
    return file;
}

} // namespace

Result<ConversationMap> Desk::conversation(const ConversationSource &source,
                                           const QString &where) const
{
    const qint64 named = std::max({source.session, source.quest, idOn(source.host, 0)});
    ON_HOST(named, conversation, source, where);
    const Context &context = *TRY(open());
    const Session session = TRY(sessionOf(context, source));
    const bool isUnsaved = session.id != 0 && session.turns == 0 && session.importedSize == 0
                           && !stampOf(session).exists;
    if (session.transcript.isEmpty() || isUnsaved)
        return fail(Tr::tr("Nothing was said in it yet."), Error::Kind::NotFound);
    const Result<SessionFile> file = findConversation(session.transcript);
    ConversationMap map =
        TRY(hasGone(file, session.transcript)
                ? mapOfKept(context, session.transcript, where)
                : mapConversation(TRY(Result<SessionFile>(file)), where, m_cancel));
    map.session = session.id;
    return map;
}

Result<QList<Passage>> Desk::passages(const PassageQuery &query) const
{
    if (query.rows.host != 0) {
        QList<Passage> all = TRY(ask(query.rows.host, "passages", &Desk::passages, query));
        all.resize(query.rows.list.size());
        return all;
    }
    if (query.rows.isKept)
        return keptPassages(*TRY(open()), query.rows);
    const SessionFile file = TRY(fileOf(query.rows));
    return readPassages(file, query, TRY(Redactor::of(m_installation.home)), m_cancel);
}

Result<QList<qsizetype>> Desk::rowsHolding(const ConversationRows &rows, const QString &text) const
{
    if (rows.host != 0) {
        QList<qsizetype> found = TRY(ask(rows.host, "rowsHolding", &Desk::rowsHolding, rows, text));
        found.removeIf([&](qsizetype row) { return row < 0 || row >= rows.list.size(); });
        return found;
    }
    if (!rows.isKept) {
        const SessionFile file = TRY(fileOf(rows));
        return findRows(file, rows.list, text, TRY(Redactor::of(m_installation.home)), m_cancel);
    }
    const QList<Passage> passages = TRY(keptPassages(*TRY(open()), rows, text));
    QList<qsizetype> found;
    for (qsizetype index = 0; index < passages.size(); ++index) {
        if (passages[index].text.contains(text, Qt::CaseInsensitive))
            found << index;
    }
    return found;
}

} // namespace sq
