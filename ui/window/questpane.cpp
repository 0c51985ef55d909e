#include "window/questpane.h"

#include "base/text.h"
#include "common/theme.h"
#include "common/widgets.h"
#include "handoffs/handoffstab.h"
#include "history/historytab.h"
#include "look/style.h"
#include "quest/detailstab.h"
#include "questlog/questmodel.h"
#include "review/changestab.h"
#include "terminal/terminaltab.h"
#include "window/workbench.h"

#include <QAction>
#include <QStackedLayout>
#include <QTabBar>
#include <QToolButton>

namespace sq {

QuestPane::QuestPane(Backend &backend, Banner &banner, const Actions &actions)
    : m_backend(backend), m_pages(new QStackedLayout(this)), m_none(new EmptyPane),
      m_several(new EmptyPane), m_title(new LineLabel), m_details(new LineLabel(Tone::Muted)),
      m_tabs(new QTabBar), m_tabPages(new QStackedLayout),
      m_workbench(new Workbench(backend, banner)),
      m_changes(new ChangesTab(backend, banner, actions.steps, actions.sideBySide)),
      m_changesPage(widgetOf(column({m_changes}))), m_beside(actions.changesBeside),
      m_others{new HistoryTab(backend, banner), new HandoffsTab(backend, banner), m_changes,
               new DetailsTab(backend, banner)}
{
    m_changes->setMinimumWidth(220);
    m_tabPages->addWidget(m_workbench);
    for (QuestTab *tab : std::as_const(m_others))
        m_tabPages->addWidget(tab == m_changes ? m_changesPage : tab);
    m_away = new EmptyPane("away");
    m_tabPages->addWidget(m_away);
    for (const QuestTab *tab : m_others + QList<QuestTab *>{m_workbench->agent()}) {
        connect(tab, &QuestTab::actionRequested, this, &QuestPane::actionRequested);
        connect(tab, &QuestTab::questRequested, this, &QuestPane::questRequested);
        connect(tab, &QuestTab::handOffRequested, this, &QuestPane::handOffRequested);
    }
    connect(m_workbench, &Workbench::actionRequested, this, &QuestPane::actionRequested);
    connect(m_changes, &ChangesTab::editorRequested, this, &QuestPane::editorRequested);

    QVBoxLayout *top = column({});
    top->addLayout(buildHeader(actions));
    top->addLayout(buildTabs(actions));
    QVBoxLayout *layout = column({surface(Tone::Pane, top, Qt::BottomEdge)});
    layout->addLayout(m_tabPages, 1);
    m_quest = widgetOf(layout);
    m_none->describe(tr("No quest is selected"),
                     tr("A quest is one task in a project, with an agent to work on it."),
                     tr("New Quest…"), [this] { emit actionRequested("new"); });
    for (QWidget *page : QWidgetList{m_none, m_quest, m_several})
        m_pages->addWidget(page);
    // It takes the keyboard when there is no quest for that, and does nothing with it.
    setFocusPolicy(Qt::ClickFocus);

    connect(m_tabs, &QTabBar::currentChanged, this, [this] {
        m_tabPages->setCurrentIndex(m_isAway ? m_tabPages->indexOf(m_away) : int(tab()));
        placeChanges();
        emit tabChanged();
    });
    connect(m_tabs, &QTabBar::tabBarClicked, this, [this](int index) {
        if (index >= 0)
            showTab(Tab(index));
    });
    connect(m_beside, &QAction::toggled, this, &QuestPane::placeChanges);
}

QLayout *QuestPane::buildHeader(const Actions &actions)
{
    m_title->setFont(scaled(font(), 1.25, true));
    QVBoxLayout *words = column({m_title, m_details});
    words->setSpacing(3);
    QToolButton *handoff = buttonFor(actions.handoff);
    handoff->setProperty(Style::primary, true);
    m_shrinking = {buttonFor(actions.run), buttonFor(actions.editor)};
    QHBoxLayout *header = row({m_shrinking[0], m_shrinking[1],
                               buttonFor(actions.cycle, Qt::ToolButtonIconOnly), handoff});
    header->insertLayout(0, words, 1);
    header->setSpacing(6);
    header->setContentsMargins(space::margin, space::inset, space::margin, space::tight);
    return header;
}

QLayout *QuestPane::buildTabs(const Actions &actions)
{
    for (const QString &name : tabNames())
        m_tabs->addTab(name);
    m_tabs->setAccessibleName(tr("The quest's tabs"));
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    QHBoxLayout *layout = row({m_tabs, nullptr});
    for (QAction *action : {actions.shell, actions.changesBeside}) {
        m_shrinking << buttonFor(action);
        m_shrinking.last()->setAutoRaise(true);
        m_shrinking.last()->setFixedHeight(fontMetrics().height() + 10);
        layout->addWidget(m_shrinking.last());
    }
    layout->setSpacing(2);
    layout->setContentsMargins(space::gap, 0, space::inset, 0);
    return layout;
}

void QuestPane::resizeEvent(QResizeEvent *)
{
    constexpr int narrowestWithWords = 700;
    for (QToolButton *button : std::as_const(m_shrinking))
        button->setToolButtonStyle(width() < narrowestWithWords ? Qt::ToolButtonIconOnly
                                                                : Qt::ToolButtonTextOnly);
}

QStringList QuestPane::tabNames() const
{
    return {tr("Terminal"), tr("History"), tr("Handoffs"), tr("Changes"), tr("Details")};
}

void QuestPane::placeChanges()
{
    const bool standsBeside = m_beside->isChecked() && tab() == Tab::Terminal;
    m_changesPage->setFocusProxy(standsBeside ? nullptr : m_changes);
    if (standsBeside)
        return m_workbench->standBeside(m_changes);
    if (m_changes->parentWidget() == m_changesPage)
        return;
    if (m_changes->isAncestorOf(window()->focusWidget()))
        m_workbench->setFocus();
    m_changesPage->layout()->addWidget(m_changes);
    m_changes->show();
}

void QuestPane::turnTo(QWidget *page)
{
    if (page == m_pages->currentWidget())
        return;
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    m_pages->setCurrentWidget(page);
    // Not to a button, which the rest of what is being typed would press.
    if (hadFocus)
        page == m_quest ? m_tabPages->currentWidget()->setFocus() : setFocus();
}

void QuestPane::turnToTab()
{
    QWidget *page = m_isAway ? m_away : m_tabPages->widget(int(tab()));
    if (page == m_tabPages->currentWidget())
        return;
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    if (hadFocus)
        setFocus();
    m_tabPages->setCurrentWidget(page);
    if (hadFocus && !m_isAway)
        page->setFocus();
}

void QuestPane::describeAbsence(const Quest &quest)
{
    const Overview &overview = m_backend.overview();
    const HostStatus status = overview.hostWith(quest.id);
    const QString known =
        tr("When it was last heard, %1, this quest's state was: %2. What runs there goes on without this machine.")
            .arg(agoText(status.seen, m_backend.installation().clock()),
                 lastActivityText(overview, quest));
    if (status.reach == Reach::Connecting)
        return m_away->describe(tr("Connecting to %1…").arg(status.host.name), known);
    m_away->describe(tr("%1 is unreachable").arg(status.host.name), status.problem + "\n\n" + known,
                     tr("Try Again"), [this, host = status.host.id] {
                         m_backend.run(
                             this, [host](const Desk &desk) { return desk.testHost(host); },
                             [](const auto &) {});
                     });
}

void QuestPane::showQuest(const Quest &quest)
{
    const Overview &overview = m_backend.overview();
    m_isAway = overview.isAway(quest.id);
    if (quest.id == 0)
        turnTo(m_none);
    if (m_isAway) {
        describeAbsence(quest);
        turnToTab();
    }
    // A host is asked again only for what it has changed itself.
    const std::pair shown(quest.id, overview.hostWith(quest.id).changes);
    const bool isNews = std::exchange(m_shown, shown) != shown || hostOf(quest.id) == 0;
    const Quest present = m_isAway ? Quest() : quest;
    m_workbench->showQuest(present);
    for (QuestTab *tab : isNews ? m_others : QList<QuestTab *>())
        tab->showQuest(present);
    turnToTab();
    if (quest.id == 0)
        return;
    turnTo(m_quest);

    QStringList details{overview.project(quest.project).name, elide(quest.branch, 32),
                        Desk::agent(quest.agent).name, activityText(overview, quest)};
    if (quest.contextPercent > 0)
        details << tr("%1% of context").arg(quest.contextPercent);
    details.removeAll(QString());
    m_title->showText(quest.title);
    m_details->showText(details.join(" · "));
    const int files = overview.glances.value(quest.id).files;
    m_tabs->setTabText(int(Tab::Changes), tabNames()[int(Tab::Changes)]
                                              + (files > 0 ? QString(" %1").arg(files) : ""));
}

void QuestPane::showSeveral(qsizetype count)
{
    m_several->describe(
        tr("%1 quests are selected").arg(count),
        tr("Right-click them, or use the Quest menu, to complete, move, restore or delete them together."));
    turnTo(m_several);
}

QuestPane::Tab QuestPane::tab() const
{
    return Tab(m_tabs->currentIndex());
}

void QuestPane::setTab(Tab tab)
{
    m_tabs->setCurrentIndex(int(tab));
}

void QuestPane::showTab(Tab tab)
{
    setTab(tab);
    m_pages->currentWidget() == m_quest ? m_tabPages->currentWidget()->setFocus() : setFocus();
}

} // namespace sq
