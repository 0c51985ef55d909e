#pragma once

#include "common/backend.h"

class QAction;

namespace sq {

class Banner;

/// What can be done to the selected quest, for the menus and buttons.
class QuestActions : public QObject
{
    Q_OBJECT

public:
    QuestActions(Backend &backend, Banner &banner, QWidget *window);

    /// In the menu's order, with separators.
    QList<QAction *> all() const { return m_actions; }
    QAction *named(const QString &name) const;
    void setQuest(const Quest &quest);
    /// What dropping a quest on a group means.
    void move(qint64 quest, QuestState group);

signals:
    void terminalRequested();
    void questRequested(qint64 quest);

private:
    using Work = std::function<Result<Quest>(const Desk &, qint64)>;

    void add(const QString &name, const QString &text, const char *keys, const QString &sign,
             const std::function<void()> &action);
    void run(qint64 quest, const Work &work, const std::function<void()> &then = {});
    void handOff();
    void explain();
    void start();
    void edit();
    void complete(const Quest &quest);
    void remove();

    Backend &m_backend;
    Banner &m_banner;
    QWidget *m_window;
    Quest m_quest;
    QList<QAction *> m_actions;
};

} // namespace sq
