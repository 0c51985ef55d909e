#pragma once

#include "common/backend.h"
#include "questlog/questmodel.h"

#include <QTimer>
#include <QWidget>

class QHBoxLayout;
class QLineEdit;
class QStackedLayout;
class QTreeView;

namespace sq {

class EmptyPane;
class QuestDelegate;

/// A search field over a list of quests: the quest log, and the Courier's picker. Only the user
/// changes which quest is current: if its row goes, none is.
class QuestList : public QWidget
{
    Q_OBJECT

public:
    /// With a `source`, it lists the quests that this one can hand off to.
    explicit QuestList(Backend &backend, qint64 source = 0);

    /// One of the selected quests.
    qint64 current() const { return m_current; }
    /// In the order of their rows. Only the quest log lets the user select several.
    QList<Quest> selected() const { return m_model->questsAmong(m_selected); }
    /// Selects it alone. Also works for a quest that the overview has yet to bring.
    void setCurrent(qint64 quest);
    /// What is current at first, if that has a row.
    void prefer(qint64 quest) { m_preferred = quest; }
    /// Puts it beside the search field.
    void addTool(QWidget *tool);
    void setScope(qint64 workspace, qint64 project);
    QLineEdit *searchBox() const { return m_search; }
    QTreeView *view() const { return m_view; }
    QuestModel *model() const { return m_model; }

signals:
    /// Also when the selection around it changes.
    void currentChanged(qint64 quest);
    void activated(qint64 quest);
    /// A plain click on the current quest.
    void clicked(qint64 quest);
    /// Text was typed while the list had the keyboard, and changed nothing in it.
    void typed(QKeyEvent *event);
    /// The quest that was asked for is of another project or workspace.
    void scopeOutgrown();
    void badgeClicked();
    void menuRequested(QPoint globalPosition);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void refilter(const QuestModel::Filter &filter);
    void takeOverview(const Overview &overview);
    void makeRoomForAwaited();
    void restoreCurrent();
    bool filterKey(QKeyEvent *key);
    void filterMouse(const QMouseEvent &mouse);
    void describeEmptiness();
    void takeSelection();
    void select(qint64 current, const QSet<qint64> &quests);
    void choose(qint64 current, const QSet<qint64> &quests);
    void requestMenu(QPoint position);
    void activate(const QModelIndex &index);

    QuestModel *m_model;
    QuestDelegate *m_delegate;
    QLineEdit *m_search;
    QTreeView *m_view;
    EmptyPane *m_empty;
    QStackedLayout *m_pages;
    qint64 m_current = 0;
    QSet<qint64> m_selected;
    qint64 m_awaited = 0;
    qint64 m_preferred = 0;
    bool m_staysEmpty = false; ///< The current row has gone, and the user is yet to choose another.
    QHBoxLayout *m_tools;
    QTimer m_ageing;
    QTimer m_settling;
    bool m_isSelecting = false; ///< The view is being told, and not the user's doing.
};

} // namespace sq
