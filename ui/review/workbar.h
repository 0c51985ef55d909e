#pragma once

#include "desk/views.h"

#include <QWidget>

class QPushButton;

namespace sq {

class LineLabel;

/// How far a quest's work has come, a button for the next step, and a menu of all of them.
class WorkBar : public QWidget
{
    Q_OBJECT

public:
    /// Their names are those of FinishActions.
    explicit WorkBar(const QList<QAction *> &steps);

    void showChanges(const ChangeList &changes);
    void showStatus(const Quest &quest, const WorkStatus &status, const PullRequest &pull);

signals:
    void actionRequested(const QString &name);

private:
    LineLabel *m_counts;
    LineLabel *m_status;
    QPushButton *m_next;
    QString m_step;
};

} // namespace sq
