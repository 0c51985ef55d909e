#include "conversation/promptlist.h"

#include "common/widgets.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace sq {

class PromptList::Model : public QAbstractListModel
{
public:
    Model(Backend &backend, QAbstractItemView *view)
        : QAbstractListModel(view),
          m_pages(new PassagePages(backend, PassagePages::Of::Prompts, this))
    {
        connect(m_pages, &PassagePages::arrived, view, [view] { view->viewport()->update(); });
    }

    void showMap(const ConversationMap &map)
    {
        beginResetModel();
        m_pages->reset(map);
        endResetModel();
    }

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : int(m_pages->size());
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const Passage *prompt =
            role == Qt::DisplayRole || role == Qt::ToolTipRole ? m_pages->at(index.row()) : nullptr;
        if (!prompt)
            return {};
        return role == Qt::DisplayRole ? prompt->headline.left(60)
                                       : plainTip(prompt->where + ": " + prompt->headline);
    }

private:
    PassagePages *m_pages;
};

PromptList::PromptList(Backend &backend) : m_model(new Model(backend, this))
{
    setAccessibleName(tr("Your prompts"));
    setModel(m_model);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionMode(SingleSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->hide();
    horizontalHeader()->setStretchLastSection(true);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    connect(this, &QTableView::clicked, this,
            [this](const QModelIndex &index) { emit rowChosen(m_rows.value(index.row())); });
}

void PromptList::showMap(const ConversationMap &map)
{
    m_rows = map.prompts;
    m_model->showMap(map);
}

void PromptList::follow(qsizetype row)
{
    const QScopedValueRollback following(m_isFollowing, true);
    const int prompt =
        int(std::ranges::upper_bound(std::as_const(m_rows), row) - m_rows.cbegin()) - 1;
    if (!hasFocus())
        setCurrentIndex(m_model->index(std::max(prompt, 0)));
}

void PromptList::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTableView::currentChanged(current, previous);
    if (current.isValid() && !m_isFollowing)
        emit rowChosen(m_rows.value(current.row()));
}

} // namespace sq
