#pragma once

#include "common/backend.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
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
    qint64 host() const;
    bool isAbroad() const { return host() != hostOf(m_source); }
    bool wantsClone() const;
    void listPlaces();
    QuestDraft draft() const;
    void loadDraft();
    void takeSuccessor(const Successor &successor);
    void showDraft(const QuestDraft &draft);
    void describeDraft();
    QString describeCarrying(const Quest &quest) const;

    Backend &m_backend;
    qint64 m_source;
    QuestDraft m_draft;
    Successor m_usual;                 ///< What the chosen project would give.
    std::optional<qint64> m_draftHost; ///< Where both of those are for, once they are loaded.
    QRadioButton *m_existing;
    QuestList *m_picker;
    QFormLayout *m_form = nullptr;
    QComboBox *m_machine;
    QComboBox *m_project;
    QLineEdit *m_clone;
    QLineEdit *m_title;
    QComboBox *m_agent;
    QCheckBox *m_carry;
    QRadioButton *m_active;
    QRadioButton *m_backlog;
    QLabel *m_summary;
    QPushButton *m_configure = nullptr;
    QLineEdit *m_focus;
    QCheckBox *m_complete;
    QCheckBox *m_review;
};

} // namespace sq
