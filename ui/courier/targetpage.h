#pragma once

#include "common/backend.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QRadioButton;

namespace sq {

class QuestList;

/// The Courier's first page: the target and the options.
class TargetPage : public QWidget
{
    Q_OBJECT

public:
    TargetPage(Backend &backend, qint64 source);

    bool hasTarget() const;
    HandoffRequest request() const;
    bool wantsReview() const;

signals:
    void changed();
    void sendRequested();

private:
    QWidget *newQuestPane();
    QuestDraft draft() const;
    void loadDraft();
    void showDraft(const QuestDraft &draft);
    void describeDraft();

    Backend &m_backend;
    qint64 m_source;
    QuestDraft m_draft;
    Successor m_usual; ///< What the chosen project would give.
    QRadioButton *m_existing;
    QuestList *m_picker;
    QComboBox *m_project;
    QLineEdit *m_title;
    QComboBox *m_agent;
    QCheckBox *m_carry;
    QRadioButton *m_active;
    QRadioButton *m_backlog;
    QLabel *m_summary;
    QLineEdit *m_focus;
    QCheckBox *m_complete;
    QCheckBox *m_review;
};

} // namespace sq
