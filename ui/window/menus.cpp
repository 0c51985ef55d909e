// The main window's menus and commands.

#include "window/mainwindow.h"

#include "common/keptdialog.h"
#include "common/widgets.h"
#include "firstrun/importdialog.h"
#include "quest/projectdialog.h"
#include "questlog/questlist.h"
#include "questlog/sidebar.h"
#include "review/finishactions.h"
#include "search/switcher.h"
#include "settings/settingsdialog.h"
#include "window/folderactions.h"
#include "window/questactions.h"
#include "window/questpane.h"
#include "window/workbench.h"

#include <QMenuBar>
#include <QMessageBox>

namespace sq {
namespace {

QAction *makeSwitch(QObject *owner, const QString &name, const QString &text)
{
    auto *made = new QAction(icon("beside", Tone::Muted), text, owner);
    made->setObjectName(name);
    made->setCheckable(true);
    made->setIconVisibleInMenu(false);
    return made;
}

} // namespace

QuestPane *MainWindow::buildQuestPane()
{
    QAction *beside = makeSwitch(this, "changes-beside", tr("Changes Beside the Terminal"));
    beside->setIconText(tr("Changes Beside"));
    beside->setShortcut(QKeySequence("Ctrl+Shift+G"));
    connect(beside, &QAction::triggered, this, [this](bool isOn) {
        if (isOn)
            m_pane->showTab(QuestPane::Tab::Terminal);
    });
    const auto named = [this](const char *name) { return findChild<QAction *>(name); };
    return new QuestPane(
        m_backend, *m_banner,
        {named("run"), named("editor"), named("cycle"), named("handoff"), named("shell"), beside,
         makeSwitch(this, "side-by-side", tr("Old and New Side by Side")), m_finishActions->all()});
}

void MainWindow::addCommand(QMenu *menu, const QString &name, const QString &text, const char *keys,
                            const std::function<void()> &action)
{
    m_commands << makeAction(this, name, text, keys, {}, action);
    if (menu)
        menu->addAction(m_commands.last());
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
    addCommand(file, "settings", tr("Settings…"), "Ctrl+,", [this] { openSettings(); });
    addCommand(file, "quit", tr("Quit"), "Ctrl+Shift+Q", [this] { close(); });

    QMenu *project = menuBar()->addMenu(tr("&Project"));
    connect(project, &QMenu::aboutToShow, this, [this, project] {
        project->clear();
        m_sidebar->fillMenu(*project, currentProject());
    });
    addCommand(nullptr, "project-settings", tr("Project Settings…"), "", [this] {
        const qint64 ofQuest = m_backend.overview().quest(m_inFront).project;
        if (currentProject() != 0)
            ProjectDialog::present(m_backend, ofQuest != 0 ? ofQuest : currentProject(), this);
    });
    menuBar()->addMenu(tr("&Quest"))->addActions(m_actions->all());
    QMenu *work = menuBar()->addMenu(tr("&Work"));
    work->addActions(m_folderActions->all());
    work->addSeparator();
    work->addActions(m_finishActions->all());
    buildViewMenu();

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

void MainWindow::buildViewMenu()
{
    QMenu *view = menuBar()->addMenu(tr("&View"));
    addCommand(view, "next", tr("Next That Needs You"), "Ctrl+Shift+A",
               [this] { goToNextNeedy(); });
    addCommand(view, "switch", tr("Go To…"), "Ctrl+Shift+P", [this] { openSwitcher(); });
    addCommand(view, "find", tr("Search Quests"), "Ctrl+Shift+F", [this] {
        leaveSearch();
        m_quests->setFocus();
    });
    addCommand(view, "search", tr("Search Everything"), "Ctrl+Shift+J", [this] { openSearch(); });
    addCommand(view, "focus", tr("Switch Between List and Quest"), "F6", [this] { switchFocus(); });
    view->addSeparator();
    for (int tab = 0; const QString &name : m_pane->tabNames()) {
        addCommand(view, {}, name, qPrintable(QString("Ctrl+%1").arg(tab + 1)), [this, tab] {
            leaveSearch();
            m_pane->showTab(QuestPane::Tab(tab));
        });
        ++tab;
    }
    view->addSeparator();
    QAction *shellBeside = makeSwitch(this, "shell-beside", tr("Shell Beside the Agent"));
    connect(shellBeside, &QAction::toggled, m_pane->workbench(), &Workbench::setShellBeside);
    const QList switches{findChild<QAction *>("changes-beside"), shellBeside,
                         findChild<QAction *>("side-by-side")};
    view->addActions(switches);
    m_commands += switches;
}

void MainWindow::showQuestMenu(QPoint position)
{
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(m_actions->all());
    menu->addSeparator();
    for (const char *name : {"editor", "folder", "copy-path"})
        menu->addAction(findChild<QAction *>(name));
    menu->popup(position);
}

void MainWindow::openSettings()
{
    presentKept(this, "settings", [this] {
        auto *dialog = new SettingsDialog(m_backend, *m_index, this);
        connect(dialog, &SettingsDialog::saved, this, &MainWindow::applySettings);
        return dialog;
    });
}

void MainWindow::openSwitcher()
{
    QList<QAction *> commands =
        m_actions->all() + m_folderActions->all() + m_finishActions->all() + m_commands;
    commands.removeIf([](const QAction *action) {
        return action->isSeparator() || action->objectName() == "switch";
    });
    connect(present(new Switcher(m_backend.overview(), m_quests->current(), commands, this)),
            &Switcher::questChosen, this, &MainWindow::goTo);
}

} // namespace sq
