// The search's place in the main window.

#include "window/mainwindow.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"
#include "questlog/questlist.h"
#include "questlog/sidebar.h"
#include "search/hitactions.h"
#include "search/indexwidgets.h"
#include "search/searchpage.h"
#include "window/questactions.h"
#include "window/questpane.h"

#include <QStackedWidget>

namespace sq {

QWidget *MainWindow::searchOffer()
{
    QPushButton *offer = button({}, this, [this] { openSearch(); });
    offer->setIcon(icon("search"));
    offer->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    offer->setFlat(true);
    offer->hide();
    connect(m_quests->searchBox(), &QLineEdit::textChanged, offer, [offer](const QString &words) {
        offer->setText(tr("Search Everything for “%1”").arg(oneLine(words, 20).replace('&', "&&")));
        offer->setVisible(!words.trimmed().isEmpty());
    });
    return offer;
}

void MainWindow::connectIndex()
{
    connect(m_index, &IndexKeeper::news, this,
            [this](const QString &text) { m_banner->showNews(text, true); });
    connect(m_sidebar, &Sidebar::forgetRequested, this, [this](const Project &project) {
        askToForget(*m_index, {.folder = project.path, .host = hostOf(project.id)}, project.name,
                    *m_banner);
    });
}

void MainWindow::buildSearch()
{
    m_search = new SearchPage(m_backend, *m_index, *m_banner);
    m_pages->addWidget(m_search);
    const HitActions *actions = m_search->hitActions();
    connect(m_search, &SearchPage::closeRequested, this, &MainWindow::leaveSearch);
    connect(actions, &HitActions::questRequested, this, &MainWindow::showQuest);
    connect(actions, &HitActions::handOffRequested, m_actions, &QuestActions::handOff);
    connect(actions, &HitActions::terminalRequested, this,
            [this] { m_pane->showTab(QuestPane::Tab::Terminal); });
}

bool MainWindow::isSearching() const
{
    return m_search && m_pages->currentWidget() == m_search;
}

void MainWindow::openSearch()
{
    if (!m_search)
        buildSearch();
    const QString words = isSearching() ? QString() : m_quests->searchBox()->text().trimmed();
    if (!isSearching())
        m_focusBeforeSearch = focusWidget();
    m_pages->setCurrentWidget(m_search);
    m_search->begin(words, currentProject());
    showCurrentQuest();
}

void MainWindow::leaveSearch()
{
    if (!isSearching())
        return;
    showQuestLog();
    showCurrentQuest();
    if (m_focusBeforeSearch && m_focusBeforeSearch->isVisible())
        m_focusBeforeSearch->setFocus();
}

} // namespace sq
