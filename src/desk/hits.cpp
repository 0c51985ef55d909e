#include "desk/asking.h"

#include "base/files.h"

#include <QRegularExpression>

namespace sq {
namespace {

/// In order, and none overlaps another.
QList<Mark> marksIn(const QString &text, const QString &words)
{
    const QStringList terms = words.simplified().split(' ', Qt::SkipEmptyParts);
    QList<Mark> marks;
    for (qsizetype at = 0; at < text.size();) {
        qsizetype longest = 0;
        for (const QString &term : terms) {
            if (QStringView(text).sliced(at).startsWith(term, Qt::CaseInsensitive))
                longest = std::max(longest, term.size());
        }
        if (longest > 0)
            marks << Mark{at, longest};
        at += std::max<qsizetype>(longest, 1);
    }
    return marks;
}

/// A record that has gone since the search leaves the hit bare.
Result<DocumentHit> describeDocument(const Store &store, const SearchHit &found)
{
    if (found.record.isJournal) {
        const auto entry = TRY(store.find<JournalEntry>(found.record.id)).value_or(JournalEntry());
        return DocumentHit{.found = found, .time = entry.modified, .project = entry.project};
    }
    const Handoff handoff = TRY(store.find<Handoff>(found.record.id)).value_or(Handoff());
    const Session session = TRY(store.find<Session>(handoff.session)).value_or(Session());
    return DocumentHit{.found = found,
                       .time = handoff.created,
                       .project = handoff.project,
                       .agent = session.agent,
                       .quest = handoff.source != 0 ? handoff.source : handoff.target,
                       .session = session.id};
}

bool passesFilters(const DocumentHit &hit, const RecallQuery &query)
{
    if (query.project != 0 && hit.project != query.project)
        return false;
    if (!query.agent.isEmpty() && hit.agent != query.agent)
        return false;
    if (query.since.isValid() && hit.time < query.since.toMSecsSinceEpoch())
        return false;
    return !query.until.isValid() || hit.time <= query.until.toMSecsSinceEpoch();
}

} // namespace

Result<QList<DocumentHit>> Desk::findDocuments(const RecallQuery &query, DocumentKinds kinds) const
{
    ON_HOST(0, findDocuments, query, kinds);
    if (query.speaker)
        return {};
    const bool isFiltered = kinds != DocumentKinds::Both || query.project != 0
                            || !query.agent.isEmpty() || query.since.isValid()
                            || query.until.isValid();
    const int most = isFiltered ? std::numeric_limits<int>::max() : query.limit;
    const QList<SearchHit> candidates =
        TRY(query.words.trimmed().isEmpty() ? browseJournal(most) : search(query.words, most));
    const Store &store = TRY(open())->store;
    QList<DocumentHit> hits;
    for (const SearchHit &found : candidates) {
        TRY(m_cancel.check());
        const auto kind = found.record.isJournal ? DocumentKinds::Journal : DocumentKinds::Handoffs;
        if (kinds != DocumentKinds::Both && kinds != kind)
            continue;
        if (const DocumentHit hit = TRY(describeDocument(store, found)); passesFilters(hit, query))
            hits << hit;
    }
    std::ranges::stable_sort(hits, std::greater(), &DocumentHit::time);
    hits = hits.mid(0, query.limit);
    static const QRegularExpression markup(R"((?<!\S)#{1,3} |\*\*)");
    for (DocumentHit &hit : hits)
        hit.marks = marksIn(hit.found.excerpt.remove(markup), query.words);
    return hits;
}

Result<Session> Desk::adoptSession(const RecallHit &hit) const
{
    ON_HOST(std::max(hit.quest, idOn(hit.host, 0)), adoptSession, hit);
    const Store &store = TRY(open())->store;
    if (hit.quest != 0)
        return store.get<Session>(hit.session);
    const SessionFile file = TRY(findSession(hit.conversation));
    const Quest quest = TRY(importChosen({.sessions = {file}})).first();
    // The import may know it as any of a quest's sessions, and by its id where it is a copy.
    const QList<Session> sessions = TRY(store.sessionsOf(quest.id));
    auto found = std::ranges::find(sessions, resolvedPath(file.path), &Session::transcript);
    if (found == sessions.end())
        found = std::ranges::find(sessions, file.id, &Session::resumeId);
    if (found == sessions.end())
        return fail(Tr::tr("“%1” has no session in %2.").arg(quest.title, file.path));
    return *found;
}

Result<Quest> Desk::resumeSession(const Session &session) const
{
    ON_HOST(session.id, resumeSession, session);
    const Quest quest = TRY(TRY(open())->store.get<Quest>(session.quest));
    if (quest.session != session.id)
        return fail(
            Tr::tr(
                "“%1” has gone on in a later session, so this one cannot be resumed. Hand it off instead.")
                .arg(quest.title));
    if (quest.state == QuestState::Completed)
        TRY(restore(quest.id));
    return start(quest.id);
}

} // namespace sq
