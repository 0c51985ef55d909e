#include "conversation/readingtab.h"

#include "common/widgets.h"
#include "conversation/conversationview.h"

#include <QApplication>
#include <QKeyEvent>
#include <QStackedLayout>

namespace sq {

ReadingTab::ReadingTab(Backend &backend)
    : QuestTab(backend), m_pages(new QStackedLayout(this)), m_page(new QWidget)
{
    m_pages->addWidget(m_page);
}

void ReadingTab::read(qint64 quest, qint64 session, const QString &where)
{
    if (!m_view) {
        m_view = new ConversationView(backend());
        m_view->setContentsMargins(space::margin, space::inset, space::margin, 0);
        m_view->addToBar(button(tr("Back"), this, [this] { goBack(); }));
        m_pages->addWidget(m_view);
        connect(m_view, &ConversationView::handOffRequested, this, [this](const QString &line) {
            emit handOffRequested(m_sessionsQuest, {m_view->session(), line});
        });
    }
    m_opener = m_page->focusWidget();
    m_openedIn = this->quest().id;
    m_sessionsQuest = quest;
    m_pages->setCurrentWidget(m_view);
    setFocusProxy(m_view);
    m_view->showConversation({.session = session}, where);
    m_view->setFocus();
}

void ReadingTab::followQuest(bool afresh)
{
    if (m_openedIn != 0 && m_openedIn != quest().id)
        goBack();
    else if (m_openedIn != 0 && afresh)
        m_view->refresh();
}

void ReadingTab::goBack()
{
    const bool hadFocus = isAncestorOf(QApplication::focusWidget());
    m_openedIn = 0;
    setFocusProxy(nullptr);
    m_pages->setCurrentWidget(m_page);
    m_view->clear();
    if (hadFocus && m_opener)
        m_opener->setFocus();
}

void ReadingTab::keyPressEvent(QKeyEvent *event)
{
    event->key() == Qt::Key_Escape &&m_openedIn != 0 ? goBack() : event->ignore();
}

} // namespace sq
