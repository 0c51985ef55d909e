#pragma once

#include "common/backend.h"
#include "questlog/questmodel.h"

#include <QWidget>

class QLineEdit;
class QStackedLayout;
class QTreeView;

namespace sq {

class EmptyPane;
class QuestDelegate;

/// A search field over a list of quests: the quest log, and the Courier's picker.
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
    void setScope(qint64 workspace, qint64 project);
    QLineEdit *searchBox() const { return m_search; }
    QTreeView *view() const { return m_view; }
    QuestModel *model() const { return m_model; }

signals:
    /// Also when the selection around it changes.
    void currentChanged(qint64 quest);
    void activated(qint64 quest);
    void badgeClicked();
    void menuRequested(QPoint globalPosition);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void refilter(const QuestModel::Filter &filter);
    void restoreCurrent();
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
    bool m_isSelecting = false; ///< The view is being told, and not the user's doing.
};

} // namespace sq
