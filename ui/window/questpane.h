#pragma once

#include "common/backend.h"

#include <QWidget>

class QLabel;
class QStackedLayout;
class QTabWidget;

namespace sq {

class Banner;
class EmptyPane;
class QuestTab;

/// The selected quest: its heading, its main actions and its five tabs.
class QuestPane : public QWidget
{
    Q_OBJECT

public:
    enum class Tab { Terminal, History, Handoffs, Changes, Details };

    QuestPane(Backend &backend, Banner &banner, const QList<QAction *> &actions);

    void showQuest(const Quest &quest);
    /// In place of any one of them.
    void showSeveral(qsizetype count);
    void showTab(Tab tab);
    QTabWidget *tabs() const { return m_tabs; }

signals:
    void actionRequested(const QString &name);
    void questRequested(qint64 quest);
    void handOffRequested(qint64 quest, const sq::SessionLine &until);

private:
    Backend &m_backend;
    QStackedLayout *m_pages;
    EmptyPane *m_several;
    QLabel *m_title;
    QLabel *m_details;
    QTabWidget *m_tabs;
    QList<QuestTab *> m_questTabs;
};

} // namespace sq
