#pragma once

#include "common/backend.h"

class QAction;

namespace sq {

class Banner;

/// Commit, push, update, merge and the pull request, for the selected quest.
class FinishActions : public QObject
{
    Q_OBJECT

public:
    FinishActions(Backend &backend, Banner &banner, QWidget *window);

    /// In the menu's order, with separators.
    QList<QAction *> all() const { return m_actions; }
    /// One with no id if none is selected, or several are.
    void setQuest(const Quest &quest);

signals:
    /// The name of one of the window's actions, for this quest.
    void actionRequested(qint64 quest, const QString &name);

private:
    using Work = std::function<Result<QString>(const Desk &)>;
    void run(qint64 quest, const QString &doing, const Work &work,
             const std::function<void(bool)> &then = {});
    QString named(qint64 quest, const QString &text) const;
    /// Says why, and offers the next step.
    void refuse(qint64 quest, const Error &error);
    void advance(qint64 quest, Move move, const QString &doing);
    void withStatus(const Quest &quest, const std::function<void(const WorkStatus &)> &use);
    void commit(const Quest &quest);
    void merge(const Quest &quest);
    void createPullRequest(qint64 quest);
    void askAgent(qint64 quest, Error::Kind about);

    Backend &m_backend;
    Banner &m_banner;
    QWidget *m_window;
    Quest m_quest;
    QSet<qint64> m_busy;
    QList<QAction *> m_actions;
};

} // namespace sq
