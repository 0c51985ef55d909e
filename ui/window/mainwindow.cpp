#include "window/mainwindow.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"
#include "firstrun/importdialog.h"
#include "firstrun/welcome.h"
#include "quest/questdialog.h"
#include "questlog/questlist.h"
#include "questlog/sidebar.h"
#include "search/indexkeeper.h"
#include "search/searchpage.h"
#include "search/switcher.h"
#include "settings/settingsdialog.h"
#include "terminal/terminalview.h"
#include "window/questactions.h"
#include "window/questpane.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStackedWidget>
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
    : m_backend(backend), m_banner(new Banner),
      m_actions(new QuestActions(backend, *m_banner, this)), m_pages(new QStackedWidget),
      m_unopened(new EmptyPane), m_splitter(new QSplitter),
      m_sidebar(new Sidebar(backend, *m_banner)), m_quests(new QuestList(backend)),
      m_pane(new QuestPane(backend, *m_banner,
                           {m_actions->named("cycle"), m_actions->named("handoff")})),
      m_index(new IndexKeeper(backend, this))
{
    setWindowTitle("Sidequest");
    setWindowIcon(icon("sidequest"));
    applyTheme();
    buildPanes();
    buildMenus();
    restoreLayout();
    connectIndex();

    connect(&backend, &Backend::changed, this, &MainWindow::onChanged);
    connect(&backend, &Backend::failed, this, &MainWindow::showFailure);
    connect(m_sidebar, &Sidebar::scopeChanged, m_quests, &QuestList::setScope);
    connect(m_quests, &QuestList::currentChanged, this, &MainWindow::showCurrentQuest);
    connect(m_quests, &QuestList::activated, this,
            [this] { m_pane->showTab(QuestPane::Tab::Terminal); });
    connect(m_quests, &QuestList::menuRequested, this, [this](QPoint position) {
        auto *menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addActions(m_actions->all());
        menu->popup(position);
    });
    connect(m_quests, &QuestList::badgeClicked, this, [this] { trigger("why"); });
    connect(m_quests->model(), &QuestModel::moveRequested, m_actions, &QuestActions::move);
    connect(m_actions, &QuestActions::terminalRequested, this,
            [this] { m_pane->showTab(QuestPane::Tab::Terminal); });
    connect(m_actions, &QuestActions::questRequested, this, &MainWindow::showQuest);
    connect(m_pane, &QuestPane::questRequested, this, &MainWindow::showQuest);
    connect(m_pane, &QuestPane::actionRequested, this, &MainWindow::trigger);
    connect(m_pane, &QuestPane::handOffRequested, m_actions, &QuestActions::handOff);
    m_housekeeping.setSingleShot(true);
    m_housekeeping.callOnTimeout(this, &MainWindow::keepHouse);
    m_housekeeping.start(100);
}

void MainWindow::buildPanes()
{
    QPushButton *create = button(tr("New Quest"), this, [this] { newQuest(); });
    create->setIcon(icon("add"));
    QPushButton *addProject =
        button(tr("Add Project…"), m_sidebar, [this] { m_sidebar->addProject(); });
    for (const QWidgetList &widgets : {QWidgetList{searchButton(), m_sidebar, addProject},
                                       QWidgetList{m_quests, searchOffer(), create}}) {
        auto *column = new QVBoxLayout;
        for (QWidget *widget : widgets)
            column->addWidget(widget);
        m_splitter->addWidget(widgetOf(column));
    }
    m_pane->setMinimumWidth(500); // Or it would change with what the tabs hold.
    m_splitter->addWidget(m_pane);
    m_splitter->setHandleWidth(10);
    m_splitter->setStretchFactor(2, 1);
    m_splitter->setCollapsible(2, false);
    m_splitter->setSizes({170, 340, 750});

    auto *welcome = new Welcome(m_backend);
    connect(welcome, &Welcome::actionRequested, this, &MainWindow::trigger);
    connect(welcome, &Welcome::importRequested, this, &MainWindow::importSessions);
    for (QWidget *page : QWidgetList{m_unopened, welcome, m_splitter})
        m_pages->addWidget(page);
    auto *layout = new QVBoxLayout;
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_banner);
    setCentralWidget(widgetOf(layout));
    layout->setContentsMargins(10, 8, 10, 10);
}

void MainWindow::addCommand(QMenu *menu, const QString &name, const QString &text, const char *keys,
                            const std::function<void()> &action)
{
    m_commands << menu->addAction(text, QKeySequence(keys), this, action);
    m_commands.last()->setObjectName(name);
}

void MainWindow::trigger(const QString &name)
{
    findChild<QAction *>(name)->trigger();
}

void MainWindow::buildMenus()
{
    QMenu *file = menuBar()->addMenu(tr("&File"));
    addCommand(file, "new", tr("New Quest…"), "Ctrl+Shift+N", [this] { newQuest(); });
    addCommand(file, "add-project", tr("Add Project…"), "Ctrl+Shift+O",
               [this] { m_sidebar->addProject(); });
    file->addSeparator();
    addCommand(file, "import", tr("Import Sessions…"), "Ctrl+Shift+I", [this] {
        connect(present(new ImportDialog(m_backend, this)), &ImportDialog::importRequested, this,
                &MainWindow::importSessions);
    });
    addCommand(file, "import-handoff", tr("Import Handoff…"), "", [this] { importHandoff(); });
    addCommand(file, "sample", tr("Add the Sample Session"), "", [this] { addSample(); });
    file->addSeparator();
    addCommand(file, "settings", tr("Settings…"), "Ctrl+,", [this] {
        connect(present(new SettingsDialog(m_backend, *m_index, this)), &SettingsDialog::saved,
                this, &MainWindow::applyTheme);
    });
    addCommand(file, "quit", tr("Quit"), "Ctrl+Shift+Q", [this] { close(); });

    QMenu *project = menuBar()->addMenu(tr("&Project"));
    connect(project, &QMenu::aboutToShow, this, [this, project] {
        project->clear();
        m_sidebar->fillMenu(*project);
    });
    menuBar()->addMenu(tr("&Quest"))->addActions(m_actions->all());

    QMenu *view = menuBar()->addMenu(tr("&View"));
    addCommand(view, "switch", tr("Go To…"), "Ctrl+Shift+P", [this] { openSwitcher(); });
    addCommand(view, "find", tr("Search Quests"), "Ctrl+Shift+F", [this] {
        leaveSearch();
        m_quests->setFocus();
    });
    addCommand(view, "search", tr("Search Everything"), "Ctrl+Shift+J", [this] { openSearch(); });
    addCommand(view, "focus", tr("Switch Between List and Quest"), "F6", [this] {
        if (isSearching())
            return m_search->switchFocus();
        (m_pane->isAncestorOf(QApplication::focusWidget()) ? m_quests->view()
                                                           : m_pane->tabs()->currentWidget())
            ->setFocus();
    });
    view->addSeparator();
    for (int tab = 0; tab < m_pane->tabs()->count(); ++tab)
        addCommand(view, {}, m_pane->tabs()->tabText(tab),
                   qPrintable(QString("Ctrl+%1").arg(tab + 1)), [this, tab] {
                       leaveSearch();
                       m_pane->showTab(QuestPane::Tab(tab));
                   });

    addCommand(menuBar()->addMenu(tr("&Help")), "about", tr("About Sidequest"), "", [this] {
        const QString text =
            "Sidequest " SIDEQUEST_VERSION "\n\n"
            + tr("A quest log for people who run coding agents. MIT licence.") + "\n\n"
            + tr("Everything is stored in %1.").arg(m_backend.installation().home.root());
        present(new QMessageBox(QMessageBox::NoIcon, tr("About Sidequest"), text,
                                QMessageBox::Close, this))
            ->setTextFormat(Qt::PlainText);
    });
}

void MainWindow::applyTheme()
{
    m_theme.choose(m_backend.desk().setting("window.theme").value_or("system"));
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
    m_pane->tabs()->setCurrentIndex(saved.value("tab").toInt());
    m_quests->setCurrent(saved.value("quest").toLongLong());
    if (saved.contains("terminal-points"))
        findChild<TerminalView *>()->setFontSize(saved.value("terminal-points").toReal());
}

void MainWindow::closeEvent(QCloseEvent *)
{
    QSettings saved(layoutFile(m_backend), QSettings::IniFormat);
    saved.setValue("geometry", saveGeometry());
    saved.setValue("panes", m_splitter->saveState());
    saved.setValue("tab", m_pane->tabs()->currentIndex());
    saved.setValue("quest", m_quests->current());
    saved.setValue("workspace", m_quests->model()->filter().workspace);
    saved.setValue("project", m_quests->model()->filter().project);
    QStringList collapsed;
    for (const int group : m_quests->model()->collapsedGroups())
        collapsed << QString::number(group);
    saved.setValue("collapsed", collapsed);
    saved.setValue("terminal-points", findChild<TerminalView *>()->fontSize());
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
    announceLog();
}

void MainWindow::showQuestLog()
{
    const Page page = m_backend.overview().projects.isEmpty() ? Empty : Panes;
    if (m_pages->currentIndex() != page) {
        m_pages->setCurrentIndex(page);
        m_quests->view()->setFocus();
    }
}

void MainWindow::showCurrentQuest()
{
    const QList<Quest> quests = m_quests->selected();
    // No key may act on a quest that is out of sight.
    m_actions->setQuests(isSearching() ? QList<Quest>() : quests);
    if (quests.size() > 1)
        m_pane->showSeveral(quests.size());
    else
        m_pane->showQuest(quests.value(0));
}

void MainWindow::announceLog()
{
    const LogEntry newest = m_backend.overview().log.value(0);
    const qint64 seen = std::exchange(m_lastLogEntry, std::max(newest.id, m_lastLogEntry));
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
    if (!m_quests->model()->indexOf(quest).isValid())
        m_sidebar->showAll();
    m_quests->setCurrent(quest);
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
    auto *dialog = present(new QuestDialog(m_backend,
                                           {{.project = currentProject(),
                                             .type = QuestType::Worktree,
                                             .agent = Desk::agentIds().first()}},
                                           0, this));
    connect(dialog, &QuestDialog::saved, this, [this](qint64 quest) {
        showQuest(quest);
        m_pane->showTab(QuestPane::Tab::Terminal);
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
            showQuest(quests->value(0).id);
            m_housekeeping.start(0);
        });
}

void MainWindow::importHandoff()
{
    const Project project = m_backend.overview().project(currentProject());
    if (project.id == 0) {
        m_banner->showError(
            tr("Add a project first: an imported handoff becomes a backlog quest in it."));
        return;
    }
    auto *dialog = new QFileDialog(this, tr("Import a Handoff into %1").arg(project.name),
                                   QDir::homePath(), "*.md");
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this, id = project.id](const QString &path) {
        m_backend.run(
            this, [path, id](const Desk &desk) { return desk.importHandoff(path, id); },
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

void MainWindow::openSwitcher()
{
    QList<QAction *> commands = m_actions->all() + m_commands;
    commands.removeIf([](const QAction *action) {
        return action->isSeparator() || action->objectName() == "switch";
    });
    connect(present(new Switcher(m_backend.overview(), commands, this)), &Switcher::questChosen,
            this, &MainWindow::showQuest);
}

} // namespace sq
