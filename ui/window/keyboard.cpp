// Where the main window's keyboard goes. A key reaches only the quest that is shown, and only the
// user changes which that is.

#include "window/mainwindow.h"

#include "questlog/questlist.h"
#include "search/searchpage.h"
#include "terminal/shellpanel.h"
#include "terminal/terminaltab.h"
#include "terminal/terminalview.h"
#include "window/questpane.h"
#include "window/workbench.h"

#include <QKeyEvent>
#include <QTreeView>

namespace sq {

bool MainWindow::showsLiveTerminal() const
{
    const TerminalView *view = m_pane->workbench()->agent()->view();
    return view->isVisible() && view->isAttached();
}

bool MainWindow::isTypingToTerminal() const
{
    return qobject_cast<TerminalView *>(focusWidget()) != nullptr;
}

void MainWindow::onQuestClicked()
{
    if (showsLiveTerminal())
        m_pane->showTab(QuestPane::Tab::Terminal);
}

void MainWindow::passToTerminal(QKeyEvent *key)
{
    // With nowhere for the text to go, the Enter that ends it must not open a terminal for the
    // rest.
    if (!showsLiveTerminal())
        return m_pane->setFocus();
    m_pane->showTab(QuestPane::Tab::Terminal);
    QCoreApplication::sendEvent(m_pane->workbench()->agent()->view(), key);
}

void MainWindow::switchFocus()
{
    if (isSearching())
        m_search->switchFocus();
    else if (m_pane->isAncestorOf(focusWidget()))
        m_quests->view()->setFocus();
    else
        m_pane->showTab(m_pane->tab());
}

void MainWindow::openShell()
{
    m_pane->setTab(QuestPane::Tab::Terminal);
    m_pane->workbench()->shell()->openShell();
}

void MainWindow::toggleShell()
{
    ShellPanel *shell = m_pane->workbench()->shell();
    shell->showsShell() && shell->isAncestorOf(focusWidget()) ? shell->putAway() : openShell();
}

} // namespace sq
