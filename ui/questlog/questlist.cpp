#include "questlog/questlist.h"

#include "common/widgets.h"
#include "questlog/questdelegate.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QShortcut>
#include <QStackedLayout>
#include <QTreeView>

namespace sq {
namespace {

class GroupedView : public QTreeView
{
public:
    /// Typing would move the selection, and the next line would go to another quest's agent.
    void keyboardSearch(const QString &) override {}

protected:
    /// Folding a group, or passing over its heading, leaves the selection as it is.
    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex &index,
                                                         const QEvent *event) const override
    {
        const QItemSelectionModel::SelectionFlags usual = QTreeView::selectionCommand(index, event);
        const bool isHeading = !index.flags().testFlag(Qt::ItemIsSelectable);
        return isHeading && usual.testFlag(QItemSelectionModel::Clear)
                   ? QItemSelectionModel::NoUpdate
                   : usual;
    }
};

} // namespace

QuestList::QuestList(Backend &backend, qint64 source)
    : m_model(new QuestModel(this)), m_delegate(new QuestDelegate(m_model)),
      m_search(searchField(tr("Search quests"))), m_view(new GroupedView), m_empty(new EmptyPane),
      m_pages(new QStackedLayout), m_tools(row({m_search}))
{
    m_view->setAccessibleName(tr("Quests"));
    m_view->setModel(m_model);
    m_view->setItemDelegate(m_delegate);
    if (source == 0) {
        m_view->viewport()->installEventFilter(this);
        m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
        m_tools->setContentsMargins(space::inset, space::inset, space::inset, space::tight);
        flatten(m_view);
    }
    m_view->installEventFilter(this);
    m_view->setHeaderHidden(true);
    m_view->setRootIsDecorated(false);
    m_view->setMouseTracking(true);
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    m_view->setDragDropMode(source == 0 ? QAbstractItemView::DragDrop
                                        : QAbstractItemView::NoDragDrop);
    m_pages->addWidget(m_view);
    m_pages->addWidget(m_empty);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(source == 0 ? 0 : space::gap);
    m_tools->setSpacing(space::gap);
    layout->addLayout(m_tools);
    layout->addLayout(m_pages);
    steerFrom(m_search, m_view);
    setFocusProxy(m_search);
    if (source == 0) // In the Courier, Escape closes the dialog.
        new QShortcut(
            Qt::Key_Escape, this, this, [this] { setCurrent(m_current); },
            Qt::WidgetWithChildrenShortcut);

    connect(m_search, &QLineEdit::textChanged, this, [this](const QString &words) {
        QuestModel::Filter filter = m_model->filter();
        filter.words = words;
        refilter(filter);
    });
    connect(m_search, &QLineEdit::returnPressed, this,
            [this] { activate(m_model->indexOf(m_current)); });
    connect(m_view, &QTreeView::activated, this, &QuestList::activate);
    connect(m_view, &QTreeView::clicked, this, [this](const QModelIndex &index) {
        if (m_model->questAt(index) == 0)
            activate(index);
    });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &QuestList::takeSelection);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &QuestList::takeSelection);
    connect(m_view, &QWidget::customContextMenuRequested, this, &QuestList::requestMenu);
    connect(&backend, &Backend::changed, this,
            [this, &backend] { takeOverview(backend.overview()); });
    m_ageing.callOnTimeout(m_view->viewport(), qOverload<>(&QWidget::update));
    m_ageing.start(std::chrono::seconds(30));
    // The quest that was read has kept its place. It leaves once no double click can be under way.
    m_settling.setSingleShot(true);
    m_settling.callOnTimeout(this, [this, &backend] { takeOverview(backend.overview()); });
    connect(this, &QuestList::currentChanged, this, [this] {
        if (m_model->hasStraggler())
            m_settling.start(std::chrono::seconds(2));
    });
    m_model->setFilter({.source = source});
    takeOverview(backend.overview());
}

void QuestList::addTool(QWidget *tool)
{
    m_tools->addWidget(tool);
}

void QuestList::takeOverview(const Overview &overview)
{
    const int scrolled = m_view->verticalScrollBar()->value();
    const qint64 awaited = m_awaited;
    const bool wasInSight =
        m_view->visualRect(m_model->indexOf(m_current)).intersects(m_view->viewport()->rect());
    const bool wasListed = !m_model->overview().quests.isEmpty();
    m_model->setOverview(overview, m_current);
    // No quest comes to be shown by itself, as it would get the rest of what is being typed.
    const qsizetype left = m_model->questsIn(m_model->selectionOf(m_selected)).size();
    if (m_selected.isEmpty() ? wasListed && m_preferred == 0
                             : left < std::min<qsizetype>(m_selected.size(), 2))
        m_staysEmpty = true;
    makeRoomForAwaited();
    restoreCurrent();
    if (awaited != m_awaited)
        return;
    m_view->verticalScrollBar()->setValue(scrolled);
    // One that is completed is done with, and the list stays where the work is.
    const QModelIndex current = m_model->indexOf(m_current);
    if (wasInSight && current.isValid() && m_model->rowAt(current).group != QuestState::Completed)
        m_view->scrollTo(current);
}

void QuestList::makeRoomForAwaited()
{
    const auto isHidden = [this] {
        return m_awaited != 0 && !m_model->indexOf(m_awaited).isValid();
    };
    const Quest quest = isHidden() ? m_model->overview().quest(m_awaited) : Quest();
    if (quest.id == 0)
        return;
    if (m_model->isCollapsed(quest.state))
        m_model->toggleGroup(quest.state);
    if (isHidden())
        emit scopeOutgrown();
}

bool QuestList::eventFilter(QObject *watched, QEvent *event)
{
    if (watched == m_view)
        return event->type() == QEvent::KeyPress && filterKey(static_cast<QKeyEvent *>(event));
    if (event->type() == QEvent::MouseButtonRelease || event->type() == QEvent::MouseMove)
        filterMouse(*static_cast<QMouseEvent *>(event));
    return false;
}

bool QuestList::filterKey(QKeyEvent *key)
{
    if (key->text().isEmpty() || !key->text().front().isPrint()
        || key->modifiers() & (Qt::ControlModifier | Qt::AltModifier))
        return false;
    if (m_model->filter().source != 0) {
        m_search->setFocus();
        QCoreApplication::sendEvent(m_search, key);
    } else {
        emit typed(key);
    }
    return true;
}

void QuestList::filterMouse(const QMouseEvent &mouse)
{
    const QModelIndex index = m_view->indexAt(mouse.pos());
    const bool isOnBadge = m_delegate->badgeRect(m_view->visualRect(index), m_view->font(), index)
                               .contains(mouse.pos());
    m_view->viewport()->setCursor(isOnBadge ? Qt::PointingHandCursor : Qt::ArrowCursor);
    const bool isPlainClick = mouse.type() == QEvent::MouseButtonRelease
                              && mouse.button() == Qt::LeftButton
                              && mouse.modifiers() == Qt::NoModifier;
    if (!isPlainClick || m_current == 0 || m_model->questAt(index) != m_current)
        return;
    select(m_current, {m_current});
    isOnBadge ? emit badgeClicked() : emit clicked(m_current);
}

void QuestList::activate(const QModelIndex &index)
{
    if (const qint64 quest = m_model->questAt(index)) {
        select(quest, {quest});
        emit activated(quest);
    } else if (index.isValid() && !m_model->rowAt(index).isNeedy) {
        m_model->toggleGroup(m_model->rowAt(index).group);
        restoreCurrent();
    }
}

void QuestList::requestMenu(QPoint position)
{
    const QModelIndex under = m_view->indexAt(position);
    if (m_selected.contains(m_model->questAt(under.isValid() ? under : m_view->currentIndex())))
        emit menuRequested(m_view->viewport()->mapToGlobal(position));
}

void QuestList::takeSelection()
{
    if (m_isSelecting)
        return;
    const QSet<qint64> quests = m_model->questsIn(m_view->selectionModel()->selection());
    // Getting the keyboard moves the current row, which is no choice.
    if (quests.isEmpty() && m_model->overview().isYetToLoad(m_preferred))
        return;
    m_awaited = m_preferred = 0;
    if (const qint64 focused = m_model->questAt(m_view->currentIndex()); quests.contains(focused))
        choose(focused, quests);
    else if (quests.contains(m_current))
        choose(m_current, quests);
    else if (!quests.isEmpty())
        choose(std::ranges::max(quests), quests);
    else if (m_current != 0) // The last one cannot be deselected, as the actions are for it.
        select(m_current, {m_current});
}

void QuestList::select(qint64 current, const QSet<qint64> &quests)
{
    {
        const QScopedValueRollback selecting(m_isSelecting, true);
        m_view->setCurrentIndex(m_model->indexOf(current));
        m_view->selectionModel()->select(m_model->selectionOf(quests),
                                         QItemSelectionModel::ClearAndSelect);
    }
    choose(current, quests);
}

void QuestList::choose(qint64 current, const QSet<qint64> &quests)
{
    if (current == m_current && quests == m_selected)
        return;
    m_staysEmpty = m_staysEmpty && current == 0;
    m_current = current;
    m_selected = quests;
    emit currentChanged(current);
}

void QuestList::setCurrent(qint64 quest)
{
    m_awaited = quest;
    m_search->clear();
    makeRoomForAwaited();
    restoreCurrent();
}

void QuestList::setScope(qint64 workspace, qint64 project)
{
    refilter({m_search->text(), workspace, project});
}

void QuestList::refilter(const QuestModel::Filter &filter)
{
    m_staysEmpty = false;
    m_model->setFilter(filter);
    restoreCurrent();
}

void QuestList::restoreCurrent()
{
    if (m_model->indexOf(m_awaited).isValid()) {
        const qint64 quest = std::exchange(m_awaited, 0);
        select(quest, {quest});
    } else if (m_awaited != 0 || m_staysEmpty) {
        select(0, {}); // Meanwhile, keys must not go to the one before.
    } else if (m_model->indexOf(m_preferred).isValid()) {
        const qint64 quest = std::exchange(m_preferred, 0);
        select(quest, {quest});
    } else if (!m_view->currentIndex().isValid()
               && !m_model->overview().isYetToLoad(m_preferred)) { // The rows are new.
        if (!m_model->overview().quests.isEmpty())
            m_preferred = 0;
        const QItemSelection shown = m_model->selectionOf(m_selected);
        const QModelIndex first =
            shown.isEmpty() ? m_model->firstQuest() : QModelIndex(shown.first().topLeft());
        const qint64 quest =
            m_model->indexOf(m_current).isValid() ? m_current : m_model->questAt(first);
        select(quest, quest == 0 ? QSet<qint64>() : m_model->questsIn(shown) << quest);
    }
    describeEmptiness();
}

void QuestList::describeEmptiness()
{
    if (!m_search->text().isEmpty())
        m_empty->describe(tr("No quest matches"), tr("Try fewer words."), tr("Clear Search"),
                          [this] { m_search->clear(); });
    else if (m_model->filter().source != 0)
        m_empty->describe(tr("There is no other quest"), tr("Choose New Quest to make one."));
    else
        m_empty->describe(tr("No quests yet"),
                          tr("Make one with New Quest, or import sessions from the File menu."));
    m_pages->setCurrentIndex(m_model->matches() > 0 ? 0 : 1);
}

} // namespace sq
