#pragma once

#include "common/backend.h"

#include <QDialog>

class QComboBox;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace sq {

class AgentFields;
class Banner;

/// Project Settings: how its worktrees are readied and run, and what its new quests start as.
class ProjectDialog : public QDialog
{
    Q_OBJECT

public:
    static void present(Backend &backend, qint64 project, QWidget *parent);

private:
    ProjectDialog(Backend &backend, qint64 project, QWidget *parent);
    QLayout *worktreeColumn(const ProjectSettings &settings);
    QLayout *defaultsColumn(const ProjectSettings &settings);
    void save();

    Backend &m_backend;
    const Project m_project;
    Banner *m_banner;
    QPlainTextEdit *m_included;
    QPlainTextEdit *m_setUp;
    QSpinBox *m_minutes;
    QLineEdit *m_run;
    QComboBox *m_type;
    QLineEdit *m_base;
    QLineEdit *m_pattern;
    AgentFields *m_agentFields = nullptr;
};

} // namespace sq
