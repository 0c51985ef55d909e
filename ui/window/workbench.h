#pragma once

#include "common/backend.h"

#include <QWidget>

class QSplitter;

namespace sq {

class Banner;
class ShellPanel;
class TerminalTab;

/// The Terminal tab's page: the agent, the shell below or beside it, and room for the changes.
class Workbench : public QWidget
{
    Q_OBJECT

public:
    Workbench(Backend &backend, Banner &banner);

    void showQuest(const Quest &quest);
    TerminalTab *agent() const { return m_agent; }
    ShellPanel *shell() const { return m_shell; }
    /// Takes the widget in, to the right of the terminals.
    void standBeside(QWidget *widget);
    void setShellBeside(bool isBeside);

signals:
    void actionRequested(const QString &name);

protected:
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

private:
    void showLimit();
    void offerFallbacks(const QString &reason, const QList<Fallback> &fallbacks);
    void carryOn(const Fallback &fallback);

    Backend &m_backend;
    Banner &m_banner;
    Quest m_quest;
    TerminalTab *m_agent;
    ShellPanel *m_shell;
    QSplitter *m_terminals;
    QSplitter *m_columns;
    QList<int> m_columnWidths{550, 450};
    Banner *m_limit;
    std::pair<qint64, qint64> m_limitShown; ///< The quest, and since when it is at its limit.
};

} // namespace sq
