#pragma once

#include "common/questtab.h"

class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QStackedLayout;

namespace sq {

class ConversationView;
class EmptyPane;
class TerminalView;

/// The quest's live terminal, or its scrollback. While it is stopped: its latest conversation, or
/// how to start it.
class TerminalTab : public QuestTab
{
    Q_OBJECT

public:
    explicit TerminalTab(Backend &backend);
    TerminalView *view() const { return m_view; }

protected:
    void reload(bool afresh) override;
    void hideEvent(QHideEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void showPage(QWidget *page);
    void showUnstarted();
    void addConversation();
    void showConversation(bool afresh);
    void showScrollback();
    void findEarlier();
    void onDetached();

    QStackedLayout *m_pages;
    EmptyPane *m_stopped;
    TerminalView *m_view;
    QLineEdit *m_search;
    QPlainTextEdit *m_scrollback;
    QWidget *m_scrollbackPage;
    ConversationView *m_conversation =
        nullptr; ///< Made when it is first needed, like the next two.
    QPushButton *m_resume = nullptr;
    qint64 m_shownSession = 0;
    qint64 m_attached = 0;
};

} // namespace sq
