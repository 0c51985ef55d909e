#include "window/mainwindow.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/keptdialog.h"
#include "common/widgets.h"
#include "firstrun/welcome.h"
#include "quest/projectdialog.h"
#include "quest/questdialog.h"
#include "questlog/questlist.h"
#include "questlog/sidebar.h"
#include "review/finishactions.h"
#include "search/indexkeeper.h"
#include "terminal/shellpanel.h"
#include "terminal/terminaltab.h"
#include "terminal/terminalview.h"
#include "window/folderactions.h"
#include "window/questactions.h"
#include "window/questpane.h"
#include "window/workbench.h"

#include <QFileDialog>
#include <QKeyEvent>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>
#include <QTreeView>

namespace sq {
namespace {

enum Page { Loading, Empty, Panes };

QString layoutFile(const Backend &backend)
{
    return backend.installation().home.path("window.ini");
}

} // namespace

MainWindow::MainWindow(Backend &backend)
    : m_backend(backend), m_banner(new Banner(this)),
      m_actions(new QuestActions(backend, *m_banner, this)),
      m_folderActions(new FolderActions(backend, *m_banner, this)),
      m_finishActions(new FinishActions(backend, *m_banner, this)), m_pages(new QStackedWidget),
      m_unopened(new EmptyPane), m_splitter(new QSplitter),
      m_sidebar(new Sidebar(backend, *m_banner)), m_quests(new QuestList(backend)),
      m_pane(buildQuestPane()), m_index(new IndexKeeper(backend, this))
{
    setWindowTitle("Sidequest");
    setWindowIcon(icon("sidequest"));
    buildPanes();
    buildMenus();
    applySettings();
    restoreLayout();
    connectIndex();
    connectPanes();
    connect(&backend, &Backend::changed, this, &MainWindow::onChanged);
    connect(&backend, &Backend::failed, this, &MainWindow::showFailure);

    m_reading.setSingleShot(true);
    m_reading.callOnTimeout(this, [this] { markRead(m_inFront); });
    m_housekeeping.setSingleShot(true);
    m_housekeeping.callOnTimeout(this, &MainWindow::keepHouse);
    m_housekeeping.start(100);
}

void MainWindow::connectPanes()
{
    const auto showTerminal = [this] { m_pane->showTab(QuestPane::Tab::Terminal); };
    connect(m_sidebar, &Sidebar::scopeChanged, m_quests, &QuestList::setScope);
    connect(m_sidebar, &Sidebar::settingsRequested, this,
            [this](qint64 project) { ProjectDialog::present(m_backend, project, this); });
    connect(m_quests, &QuestList::scopeOutgrown, m_sidebar, &Sidebar::showAll);
    connect(m_quests, &QuestList::currentChanged, this, &MainWindow::showCurrentQuest);
    connect(m_quests, &QuestList::activated, this, showTerminal);
    connect(m_quests, &QuestList::clicked, this, &MainWindow::onQuestClicked);
    connect(m_quests, &QuestList::typed, this, &MainWindow::passToTerminal);
    connect(m_quests, &QuestList::menuRequested, this, &MainWindow::showQuestMenu);
    connect(m_quests, &QuestList::badgeClicked, this, [this] { trigger("why"); });
    connect(m_quests->model(), &QuestModel::moveRequested, m_actions, &QuestActions::move);

    connect(m_actions, &QuestActions::terminalRequested, this, showTerminal);
    connect(m_actions, &QuestActions::questRequested, this, &MainWindow::goTo);
    connect(m_actions, &QuestActions::obstacleChanged, m_pane->workbench()->agent(),
            &TerminalTab::setObstacle);
    connect(m_folderActions, &FolderActions::actionRequested, this, &MainWindow::trigger);
    connect(m_folderActions, &FolderActions::shellRequested, this, &MainWindow::toggleShell);
    connect(m_folderActions, &FolderActions::runStarted, this, [this](qint64 quest) {
        if (quest == m_inFront)
            m_pane->setTab(QuestPane::Tab::Terminal);
        m_pane->workbench()->shell()->reveal(quest, Console::Run);
    });
    connect(m_finishActions, &FinishActions::actionRequested, this,
            [this](qint64 quest, const QString &name) {
                showQuest(quest);
                if (quest == m_inFront)
                    name == "open-shell" ? openShell() : trigger(name);
            });

    connect(m_pane, &QuestPane::questRequested, this, &MainWindow::showQuest);
    connect(m_pane, &QuestPane::actionRequested, this, &MainWindow::trigger);
    connect(m_pane, &QuestPane::handOffRequested, m_actions, &QuestActions::handOff);
    connect(m_pane, &QuestPane::editorRequested, m_folderActions, &FolderActions::openEditor);
    connect(m_pane, &QuestPane::tabChanged, this, &MainWindow::watchReading);
    for (const TerminalView *changed : findChildren<TerminalView *>()) {
        for (TerminalView *other : findChildren<TerminalView *>())
            connect(changed, &TerminalView::fontSizeChanged, other, &TerminalView::setFontSize);
    }
}

QWidget *MainWindow::buildSidebar()
{
    QVBoxLayout *links = column({});
    links->setContentsMargins(6, 0, 6, 0);
    const auto addLink = [this, links](const QString &sign, const QString &text,
                                       const QString &action) {
        QToolButton *link = iconButton(sign, {}, this, [this, action] { trigger(action); });
        link->setText(text);
        link->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        link->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        links->addWidget(link);
    };
    addLink("search", tr("Search Everything"), "search");
    addLink("add", tr("Add Project…"), "add-project");
    addLink("settings", tr("Settings"), "settings");
    QVBoxLayout *layout = column({m_sidebar});
    layout->addLayout(links);
    layout->setContentsMargins(0, space::inset, 0, space::gap);
    return surface(Tone::Sidebar, layout);
}

void MainWindow::buildPanes()
{
    m_quests->addTool(button(tr("New Quest"), this, [this] { newQuest(); }));
    QWidget *log = surface(Tone::List, column({m_quests, searchOffer()}));
    m_splitter->addWidget(buildSidebar());
    m_splitter->addWidget(log);
    m_splitter->addWidget(m_pane);
    // Or they would change with what they hold.
    m_splitter->widget(0)->setMinimumWidth(130);
    log->setMinimumWidth(220);
    m_pane->setMinimumWidth(440);
    m_splitter->setStretchFactor(2, 1);
    m_splitter->setCollapsible(2, false);
    m_splitter->setSizes({168, 330, 780});
    m_banner->floatOver(log);

    for (QWidget *page : QWidgetList{m_unopened, widgetOf(column({})), m_splitter})
        m_pages->addWidget(page);
    setCentralWidget(m_pages);
}

void MainWindow::trigger(const QString &name)
{
    if (QAction *action = findChild<QAction *>(name); action->isEnabled())
        action->trigger();
}

void MainWindow::applySettings()
{
    const Desk desk = m_backend.desk();
    m_theme.choose(desk.setting("window.theme").value_or("system"));
    for (TerminalView *view : findChildren<TerminalView *>())
        view->setFontFamily(desk.setting("window.terminal-font").value_or(QString()));
}

void MainWindow::restoreLayout()
{
    const QSettings saved(layoutFile(m_backend), QSettings::IniFormat);
    constexpr QSize frame(8, 48);
    if (!restoreGeometry(saved.value("geometry").toByteArray()))
        resize(QSize(1280, 720).boundedTo(screen()->availableSize() - frame));
    m_sidebar->awaitScope(saved.value("workspace").toLongLong(),
                          saved.value("project").toLongLong());
    for (const QString &group : saved.value("collapsed").toStringList())
        m_quests->model()->toggleGroup(QuestState(group.toInt()));
    m_splitter->restoreState(saved.value("panes").toByteArray());
    m_splitter->setHandleWidth(-1); // The state has the width of an earlier look.
    m_pane->setTab(QuestPane::Tab(saved.value("tab").toInt()));
    m_quests->prefer(saved.value("quest").toLongLong());
    m_unsaved.quest.title = saved.value("unsaved-title").toString();
    m_unsaved.brief.description = saved.value("unsaved-prompt").toString();
    for (QAction *command : std::as_const(m_commands))
        command->setChecked(saved.value("on").toStringList().contains(command->objectName()));
    for (TerminalView *view : findChildren<TerminalView *>())
        view->setFontSize(saved.value("terminal-points", view->fontSize()).toReal());
}

void MainWindow::closeEvent(QCloseEvent *)
{
    QSettings saved(layoutFile(m_backend), QSettings::IniFormat);
    saved.setValue("geometry", saveGeometry());
    saved.setValue("panes", m_splitter->saveState());
    saved.setValue("tab", int(m_pane->tab()));
    QStringList on;
    for (const QAction *command : std::as_const(m_commands)) {
        if (command->isChecked())
            on << command->objectName();
    }
    saved.setValue("on", on);
    saved.setValue("quest", m_quests->current());
    saved.setValue("workspace", m_quests->model()->filter().workspace);
    saved.setValue("project", m_quests->model()->filter().project);
    QStringList collapsed;
    for (const int group : m_quests->model()->collapsedGroups())
        collapsed << QString::number(group);
    saved.setValue("collapsed", collapsed);
    saved.setValue("terminal-points", findChild<TerminalView *>()->fontSize());
    const auto *typed = findChild<QuestDialog *>("new-quest");
    const QuestDraft unsaved = typed && holdsTyping(typed) ? typed->draft() : m_unsaved;
    saved.setValue("unsaved-title", unsaved.quest.title);
    saved.setValue("unsaved-prompt", unsaved.brief.description);
    saved.sync();
    QFile::setPermissions(saved.fileName(), QFile::ReadOwner | QFile::WriteOwner);
}

void MainWindow::showFailure(const QString &message)
{
    if (m_pages->currentWidget() == m_unopened)
        m_unopened->describe(tr("Your quests cannot be opened"), message);
    else
        m_banner->showError(message);
}

void MainWindow::onChanged()
{
    if (!isSearching())
        showQuestLog();
    showCurrentQuest();
    showAttention();
    announceLog(0);
    for (const HostStatus &status : m_backend.overview().hosts) {
        if (status.isReachable()) {
            announceLog(status.host.id);
            notifyOf(status);
        }
    }
}

void MainWindow::showQuestLog()
{
    const Page page =
        m_backend.overview().projects.isEmpty() && m_backend.overview().hosts.isEmpty() ? Empty
                                                                                        : Panes;
    if (QLayout *room = m_pages->widget(Empty)->layout(); page == Empty && room->count() == 0) {
        auto *welcome = new Welcome(m_backend);
        connect(welcome, &Welcome::actionRequested, this, &MainWindow::trigger);
        connect(welcome, &Welcome::importRequested, this, &MainWindow::importSessions);
        room->addWidget(welcome);
    }
    if (m_pages->currentIndex() != page) {
        m_pages->setCurrentIndex(page);
        m_quests->view()->setFocus();
    }
}

void MainWindow::showCurrentQuest()
{
    const QList<Quest> quests = m_quests->selected();
    if (quests.size() > 1)
        m_pane->showSeveral(quests.size());
    else
        m_pane->showQuest(quests.value(0));
    // No key may act on a quest that is out of sight, or out of reach.
    QList<Quest> atHand = isSearching() ? QList<Quest>() : quests;
    if (std::ranges::any_of(
            atHand, [this](const Quest &one) { return m_backend.overview().isAway(one.id); }))
        atHand.clear();
    const Quest alone = atHand.size() == 1 ? atHand.first() : Quest();
    m_actions->setQuests(atHand);
    m_folderActions->setQuest(alone);
    m_finishActions->setQuest(alone);
    watchReading();
}

void MainWindow::announceLog(qint64 host)
{
    const QList<LogEntry> &log = m_backend.overview().log;
    const auto found =
        std::ranges::find(log, host, [](const LogEntry &entry) { return hostOf(entry.id); });
    const LogEntry newest = found == log.end() ? LogEntry() : *found;
    const qint64 seen = m_lastLogEntries.value(host, -1);
    m_lastLogEntries[host] = std::max(newest.id, seen);
    if (seen < 0 || newest.id <= seen)
        return;
    const QString text =
        elide(m_backend.overview().quest(newest.quest).title, 60) + ": " + newest.text;
    // News must not push aside an error or an Undo.
    if (newest.kind == LogKind::Problem)
        m_banner->showError(text);
    else if (m_banner->isHidden())
        m_banner->showNews(text);
}

void MainWindow::keepHouse()
{
    m_backend.run(this, &Desk::keepHouse, [this](const Result<> &done) {
        if (m_pages->currentWidget() != m_unopened)
            m_banner->accept(done);
        m_housekeeping.start(std::chrono::minutes(done ? 1 : 30));
    });
}

void MainWindow::showQuest(qint64 quest)
{
    leaveSearch();
    m_quests->setCurrent(quest);
}

void MainWindow::goTo(qint64 quest)
{
    showQuest(quest);
    m_pane->showTab(QuestPane::Tab::Terminal);
}

qint64 MainWindow::currentProject() const
{
    const Overview &overview = m_backend.overview();
    for (const qint64 project :
         {m_sidebar->project(), overview.quest(m_quests->current()).project}) {
        if (project != 0)
            return project;
    }
    return overview.projects.value(0).id;
}

void MainWindow::newQuest()
{
    if (currentProject() == 0) {
        m_sidebar->addProject();
        return;
    }
    presentKept(this, "new", [this] {
        const Quest plain{.project = currentProject(),
                          .type = QuestType::Worktree,
                          .agent = Desk::agentIds().first()};
        auto *dialog = new QuestDialog(
            m_backend,
            {Desk::withDefaults(plain, m_backend.overview().projectSettings.value(plain.project))},
            0, this);
        dialog->setObjectName("new-quest");
        dialog->retype(std::exchange(m_unsaved, {}));
        connect(dialog, &QuestDialog::saved, this, [this, dialog](qint64 quest) {
            if (dialog->isVisible()) // Or else the user has closed it, and gone on with another.
                goTo(quest);
        });
        return dialog;
    });
}

void MainWindow::importSessions(const ImportChoice &choice)
{
    m_banner->showNews(tr("Importing…"), true);
    m_backend.run(
        this, [choice](const Desk &desk) { return desk.importChosen(choice); },
        [this](const Result<QList<Quest>> &quests) {
            if (!m_banner->accept(quests))
                return;
            m_banner->showNews(tr("Imported %n session(s). Right-click one to hand it off.",
                                  nullptr, int(quests->size())));
            if (!isTypingToTerminal() && !quests->isEmpty())
                showQuest(quests->first().id);
            m_housekeeping.start(0);
        });
}

void MainWindow::importHandoff()
{
    const Overview &overview = m_backend.overview();
    const Project project = hostOf(currentProject()) == 0 ? overview.project(currentProject())
                                                          : overview.projects.value(0);
    if (project.id == 0 || hostOf(project.id) != 0) {
        m_banner->showError(
            tr("Add a project first: an imported handoff becomes a backlog quest in it."));
        return;
    }
    auto *dialog = new QFileDialog(this, tr("Import a Handoff into %1").arg(project.name),
                                   QDir::homePath(), "*.md");
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this, id = project.id](const QString &path) {
        m_backend.run(
            this, [path, id](const Desk &desk) { return desk.importHandoff(path, id, false); },
            [this](const Result<Handoff> &handoff) {
                if (m_banner->accept(handoff)) {
                    showQuest(handoff->target);
                    m_pane->showTab(QuestPane::Tab::Handoffs);
                }
            });
    });
    present(dialog);
}

void MainWindow::addSample()
{
    m_backend.run(this, &Desk::addSample, [this](const Result<Quest> &quest) {
        if (!m_banner->accept(quest))
            return;
        showQuest(quest->id);
        m_pane->showTab(QuestPane::Tab::Handoffs);
        m_banner->showNews(tr("Right-click “%1” and choose Handoff Quest.").arg(quest->title),
                           true);
        m_housekeeping.start(0);
    });
}

} // namespace sq
