#pragma once

#include "settings/settingspage.h"

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QTreeWidget;

namespace sq {

/// Settings › Agents: a table of them, and a form for the chosen one.
class AgentsPage : public QObject
{
    Q_OBJECT

public:
    explicit AgentsPage(SettingsPage &page);

private:
    void addForm();
    void load(const QString &chosen);
    void list(const QList<AgentStatus> &agents, const QString &chosen);
    void describe(const AgentStatus &agent);
    void edit(const AgentStatus &agent);
    void change(const std::function<Result<AgentStatus>(const Desk &)> &work);
    void save();

    SettingsPage &m_page;
    QList<AgentStatus> m_agents;
    bool m_hasVersions = false;
    QTreeWidget *m_table;
    QLabel *m_status;
    QLineEdit *m_name;
    QLineEdit *m_command;
    QLineEdit *m_arguments;
    QPlainTextEdit *m_environment;
    QLabel *m_hint;
    QPushButton *m_remove = nullptr;
};

} // namespace sq
