#include "conversation/passagepages.h"

namespace sq {
namespace {

constexpr qsizetype pageSize = 100;
constexpr qsizetype mostPages = 6;
constexpr qsizetype mostWanted = 3;
constexpr qsizetype mostLoading = 2;

} // namespace

PassagePages::PassagePages(Backend &backend, Of scope, QObject *parent)
    : QObject(parent), m_backend(backend), m_scope(scope), m_pages(mostPages)
{
}

void PassagePages::reset(const ConversationMap &map)
{
    m_map = map;
    m_pages.clear();
    m_wanted.clear();
    m_loading.clear();
    m_jobs = std::make_unique<QObject>();
}

qsizetype PassagePages::size() const
{
    return m_scope == Of::Prompts ? m_map.prompts.size() : m_map.rows.list.size();
}

const LoadedPassage *PassagePages::loaded(qsizetype index) const
{
    const QList<LoadedPassage> *page =
        index >= 0 && index < size() ? m_pages.object(index / pageSize) : nullptr;
    return page ? &page->at(index % pageSize) : nullptr;
}

const LoadedPassage *PassagePages::at(qsizetype index)
{
    const LoadedPassage *passage = loaded(index);
    const qsizetype page = index / pageSize;
    if (passage || index < 0 || index >= size() || m_loading.contains(page))
        return passage;
    m_wanted.removeAll(page);
    m_wanted << page;
    if (m_wanted.size() > mostWanted)
        m_wanted.removeFirst();
    loadWanted();
    return nullptr;
}

PassageQuery PassagePages::queryFor(qsizetype page) const
{
    const QList<ConversationRow> &all = m_map.rows.list;
    const qsizetype first = page * pageSize;
    PassageQuery query{.rows = m_map.rows, .headlinesOnly = m_scope == Of::Prompts};
    if (m_scope == Of::AllRows) {
        query.rows.list = all.mid(first, pageSize);
        query.beside = all.mid(first - pageSize, pageSize) + all.mid(first + pageSize, pageSize);
        return query;
    }
    query.rows.list = {};
    for (const qsizetype row : m_map.prompts.mid(first, pageSize))
        query.rows.list << all[row];
    query.beside = all.mid(m_map.prompts[first], 2 * pageSize);
    return query;
}

void PassagePages::loadWanted()
{
    if (!m_jobs || m_wanted.isEmpty() || m_loading.size() >= mostLoading)
        return;
    const qsizetype page = m_wanted.takeLast();
    m_loading << page;
    const auto load = [query = queryFor(page)](const Desk &desk) -> Result<QList<LoadedPassage>> {
        QList<LoadedPassage> passages;
        for (const Passage &passage : TRY(desk.passages(query)))
            passages << LoadedPassage{passage,
                                      query.headlinesOnly ? QList<Piece>() : piecesOf(passage)};
        return passages;
    };
    m_backend.run(m_jobs.get(), load, [this, page](const Result<QList<LoadedPassage>> &passages) {
        if (!passages) {
            m_jobs.reset();
            emit failed(passages.error());
            return;
        }
        m_loading.removeAll(page);
        m_pages.insert(page, new QList<LoadedPassage>(*passages));
        loadWanted();
        emit arrived();
    });
}

} // namespace sq
