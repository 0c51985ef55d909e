#pragma once

#include "common/questtab.h"

class QLineEdit;
class QPlainTextEdit;
class QStackedLayout;

namespace sq {

class EmptyPane;
class TerminalView;

/// The quest's live terminal, its scrollback, or how to start it.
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
    void showStopped();
    void showScrollback();
    void findEarlier();
    void onDetached();

    QStackedLayout *m_pages;
    EmptyPane *m_stopped;
    TerminalView *m_view;
    QLineEdit *m_search;
    QPlainTextEdit *m_scrollback;
    QWidget *m_scrollbackPage;
    qint64 m_attached = 0;
};

} // namespace sq
