#include "search/resultlist.h"

#include "search/resultdelegate.h"

#include <QScopedValueRollback>
#include <QScrollBar>

namespace sq {

ResultList::ResultList() : m_model(new ResultModel(this))
{
    setAccessibleName(tr("Results"));
    QListView::setModel(m_model);
    setItemDelegate(new ResultDelegate(m_model));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setMouseTracking(true);
    connect(this, &QListView::activated, this, &ResultList::activateRow);
    connect(this, &QListView::clicked, this, [this](const QModelIndex &index) {
        if (!m_model->rowAt(index).isHit())
            activateRow(index);
    });
}

void ResultList::startOver()
{
    m_choice = Choice::First;
    scrollToTop();
}

void ResultList::showResults(const SearchResults &results)
{
    const int scrolled = verticalScrollBar()->value();
    const QScopedValueRollback filling(m_isFilling, true);
    m_model->setResults(results);
    QModelIndex index = m_choice == Choice::First ? QModelIndex() : m_model->indexOf(m_chosen.key);
    if (!index.isValid() && m_choice != Choice::Held)
        index = m_model->firstHit();
    setCurrentIndex(index);
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
    if (index.isValid() || m_choice != Choice::Held) {
        m_chosen = m_model->rowAt(index);
        emit chosenChanged(false);
    }
}

void ResultList::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QListView::currentChanged(current, previous);
    const ResultRow row = m_model->rowAt(current);
    if (m_isFilling || !row.isHit())
        return;
    if (current == m_model->firstHit())
        scrollToTop(); // With its heading.
    m_chosen = row;
    m_choice = Choice::Picked;
    emit chosenChanged(true);
}

void ResultList::activateRow(const QModelIndex &index)
{
    const ResultRow row = m_model->rowAt(index);
    if (row.isHit()) {
        emit hitActivated();
    } else if (index.flags().testFlag(Qt::ItemIsEnabled)) {
        // The keyboard goes on from the row before those that will come.
        setCurrentIndex(m_model->index(index.row() - 1));
        emit moreRequested(row.kind);
    }
}

} // namespace sq
