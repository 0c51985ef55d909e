#pragma once

#include "common/backend.h"

#include <QWidget>

class QStackedLayout;
class QTabBar;
class QToolButton;

namespace sq {

class Banner;
class ChangesTab;
class EmptyPane;
class LineLabel;
class QuestTab;
class Workbench;

/// The selected quest: its heading, its main actions and its five tabs.
class QuestPane : public QWidget
{
    Q_OBJECT

public:
    enum class Tab { Terminal, History, Handoffs, Changes, Details };
    /// The window's actions that it has a button for.
    struct Actions
    {
        QAction *run;
        QAction *editor;
        QAction *cycle;
        QAction *handoff;
        QAction *shell;
        QAction *changesBeside;
        QAction *sideBySide;
        QList<QAction *> steps;
    };

    QuestPane(Backend &backend, Banner &banner, const Actions &actions);

    void showQuest(const Quest &quest);
    /// In place of any one of them.
    void showSeveral(qsizetype count);
    Tab tab() const;
    QStringList tabNames() const;
    void setTab(Tab tab);
    /// Also gives it the keyboard.
    void showTab(Tab tab);
    Workbench *workbench() const { return m_workbench; }

signals:
    void actionRequested(const QString &name);
    void questRequested(qint64 quest);
    void handOffRequested(qint64 quest, const sq::SessionLine &until);
    void editorRequested(const QString &path);
    void tabChanged();

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    QLayout *buildHeader(const Actions &actions);
    QLayout *buildTabs(const Actions &actions);
    void turnTo(QWidget *page);
    void turnToTab();
    void describeAbsence(const Quest &quest);
    void placeChanges();

    Backend &m_backend;
    QStackedLayout *m_pages;
    EmptyPane *m_none;
    EmptyPane *m_several;
    EmptyPane *m_away = nullptr; ///< In place of every tab, while the quest's host is.
    bool m_isAway = false;
    std::pair<qint64, qint64> m_shown; ///< The quest, and its host's count of changes.
    QWidget *m_quest = nullptr;
    LineLabel *m_title;
    LineLabel *m_details;
    QList<QToolButton *> m_shrinking; ///< Only their icons, where there is little room.
    QTabBar *m_tabs;
    QStackedLayout *m_tabPages;
    Workbench *m_workbench;
    ChangesTab *m_changes;
    QWidget *m_changesPage;
    QAction *m_beside;
    QList<QuestTab *> m_others; ///< All but the workbench's.
};

} // namespace sq
