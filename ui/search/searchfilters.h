#pragma once

#include "common/backend.h"

#include <QWidget>

class QComboBox;
class QDateEdit;
class QPushButton;

namespace sq {

/// The row that narrows a search by kind, project, agent, speaker and date.
class SearchFilters : public QWidget
{
    Q_OBJECT

public:
    explicit SearchFilters(Backend &backend);

    /// Without words or a limit.
    RecallQuery query() const;
    bool wantsConversations() const;
    /// Nothing if only conversations are wanted.
    std::optional<DocumentKinds> documentKinds() const;
    bool isNarrowed() const;
    void clear();

signals:
    void changed();

private:
    QComboBox *addBox(const QString &name, const QStringList &choices);
    void listProjects();
    void onChanged();

    Backend &m_backend;
    QList<QComboBox *> m_boxes;
    QComboBox *m_kind;
    QComboBox *m_project;
    QComboBox *m_agent;
    QComboBox *m_speaker;
    QComboBox *m_period;
    QDateEdit *m_first;
    QDateEdit *m_last;
    QWidget *m_days;
    QPushButton *m_clear;
    QList<std::pair<QString, qint64>> m_projects; ///< What the box was filled from.
};

QString speakerLabel(Speaker speaker);

} // namespace sq
