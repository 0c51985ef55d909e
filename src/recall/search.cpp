#include "recall/search.h"

#include "recall/place.h"
#include "recall/ranking.h"
#include "transcript/linereference.h"

namespace sq {
namespace {

/// How much a speaker's texts count.
struct Standing
{
    Speaker speaker;
    double bonus;
    /// The characters to read, for each of up to four terms, before settling for what has been
    /// found.
    qsizetype effort;
};
constexpr std::array standings{Standing{Speaker::User, 1.5, 70'000},
                               Standing{Speaker::Agent, 0.5, 25'000},
                               Standing{Speaker::Tool, 0, 10'000}};
constexpr qsizetype effortOfLooking = 100;
constexpr qsizetype mostAtOnce = 256;

struct Ranked
{
    StoredText text;
    Terms::Match match;
};

/// What a session must pass. Mostly there is nothing.
Result<QList<Admits>> filtersOf(const Context &context, const Belongings &belongings,
                                const RecallQuery &query)
{
    QList<Admits> filters;
    if (!query.agent.isEmpty())
        filters << [&](const IndexedSession &session) { return session.agent == query.agent; };
    if (query.project != 0 || !query.place.isEmpty()) {
        const QString folder = query.project != 0
                                   ? TRY(context.store.get<Project>(query.project)).path
                                   : TRY(folderOfPlace(context, query.place));
        filters << [&belongings, folder](const IndexedSession &session) {
            return belongings.of(session).folder == folder;
        };
    }
    return filters;
}

/// Their ids, or nothing if all pass.
Result<std::optional<QSet<qint64>>> sessionsPassing(const RecallIndex &index,
                                                    const QList<Admits> &filters)
{
    if (filters.isEmpty())
        return std::nullopt;
    QSet<qint64> admitted;
    for (const IndexedSession &session : TRY(index.sessions())) {
        if (session.state != IndexedSession::State::Skipped
            && std::ranges::all_of(filters, [&](const Admits &admits) { return admits(session); }))
            admitted << session.id;
    }
    return admitted;
}

/// Gathers one speaker's matches.
class Gatherer
{
public:
    Gatherer(const RecallQuery &query, const Terms &terms, const Standing &standing)
        : m_query(query), m_terms(terms), m_standing(standing),
          m_effortLeft(standing.effort * std::min<qsizetype>(m_terms.list().size(), 4))
    {
    }

    bool wantsMore() const { return m_effortLeft > 0 || found.size() < m_query.limit; }

    Result<> examine(const RecallIndex &index, const std::vector<TextId> &candidates)
    {
        for (auto next = candidates.begin(); next != candidates.end() && wantsMore();) {
            QList<TextId> some;
            for (; next != candidates.end() && some.size() < m_atOnce; ++next) {
                if (next->speaker() == m_standing.speaker)
                    some << *next;
            }
            m_effortLeft -= some.size() * effortOfLooking;
            m_atOnce = std::min(2 * m_atOnce, mostAtOnce);
            TRY(index.visit(some, m_terms.list(), [this](StoredText &text) { consider(text); }));
        }
        return {};
    }

    QList<Ranked> found;

private:
    void consider(StoredText &text)
    {
        // Fetching has its price, and a few pasted logs must not use all the effort up.
        m_effortLeft -= std::clamp<qsizetype>(text.text.size(), 400, 10'000);
        if ((m_query.since.isValid() && text.time < m_query.since.toMSecsSinceEpoch())
            || (m_query.until.isValid() && text.time > m_query.until.toMSecsSinceEpoch()))
            return;
        if (const std::optional<Terms::Match> match = m_terms.match(text.text))
            found << Ranked{std::move(text), {match->score + m_standing.bonus, match->start}};
    }

    const RecallQuery &m_query;
    const Terms &m_terms;
    Standing m_standing;
    qsizetype m_effortLeft;
    qsizetype m_atOnce = 32;
};

/// From the newest session back.
Result<QList<Ranked>> matchesOf(const Context &context, const RecallIndex &index,
                                const RecallQuery &query, const Terms &terms,
                                const std::optional<QSet<qint64>> &sessions)
{
    std::vector<Gatherer> gatherers;
    for (const Standing &standing : standings) {
        if (query.speaker.value_or(standing.speaker) == standing.speaker)
            gatherers.emplace_back(query, terms, standing);
    }
    TextId after{std::numeric_limits<qint64>::max()};
    while (after.value > 0 && std::ranges::any_of(gatherers, &Gatherer::wantsMore)) {
        TRY(context.cancel.check());
        std::vector<TextId> candidates = TRY(index.candidatesFor(terms.list(), after));
        after = candidates.size() < RecallIndex::candidatesAtOnce ? TextId() : candidates.back();
        std::erase_if(candidates,
                      [&](TextId id) { return sessions && !sessions->contains(id.session()); });
        for (Gatherer &gatherer : gatherers)
            TRY(gatherer.examine(index, candidates));
    }
    QList<Ranked> all;
    for (const Gatherer &gatherer : gatherers)
        all += gatherer.found;
    return all;
}

Result<RecallHit> hitOf(const Context &context, const Ranked &ranked, const Terms &terms,
                        const IndexedSession &session, const Belonging &belonging)
{
    const StoredText &text = ranked.text;
    const std::optional<Quest> quest =
        belonging.quest != 0 ? TRY(context.store.find<Quest>(belonging.quest)) : std::nullopt;
    const auto [excerpt, marks] = terms.excerpt(text.text, ranked.match.start);
    return RecallHit{.transcript = session.earlierParts.value(text.part - 1, session.transcript),
                     .line = text.line,
                     .conversation = session.transcript,
                     .where = FileLine{text.part, text.line}.text(),
                     .speaker = text.speaker,
                     .excerpt = excerpt,
                     .marks = marks,
                     .time = text.time,
                     .agent = session.agent,
                     .title = quest ? quest->title : session.title,
                     .directory = session.directory,
                     .folder = belonging.folder,
                     .project = belonging.name,
                     .quest = belonging.quest,
                     .session = belonging.session,
                     .isDeleted = session.state == IndexedSession::State::Deleted};
}

} // namespace

Result<QList<RecallHit>> searchIndex(const Context &context, const RecallIndex &index,
                                     const RecallQuery &query, const Admits &visible)
{
    const Terms terms(query.words);
    if (terms.list().isEmpty())
        return {};
    const Belongings belongings = TRY(Belongings::read(context));
    QList<Admits> filters = TRY(filtersOf(context, belongings, query));
    if (visible)
        filters << visible;
    QList<Ranked> ranked =
        TRY(matchesOf(context, index, query, terms, TRY(sessionsPassing(index, filters))));
    std::ranges::sort(ranked, std::greater(), [](const Ranked &one) {
        return std::tuple(one.match.score, one.text.time, one.text.id.value);
    });
    ranked.resize(std::min<qsizetype>(ranked.size(), query.limit));

    QList<qint64> ids;
    for (const Ranked &one : std::as_const(ranked))
        ids << one.text.id.session();
    QHash<qint64, std::pair<IndexedSession, Belonging>> sessions;
    for (const IndexedSession &session : TRY(index.sessions(ids)))
        sessions.insert(session.id, {session, belongings.of(session)});
    QList<RecallHit> hits;
    for (const Ranked &one : std::as_const(ranked)) {
        // Another process may have removed it meanwhile.
        if (const auto found = sessions.constFind(one.text.id.session()); found != sessions.cend())
            hits << TRY(hitOf(context, one, terms, found->first, found->second));
    }
    return hits;
}

} // namespace sq
