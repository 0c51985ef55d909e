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

    qint64 current() const { return m_current; }
    /// Also works for a quest that the overview has yet to bring.
    void setCurrent(qint64 quest);
    void setScope(qint64 workspace, qint64 project);
    QLineEdit *searchBox() const { return m_search; }
    QTreeView *view() const { return m_view; }
    QuestModel *model() const { return m_model; }

signals:
    void currentChanged(qint64 quest);
    void activated(qint64 quest);
    void badgeClicked();
    void menuRequested(QPoint globalPosition);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void refilter(const QuestModel::Filter &filter);
    void restoreCurrent();
    void choose(qint64 quest);
    void activate(const QModelIndex &index);

    QuestModel *m_model;
    QuestDelegate *m_delegate;
    QLineEdit *m_search;
    QTreeView *m_view;
    EmptyPane *m_empty;
    QStackedLayout *m_pages;
    qint64 m_current = 0;
    qint64 m_awaited = 0;
};

} // namespace sq
