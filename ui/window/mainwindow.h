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
class FinishActions;
class FolderActions;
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
    /// The same, with the keyboard in its terminal.
    void goTo(qint64 quest);

protected:
    void closeEvent(QCloseEvent *event) override;
    void changeEvent(QEvent *event) override;

private:
    void buildPanes();
    QWidget *buildSidebar();
    void connectPanes();
    void trigger(const QString &name);
    void restoreLayout();
    void applySettings();
    void onChanged();
    void showFailure(const QString &message);
    void showQuestLog();
    void showCurrentQuest();
    void announceLog(qint64 host);
    void keepHouse();
    qint64 currentProject() const;

    void newQuest();
    void importSessions(const ImportChoice &choice);
    void importHandoff();
    void addSample();

    // menus.cpp
    QuestPane *buildQuestPane();
    void buildMenus();
    void buildViewMenu();
    /// With no menu, only Go To offers it.
    void addCommand(QMenu *menu, const QString &name, const QString &text, const char *keys,
                    const std::function<void()> &action);
    void showQuestMenu(QPoint position);
    void openSettings();
    void openSwitcher();

    // keyboard.cpp
    bool showsLiveTerminal() const;
    bool isTypingToTerminal() const;
    void onQuestClicked();
    void passToTerminal(QKeyEvent *key);
    void switchFocus();
    void openShell();
    void toggleShell();

    // attention.cpp
    void showAttention();
    void notifyOf(const HostStatus &status);
    void watchReading();
    void markRead(qint64 quest);
    void goToNextNeedy();

    // searching.cpp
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
    FolderActions *m_folderActions;
    FinishActions *m_finishActions;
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
    QHash<qint64, qint64> m_lastLogEntries; ///< By machine.
    QHash<qint64, qint64> m_lastNeeds; ///< By host, when its latest quest came to need the user.
    QTimer m_housekeeping;
    QuestDraft m_unsaved; ///< What Create Quest held when the window last closed.
    qint64 m_inFront = 0; ///< The quest that is shown alone.
    qint64 m_inFrontSince = 0;
    QTimer m_reading;
};

} // namespace sq
