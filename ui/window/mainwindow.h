#pragma once

#include "common/backend.h"
#include "common/theme.h"

#include <QMainWindow>
#include <QTimer>

class QSplitter;
class QStackedWidget;

namespace sq {

class Banner;
class EmptyPane;
class IndexKeeper;
class QuestActions;
class QuestList;
class QuestPane;
class SearchPage;
class Sidebar;

class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    explicit MainWindow(Backend &backend);

    void showQuest(qint64 quest);

protected:
    void closeEvent(QCloseEvent *event) override;

private:
    void buildPanes();
    void buildMenus();
    void addCommand(QMenu *menu, const QString &name, const QString &text, const char *keys,
                    const std::function<void()> &action);
    void trigger(const QString &name);
    void restoreLayout();
    void applyTheme();

    void onChanged();
    void showFailure(const QString &message);
    void showQuestLog();
    void showCurrentQuest();
    void announceLog();
    void keepHouse();
    qint64 currentProject() const;

    void newQuest();
    void importSessions(const ImportChoice &choice);
    void importHandoff();
    void addSample();
    void openSwitcher();

    // searching.cpp
    QWidget *searchButton();
    QWidget *searchOffer();
    void connectIndex();
    void buildSearch();
    bool isSearching() const;
    void openSearch();
    void leaveSearch();

    Backend &m_backend;

    Theme m_theme;
    Banner *m_banner;
    QuestActions *m_actions;
    QStackedWidget *m_pages;
    EmptyPane *m_unopened; ///< Shown until the database has been read.
    QSplitter *m_splitter;
    Sidebar *m_sidebar;
    QuestList *m_quests;
    QuestPane *m_pane;
    IndexKeeper *m_index;
    SearchPage *m_search = nullptr; ///< Made when it is first asked for.
    QPointer<QWidget> m_focusBeforeSearch;
    QList<QAction *> m_commands;
    qint64 m_lastLogEntry = -1;
    QTimer m_housekeeping;
};

} // namespace sq
