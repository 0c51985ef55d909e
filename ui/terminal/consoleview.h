#pragma once

#include "common/backend.h"

#include <QWidget>

class QLineEdit;
class QPlainTextEdit;
class QStackedLayout;

namespace sq {

class TerminalView;

/// One of a quest's consoles, live or as its scrollback. It is attached only while it can be seen,
/// so no key reaches a console that is not shown.
class ConsoleView : public QWidget
{
    Q_OBJECT

public:
    explicit ConsoleView(Backend &backend);

    /// Does nothing if it shows that already.
    Result<> attach(qint64 quest, Console console);
    void detach();
    TerminalView *view() const { return m_view; }

signals:
    /// Its program has ended, or tmux has let go of it.
    void ended(qint64 quest);

protected:
    void hideEvent(QHideEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void showPage(QWidget *page);
    void showScrollback();
    void findEarlier();

    Backend &m_backend;
    QStackedLayout *m_pages;
    TerminalView *m_view;
    QLineEdit *m_search;
    QPlainTextEdit *m_scrollback;
    QWidget *m_scrollbackPage;
    qint64 m_quest = 0;
    Console m_console = Console::Agent;
};

/// Raises the page, and passes it the keyboard if `owner` has that. Qt would give the keyboard to
/// whichever widget comes next, which may be another terminal.
void turnTo(QStackedLayout &pages, QWidget *page, QWidget *owner);

} // namespace sq
