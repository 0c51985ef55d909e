#pragma once

#include "common/backend.h"

class QAction;

namespace sq {

class Banner;
class QuestBatch;

/// What can be done to the selected quests, for the menus and buttons.
class QuestActions : public QObject
{
    Q_OBJECT

public:
    QuestActions(Backend &backend, Banner &banner, QWidget *window);

    /// In the menu's order, with separators.
    QList<QAction *> all() const { return m_actions; }
    QAction *named(const QString &name) const;
    /// With several, only what can be done to all at once is offered.
    void setQuests(const QList<Quest> &quests);
    /// Opens the Courier.
    void handOff(qint64 quest, const SessionLine &until = {});
    /// What dropping quests on a group means.
    void move(const QList<qint64> &quests, QuestState group);

signals:
    /// For the quest that is selected.
    void terminalRequested();
    /// Why that cannot be started, or an empty string.
    void obstacleChanged(const QString &reason);
    void questRequested(qint64 quest);

private:
    using Work = std::function<Result<Quest>(const Desk &, qint64)>;

    void enable();
    void checkFolder();
    void run(qint64 quest, const Work &work, const std::function<void()> &then = {});
    void explain();
    void cycle();
    void start(const Work &work);
    void edit();

    Backend &m_backend;
    Banner &m_banner;
    QWidget *m_window;
    QuestBatch *m_batch;
    QList<Quest> m_quests;
    Quest m_quest; ///< Empty unless it is the only one.
    QString m_obstacle;
    QList<QAction *> m_actions;
};

} // namespace sq
