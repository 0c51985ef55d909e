#pragma once

#include "common/backend.h"

#include <QWidget>

namespace sq {

/// A tab about the selected quest. It loads only while it can be seen.
class QuestTab : public QWidget
{
    Q_OBJECT

public:
    explicit QuestTab(Backend &backend) : m_backend(backend) {}

    /// Called with every change to the database.
    void showQuest(const Quest &quest)
    {
        m_isNewQuest = m_isNewQuest || quest.id != m_quest.id;
        m_quest = quest;
        if (isVisible() && quest.id != 0)
            reload(std::exchange(m_isNewQuest, false));
    }

signals:
    /// The name of one of the window's actions.
    void actionRequested(const QString &name);
    void questRequested(qint64 quest);
    void handOffRequested(qint64 quest, const sq::SessionLine &until);

protected:
    /// `afresh` if it shows another quest than before, or has been hidden.
    virtual void reload(bool afresh) = 0;

    void showEvent(QShowEvent *) override
    {
        m_isNewQuest = true;
        showQuest(m_quest);
    }

    Backend &backend() const { return m_backend; }
    const Quest &quest() const { return m_quest; }

private:
    Backend &m_backend;
    Quest m_quest;
    bool m_isNewQuest = true;
};

} // namespace sq
