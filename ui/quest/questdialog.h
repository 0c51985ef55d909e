#pragma once

#include "common/backend.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;
class QSpinBox;
class QTabWidget;

namespace sq {

class AgentFields;
class Banner;
class IssuePicker;

/// Create Quest, Edit Quest and New Quest for Handoff. It stays open, as typed, on an error.
class QuestDialog : public QDialog
{
    Q_OBJECT

public:
    /// A draft with an id is edited. With a `source`, the draft is only checked, for the Courier.
    QuestDialog(Backend &backend, QuestDraft draft, qint64 source, QWidget *parent);
    QuestDraft draft() const;
    /// Takes its title and prompt, as if the user had typed them.
    void retype(const QuestDraft &draft);

signals:
    void saved(qint64 quest);
    void configured(const sq::QuestDraft &draft);

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void addPlaceFields(QFormLayout *form);
    void addAgentFields(QFormLayout *form);
    void listProjects();
    QWidget *contextTabs();
    QLayout *buttons();
    /// Those that belong to a machine.
    void loadChoices(qint64 host);
    void loadSource();
    void onProjectChosen();
    void updateFields();
    void attach(const QStringList &files);
    void submit(QuestState state);

    Backend &m_backend;
    const QuestDraft m_initial;
    const qint64 m_source;
    std::optional<qint64> m_host;
    GitState m_sourceGit;
    Banner *m_banner;
    QLineEdit *m_title;
    QPlainTextEdit *m_prompt;
    QComboBox *m_project;
    QComboBox *m_type;
    QComboBox *m_base;
    QLineEdit *m_branch;
    QSpinBox *m_pullRequest;
    QCheckBox *m_carry;
    QLabel *m_uncommitted;
    AgentFields *m_agentFields = nullptr;
    QComboBox *m_supervisor;
    QSpinBox *m_budget;
    QTabWidget *m_tabs;
    IssuePicker *m_issues;
    QListWidget *m_contextProjects;
    QListWidget *m_attachments;
    QListWidget *m_journals;
    QLabel *m_readiness;
    bool m_hasChosenType = false;
};

} // namespace sq
