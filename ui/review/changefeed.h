#pragma once

#include "common/backend.h"

#include <QTimer>

namespace sq {

/// A quest's changes and how far its work has come, anew whenever its files or branches change.
/// Between changes it runs no git.
class ChangeFeed : public QObject
{
    Q_OBJECT

public:
    ChangeFeed(Backend &backend, QObject *parent);

    /// Loads at once if the quest is another, or has another folder, base or state, and otherwise
    /// goes on.
    void follow(const Quest &quest);
    void stop();

signals:
    /// With a `problem`, the list is empty.
    void listed(const sq::ChangeList &changes, const QString &problem);
    void judged(const sq::WorkStatus &status);

private:
    void list();
    void judge(const ChangeList &changes);
    void awaitChange(const ChangeList &changes);

    Backend &m_backend;
    Quest m_quest;
    PullState m_pull = PullState::Open;
    QTimer m_retry;
};

} // namespace sq
