#pragma once

#include "common/backend.h"

#include <QWidget>

class QTabBar;
class QToolButton;

namespace sq {

class Banner;
class ConsoleView;
class TerminalView;

/// The quest's shell, and its run command. It is there for each quest that has either, until the
/// user hides it.
class ShellPanel : public QWidget
{
    Q_OBJECT

public:
    ShellPanel(Backend &backend, Banner &banner);

    /// For the quest whose Terminal tab is in front, or 0.
    void showQuest(qint64 quest);
    /// Starts the shell if need be, and gives it the keyboard.
    void openShell();
    /// Shows a console that has just been started.
    void reveal(qint64 quest, Console console);
    /// What runs in it goes on.
    void putAway();
    bool showsShell() const { return !isHidden() && m_console == Console::Shell; }
    TerminalView *view() const;

signals:
    /// It is about to go while it has the keyboard.
    void keyboardReleased();
    void turnRequested();

private:
    void look();
    void showConsoles(const QMap<Console, bool> &consoles);
    void withdraw();

    Backend &m_backend;
    Banner &m_banner;
    ConsoleView *m_view;
    QTabBar *m_tabs;
    QToolButton *m_stop;
    qint64 m_quest = 0;
    Console m_console = Console::Shell;
    QSet<qint64> m_putAway;
    bool m_takesKeyboard = false;
};

} // namespace sq
