#include "terminal/consoleview.h"

#include "common/widgets.h"
#include "terminal/terminalview.h"

#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QStackedLayout>

namespace sq {

void turnTo(QStackedLayout &pages, QWidget *page, QWidget *owner)
{
    if (pages.currentWidget() == page && owner->focusProxy() == page)
        return;
    const bool hadFocus = owner->isAncestorOf(owner->window()->focusWidget());
    pages.setCurrentWidget(page);
    owner->setFocusProxy(page);
    if (hadFocus)
        page->setFocus();
}

ConsoleView::ConsoleView(Backend &backend)
    : m_backend(backend), m_pages(new QStackedLayout(this)), m_view(new TerminalView),
      m_search(searchField(tr("Search the scrollback"))), m_scrollback(new QPlainTextEdit)
{
    m_scrollback->setReadOnly(true);
    m_scrollback->setAccessibleName(tr("Scrollback"));
    m_scrollback->installEventFilter(this);
    flatten(m_scrollback);
    m_search->installEventFilter(this);
    auto *layout = new QVBoxLayout;
    layout->addLayout(
        row({m_search, button(tr("Back to Live"), this, [this] { showPage(m_view); })}));
    layout->addWidget(m_scrollback);
    m_scrollbackPage = widgetOf(layout);
    m_scrollbackPage->setFocusProxy(m_scrollback);
    layout->setContentsMargins(space::gap, space::gap, space::gap, 0);
    m_pages->addWidget(m_view);
    m_pages->addWidget(m_scrollbackPage);
    showPage(m_view);

    connect(m_view, &TerminalView::historyRequested, this, &ConsoleView::showScrollback);
    connect(m_view, &TerminalView::finished, this, [this] { emit ended(m_quest); });
    connect(m_search, &QLineEdit::returnPressed, this, &ConsoleView::findEarlier);
    connect(m_search, &QLineEdit::textEdited, this, [this] {
        m_scrollback->moveCursor(QTextCursor::End);
        findEarlier();
    });
}

void ConsoleView::showPage(QWidget *page)
{
    turnTo(*m_pages, page, this);
}

Result<> ConsoleView::attach(qint64 quest, Console console)
{
    if (m_view->isAttached() && m_quest == quest && m_console == console)
        return {};
    detach();
    m_quest = quest;
    m_console = console;
    return m_view->run(TRY(m_backend.desk().attachCommand(quest, console)));
}

void ConsoleView::detach()
{
    m_view->detach();
    m_quest = 0;
    showPage(m_view);
}

void ConsoleView::hideEvent(QHideEvent *)
{
    m_view->detach();
}

void ConsoleView::showScrollback()
{
    m_backend.load(
        this,
        [id = m_quest, console = m_console](const Desk &desk) {
            return desk.scrollback(id, console);
        },
        [this, id = m_quest](const Result<QString> &history) {
            if (id != m_quest || !isVisible() || m_pages->currentWidget() != m_view)
                return;
            m_scrollback->setFont(m_view->cellFont());
            m_scrollback->setPlainText(history ? history->trimmed() : history.error().message);
            showPage(m_scrollbackPage);
            m_scrollback->setFocus();
            m_scrollback->moveCursor(QTextCursor::End);
        });
}

void ConsoleView::findEarlier()
{
    if (!m_scrollback->find(m_search->text(), QTextDocument::FindBackward)) {
        m_scrollback->moveCursor(QTextCursor::End);
        m_scrollback->find(m_search->text(), QTextDocument::FindBackward);
    }
}

bool ConsoleView::eventFilter(QObject *watched, QEvent *event)
{
    const auto *key =
        event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent *>(event) : nullptr;
    if (!key)
        return false;
    const bool types = watched == m_scrollback && !key->text().isEmpty()
                       && key->text().front().isPrint()
                       && !(key->modifiers() & Qt::ControlModifier);
    if (key->matches(QKeySequence::Find))
        m_search->setFocus();
    else if (types || key->key() == Qt::Key_Escape)
        showPage(m_view);
    else
        return false;
    if (types)
        QCoreApplication::sendEvent(m_view, event);
    return true;
}

} // namespace sq
