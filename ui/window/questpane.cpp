#include "window/questpane.h"

#include "base/text.h"
#include "common/widgets.h"
#include "handoffs/handoffstab.h"
#include "history/historytab.h"
#include "quest/changestab.h"
#include "quest/detailstab.h"
#include "questlog/questmodel.h"
#include "terminal/terminaltab.h"

#include <QStackedLayout>
#include <QTabWidget>
#include <QToolButton>

namespace sq {

QuestPane::QuestPane(Backend &backend, Banner &banner, const QList<QAction *> &actions)
    : m_backend(backend), m_pages(new QStackedLayout(this)), m_several(new EmptyPane),
      m_title(headingLabel({}, 1.25)), m_details(hintLabel()), m_tabs(new QTabWidget),
      m_questTabs{new TerminalTab(backend), new HistoryTab(backend, banner),
                  new HandoffsTab(backend, banner), new ChangesTab(backend),
                  new DetailsTab(backend, banner)}
{
    auto *words = new QVBoxLayout;
    words->setSpacing(2);
    for (QLabel *label : {m_title, m_details}) {
        label->setMinimumWidth(120);
        words->addWidget(label);
    }
    auto *header = new QHBoxLayout;
    header->addLayout(words, 1);
    for (QAction *action : actions) {
        auto *button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        header->addWidget(button, 0, Qt::AlignTop);
    }
    const QStringList names{tr("Terminal"), tr("History"), tr("Handoffs"), tr("Changes"),
                            tr("Details")};
    for (QuestTab *tab : std::as_const(m_questTabs)) {
        m_tabs->addTab(tab, names[m_tabs->count()]);
        connect(tab, &QuestTab::actionRequested, this, &QuestPane::actionRequested);
        connect(tab, &QuestTab::questRequested, this, &QuestPane::questRequested);
        connect(tab, &QuestTab::handOffRequested, this, &QuestPane::handOffRequested);
    }
    auto *layout = new QVBoxLayout;
    layout->setSpacing(8);
    layout->addLayout(header);
    layout->addWidget(m_tabs, 1);
    auto *empty = new EmptyPane;
    empty->describe(tr("No quest is selected"),
                    tr("A quest is one task in a project, with an agent to work on it."),
                    tr("New Quest…"), [this] { emit actionRequested("new"); });
    m_pages->addWidget(empty);
    m_pages->addWidget(widgetOf(layout));
    m_pages->addWidget(m_several);
}

void QuestPane::showQuest(const Quest &quest)
{
    for (QuestTab *tab : std::as_const(m_questTabs))
        tab->showQuest(quest);
    m_pages->setCurrentIndex(quest.id != 0 ? 1 : 0);
    QStringList details{m_backend.overview().project(quest.project).name, elide(quest.branch, 40),
                        Desk::agent(quest.agent).name, activityText(quest)};
    details.removeAll(QString());
    m_title->setText(elide(quest.title, 110));
    m_details->setText(details.join(" · "));
}

void QuestPane::showSeveral(qsizetype count)
{
    m_several->describe(
        tr("%1 quests are selected").arg(count),
        tr("Right-click them, or use the Quest menu, to complete, move, restore or delete them together."));
    m_pages->setCurrentWidget(m_several);
}

void QuestPane::showTab(Tab tab)
{
    m_tabs->setCurrentIndex(int(tab));
    m_tabs->currentWidget()->setFocus();
}

} // namespace sq
