#include "firstrun/sessionpicker.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "firstrun/foundmodel.h"
#include "firstrun/previewpane.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QSplitter>
#include <QStyledItemDelegate>
#include <QTreeView>

namespace sq {
namespace {

class TickView : public QTreeView
{
protected:
    /// Space ticks the row, in whichever of its columns it was clicked.
    void keyPressEvent(QKeyEvent *event) override
    {
        if (event->key() == Qt::Key_Space)
            setCurrentIndex(currentIndex().siblingAtColumn(FoundModel::Title));
        QTreeView::keyPressEvent(event);
    }
};

class TickRows : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &) const override
    {
        return {0, option.fontMetrics.height() + 10};
    }
};

} // namespace

SessionPicker::SessionPicker(Backend &backend, Banner &banner, QWidget *parent)
    : QWidget(parent), m_backend(backend), m_banner(banner), m_model(new FoundModel(this)),
      m_filter(searchField(tr("Filter by title, project, branch, agent or date"))),
      m_view(new TickView), m_preview(new PreviewPane(backend)), m_counts(plainLabel()),
      m_import(button({}, this, [this] { emit importRequested(m_model->choice()); }))
{
    buildView();
    m_import->setObjectName("import-selected");
    auto *list = new QVBoxLayout;
    list->addLayout(
        row({m_filter, button(tr("Select All"), this, [this] { m_model->tickAll(true); }),
             button(tr("Select None"), this, [this] { m_model->tickAll(false); })}));
    list->addWidget(m_view);
    auto *splitter = new QSplitter;
    splitter->addWidget(widgetOf(list));
    splitter->addWidget(m_preview);
    list->setContentsMargins(0, 0, space::inset, 0);
    m_preview->setContentsMargins(space::inset, 0, 0, 0);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({6400, 3600});
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitter, 1);
    layout->addWidget(m_counts);
    steerFrom(m_filter, m_view);
    setFocusProxy(m_filter);

    connect(m_filter, &QLineEdit::textChanged, m_model, &FoundModel::setFilter);
    connect(m_model, &FoundModel::modelReset, this, &SessionPicker::showRows);
    connect(m_model, &FoundModel::countsChanged, this, &SessionPicker::showCounts);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex &index) {
                if (index.isValid())
                    m_preview->showSession(m_model->sessionAt(index));
            });
    showCounts();
    hide();
}

void SessionPicker::buildView()
{
    m_view->setAccessibleName(tr("Sessions"));
    m_view->setModel(m_model);
    m_view->setItemDelegate(new TickRows(m_view));
    m_view->setUniformRowHeights(true);
    m_view->setAllColumnsShowFocus(true);
    // Fitting the columns to thousands of rows would be felt at every key.
    QHeaderView *header = m_view->header();
    const auto fit = [&](int column, const QString &widest) {
        header->resizeSection(column, fontMetrics().horizontalAdvance(widest) + 20);
    };
    header->setStretchLastSection(false);
    header->setSectionResizeMode(FoundModel::Title, QHeaderView::Stretch);
    fit(FoundModel::Agent, QString(11, '0'));
    fit(FoundModel::Ended, "0000-00-00 00:00");
    fit(FoundModel::Becomes, QString(9, '0'));
}

void SessionPicker::search()
{
    m_backend.load(this, &Desk::findSessions, [this](const Result<FoundSessions> &found) {
        m_banner.accept(found);
        showFound(found.value_or(FoundSessions()));
    });
}

void SessionPicker::showFound(const FoundSessions &found)
{
    m_model->setSessions(found.sessions);
    setVisible(!found.sessions.isEmpty());
    if (const QStringList problems = found.problems + found.skipped; !problems.isEmpty())
        m_banner.showProblems(
            tr("%n file(s) could not be read, and will be skipped.", nullptr, int(problems.size())),
            problems);
    emit searched(int(found.sessions.size()));
}

void SessionPicker::showRows()
{
    m_view->expandAll();
    if (m_model->rowCount() == 0)
        m_preview->clear();
    else
        m_view->setCurrentIndex(m_model->index(0, 0, m_model->index(0, 0)));
}

void SessionPicker::showCounts()
{
    const auto [active, completed, hidden] = m_model->counts();
    QStringList sentences{
        tr("Sessions of the last 14 days become active quests (%1 selected), and older ones completed quests (%2 selected).")
            .arg(active)
            .arg(completed)};
    if (m_model->rowCount() == 0)
        sentences << tr("No session matches the filter.");
    if (hidden > 0)
        sentences << tr("The filter hides %1 of those selected.").arg(hidden);
    m_counts->setText(sentences.join(' '));
    m_import->setText(tr("Import %1 Selected").arg(active + completed));
    m_import->setEnabled(active + completed > 0);
}

} // namespace sq
