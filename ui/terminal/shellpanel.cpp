#include "terminal/shellpanel.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "terminal/consoleview.h"
#include "terminal/terminalview.h"

#include <QTabBar>
#include <QToolButton>

namespace sq {

ShellPanel::ShellPanel(Backend &backend, Banner &banner)
    : m_backend(backend), m_banner(banner), m_view(new ConsoleView(backend)), m_tabs(new QTabBar),
      m_stop(iconButton("stop", tr("End It"), this, [this] {
          m_backend.run(
              this,
              [id = m_quest, console = m_console](const Desk &desk) {
                  return desk.closeConsole(id, console);
              },
              [this](const Result<> &closed) { m_banner.accept(closed); });
      }))
{
    m_view->view()->setAccessibleName(tr("Shell"));
    m_tabs->addTab(tr("Shell"));
    m_tabs->addTab(tr("Run"));
    m_tabs->setDrawBase(false);
    m_tabs->setUsesScrollButtons(false);
    QHBoxLayout *bar = row(
        {m_tabs, nullptr, m_stop,
         iconButton("below", tr("Shell Beside or Below"), this, [this] { emit turnRequested(); }),
         iconButton("close", tr("Hide it; what runs in it goes on"), this, [this] { putAway(); })});
    bar->setSpacing(0);
    bar->setContentsMargins(space::tight, 0, space::tight, 0);
    QVBoxLayout *layout = column({surface(Tone::Pane, bar, Qt::BottomEdge), m_view});
    layout->setStretch(1, 1);
    setLayout(layout);
    for (QWidget *control : layout->itemAt(0)->widget()->findChildren<QWidget *>())
        control->setFocusPolicy(Qt::NoFocus);
    setFocusProxy(m_view);
    hide();

    connect(m_tabs, &QTabBar::tabBarClicked, this, [this](int tab) {
        if (tab >= 0)
            tab == 0 ? openShell() : reveal(m_quest, Console::Run);
    });
    // The pause keeps a client that fails at once from spinning.
    connect(m_view, &ConsoleView::ended, this,
            [this] { QTimer::singleShot(150, this, &ShellPanel::look); });
}

TerminalView *ShellPanel::view() const
{
    return m_view->view();
}

void ShellPanel::withdraw()
{
    if (isAncestorOf(window()->focusWidget()))
        emit keyboardReleased();
    m_view->detach();
    hide();
}

void ShellPanel::showQuest(qint64 quest)
{
    if (quest != m_quest) {
        m_quest = quest;
        m_takesKeyboard = false;
        withdraw();
    } else if (isHidden() || view()->isAttached()) {
        return;
    }
    look();
}

void ShellPanel::look()
{
    if (m_quest == 0 || m_putAway.contains(m_quest))
        return;
    m_backend.load(
        this, [id = m_quest](const Desk &desk) { return desk.consolesOf(id); },
        [this, id = m_quest](const Result<QMap<Console, bool>> &consoles) {
            if (id == m_quest && !m_putAway.contains(id))
                showConsoles(consoles.value_or(QMap<Console, bool>()));
        });
}

void ShellPanel::showConsoles(const QMap<Console, bool> &consoles)
{
    if (consoles.isEmpty())
        return withdraw();
    if (!consoles.contains(m_console))
        m_console = consoles.firstKey();
    m_tabs->setTabVisible(1, consoles.contains(Console::Run));
    m_tabs->setCurrentIndex(m_console == Console::Shell ? 0 : 1);
    m_stop->setVisible(m_console == Console::Run);
    show();
    if (!isVisible())
        return;
    if (!m_banner.accept(m_view->attach(m_quest, m_console)))
        return withdraw();
    if (std::exchange(m_takesKeyboard, false))
        setFocus();
}

void ShellPanel::openShell()
{
    // What is typed meanwhile is meant for the shell, and must not reach the agent.
    if (QWidget *focused = window()->focusWidget(); focused && !isAncestorOf(focused))
        focused->clearFocus();
    m_backend.run(
        this, [id = m_quest](const Desk &desk) { return desk.openShell(id); },
        [this, id = m_quest](const Result<> &opened) {
            if (m_banner.accept(opened))
                reveal(id, Console::Shell);
        });
}

void ShellPanel::reveal(qint64 quest, Console console)
{
    m_putAway.remove(quest);
    if (quest != m_quest)
        return;
    m_console = console;
    m_takesKeyboard = console == Console::Shell;
    look();
}

void ShellPanel::putAway()
{
    m_putAway << m_quest;
    withdraw();
}

} // namespace sq
