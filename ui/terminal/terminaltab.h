#pragma once

#include "common/questtab.h"

class QPlainTextEdit;
class QPushButton;
class QStackedLayout;

namespace sq {

class ConsoleView;
class ConversationView;
class EmptyPane;
class LineLabel;
class TerminalView;

/// The quest's agent, live. Before that, its set-up; and while it is stopped, its latest
/// conversation, or how to start it.
class TerminalTab : public QuestTab
{
    Q_OBJECT

public:
    explicit TerminalTab(Backend &backend);
    TerminalView *view() const;
    /// Why it cannot be started, or an empty string.
    void setObstacle(const QString &reason);

protected:
    void reload(bool afresh) override;

private:
    void showPage(QWidget *page);
    void showLive(Console console);
    void showUnstarted();
    QWidget *setUpBar();
    void showFailedSetUp(const SetUp &setUp);
    void addConversation();
    void showConversation(bool afresh);
    void onEnded(qint64 id);

    QStackedLayout *m_pages;
    EmptyPane *m_stopped;
    ConsoleView *m_console;
    QPlainTextEdit *m_output; ///< Of a set-up that has failed.
    QWidget *m_bar = nullptr; ///< Over a set-up.
    LineLabel *m_progress = nullptr;
    QPushButton *m_retry = nullptr;
    QPushButton *m_stop = nullptr;
    ConversationView *m_conversation =
        nullptr; ///< Made when it is first needed, like the next two.
    QPushButton *m_resume = nullptr;
    qint64 m_shownSession = 0;
    QString m_obstacle;
};

} // namespace sq
