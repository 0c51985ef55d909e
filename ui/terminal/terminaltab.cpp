#include "terminal/terminaltab.h"

#include "common/theme.h"
#include "common/widgets.h"
#include "conversation/conversationview.h"
#include "terminal/terminalview.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QStackedLayout>

namespace sq {

TerminalTab::TerminalTab(Backend &backend)
    : QuestTab(backend), m_pages(new QStackedLayout(this)), m_stopped(new EmptyPane),
      m_view(new TerminalView), m_search(searchField(tr("Search the scrollback"))),
      m_scrollback(new QPlainTextEdit)
{
    m_scrollback->setReadOnly(true);
    m_scrollback->setAccessibleName(tr("Scrollback"));
    m_scrollback->installEventFilter(this);
    m_search->installEventFilter(this);
    auto *layout = new QVBoxLayout;
    layout->addLayout(
        row({m_search, button(tr("Back to Live"), this, [this] { showPage(m_view); })}));
    layout->addWidget(m_scrollback);
    m_scrollbackPage = widgetOf(layout);
    m_scrollbackPage->setFocusProxy(m_scrollback);
    layout->setContentsMargins(8, 8, 8, 8);
    for (QWidget *page : QWidgetList{m_stopped, m_view, m_scrollbackPage})
        m_pages->addWidget(page);

    connect(m_view, &TerminalView::historyRequested, this, &TerminalTab::showScrollback);
    connect(m_view, &TerminalView::finished, this, &TerminalTab::onDetached);
    connect(m_search, &QLineEdit::returnPressed, this, &TerminalTab::findEarlier);
    connect(m_search, &QLineEdit::textEdited, this, [this] {
        m_scrollback->moveCursor(QTextCursor::End);
        findEarlier();
    });
}

void TerminalTab::showPage(QWidget *page)
{
    const bool hadFocus = isAncestorOf(QApplication::focusWidget());
    m_pages->setCurrentWidget(page);
    setFocusProxy(page);
    if (m_conversation && page != m_conversation)
        m_conversation->clear();
    if (hadFocus)
        page->setFocus();
}

void TerminalTab::reload(bool afresh)
{
    if (quest().activity == Activity::Stopped) {
        m_view->detach();
        quest().session != 0 ? showConversation(afresh) : showUnstarted();
    } else if (!m_view->isAttached() || m_attached != quest().id) {
        m_attached = quest().id;
        showPage(m_view);
        const Result<Command> client = backend().desk().attachCommand(m_attached);
        const Result<> started = client ? m_view->run(*client) : withoutValue(client);
        if (!started) {
            m_stopped->describe(tr("The terminal cannot be shown"), started.error().message);
            showPage(m_stopped);
        }
    }
}

void TerminalTab::hideEvent(QHideEvent *)
{
    m_view->detach();
}

void TerminalTab::showUnstarted()
{
    const auto action = [this](const QString &name) {
        return [this, name] { emit actionRequested(name); };
    };
    if (quest().state == QuestState::Completed)
        m_stopped->describe(tr("This quest is completed"),
                            tr("Its history, handoffs and changes are kept."), tr("Restore"),
                            action("restore"));
    else
        m_stopped->describe(
            tr("This quest has not started"),
            tr("%1 gets the prompt, and any handoff that is waiting, when you start it.")
                .arg(Desk::agent(quest().agent).name),
            tr("Start"), action("start"));
    showPage(m_stopped);
}

void TerminalTab::addConversation()
{
    m_conversation = new ConversationView(backend());
    m_conversation->setContentsMargins(8, 8, 8, 8);
    m_resume = button({}, this, [this] {
        emit actionRequested(quest().state == QuestState::Completed ? "restore" : "start");
    });
    m_conversation->addToBar(m_resume);
    m_pages->addWidget(m_conversation);
    connect(m_conversation, &ConversationView::handOffRequested, this, [this](const QString &line) {
        emit handOffRequested(quest().id, {m_conversation->session(), line});
    });
}

void TerminalTab::showConversation(bool afresh)
{
    if (!m_conversation)
        addConversation();
    const bool isCompleted = quest().state == QuestState::Completed;
    m_resume->setText(isCompleted ? tr("Restore") : tr("Resume"));
    const bool wasShown = m_pages->currentWidget() == m_conversation;
    if (std::exchange(m_shownSession, quest().session) != quest().session || !wasShown)
        m_conversation->showConversation({.quest = quest().id});
    else if (afresh)
        m_conversation->refresh();
    if (!wasShown)
        showPage(m_conversation);
}

void TerminalTab::onDetached()
{
    backend().run(
        this, [id = m_attached](const Desk &desk) { return desk.reconcile(id); },
        [this](const Result<Quest> &live) {
            // The pause keeps a client that fails at once from spinning.
            if (live && live->activity != Activity::Stopped)
                QTimer::singleShot(500, this, [this] { showQuest(quest()); });
        });
}

void TerminalTab::showScrollback()
{
    backend().load(
        this, [id = m_attached](const Desk &desk) { return desk.scrollback(id); },
        [this](const Result<QString> &history) {
            if (m_pages->currentWidget() != m_view)
                return;
            m_scrollback->setFont(
                scaled(fixedFont(), m_view->fontSize() / fixedFont().pointSizeF()));
            m_scrollback->setPlainText(history ? history->trimmed() : history.error().message);
            showPage(m_scrollbackPage);
            m_scrollback->setFocus();
            m_scrollback->moveCursor(QTextCursor::End);
        });
}

void TerminalTab::findEarlier()
{
    if (!m_scrollback->find(m_search->text(), QTextDocument::FindBackward)) {
        m_scrollback->moveCursor(QTextCursor::End);
        m_scrollback->find(m_search->text(), QTextDocument::FindBackward);
    }
}

bool TerminalTab::eventFilter(QObject *watched, QEvent *event)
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
