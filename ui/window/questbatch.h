#pragma once

#include "common/backend.h"

namespace sq {

class Banner;

/// Completes, moves, restores and deletes any number of quests. One that fails is named in the
/// banner, and does not stop the others.
class QuestBatch : public QObject
{
    Q_OBJECT

public:
    QuestBatch(Backend &backend, Banner &banner, QWidget *window);

    /// Those that are in the group already stay as they are. Asks before it starts several agents.
    void move(QList<Quest> quests, QuestState group);
    void restore(QList<Quest> quests);
    /// Asks first.
    void remove(const QList<Quest> &quests);

private:
    struct Outcome
    {
        QList<Quest> done; ///< As they were before.
        QStringList failures;
        bool wasStopped = false;
    };
    using Step = std::function<Result<>(const Desk &, const Quest &)>;
    using Then = std::function<void(const Outcome &)>;

    /// Without `then`, it only shows the failures.
    void run(const QList<Quest> &quests, const Step &step, const Then &then = {});
    void report(const Outcome &outcome, const QString &news = {});
    void complete(const QList<Quest> &quests);
    void offerToRemoveMerged(const QList<Quest> &completed);
    void activate(const QList<Quest> &quests);
    void askToRemove(const Outcome &planned, const QHash<qint64, Removal> &plans);

    Backend &m_backend;
    Banner &m_banner;
    QWidget *m_window;
};

} // namespace sq
