#pragma once

#include "common/questtab.h"

class QStackedLayout;

namespace sq {

class ConversationView;

/// A tab that can show a session's conversation in place of its own page, with a way back.
class ReadingTab : public QuestTab
{
    Q_OBJECT

public:
    explicit ReadingTab(Backend &backend);

protected:
    /// Where the tab's own widgets go.
    QWidget *page() const { return m_page; }
    /// `quest` is the session's, which need not be the one that is shown.
    void read(qint64 quest, qint64 session, const QString &where = {});
    /// Call it with each reload. It goes back to the page if the quest is another.
    void followQuest(bool afresh);
    void keyPressEvent(QKeyEvent *event) override;

private:
    void goBack();

    QStackedLayout *m_pages;
    QWidget *m_page;
    ConversationView *m_view = nullptr; ///< Made when it is first needed.
    QPointer<QWidget> m_opener;
    qint64 m_openedIn = 0;
    qint64 m_sessionsQuest = 0;
};

} // namespace sq
