#pragma once

#include "common/backend.h"
#include "search/resultmodel.h"

#include <QWidget>

class QPushButton;

namespace sq {

class Banner;
class IndexKeeper;

/// The row of buttons for what can be done with a hit.
class HitActions : public QWidget
{
    Q_OBJECT

public:
    HitActions(Backend &backend, IndexKeeper &index, Banner &banner);

    void showHit(const ResultRow &hit);
    /// Why some of them are not possible, if that is so.
    QString remark() const;
    /// Up to that line, or with none the whole session.
    void handOff(const QString &where);

signals:
    void questRequested(qint64 quest);
    /// The quest runs, and has been asked for.
    void terminalRequested();
    void handOffRequested(qint64 quest, const sq::SessionLine &until);
    /// It has been edited, deleted or made a quest of.
    void hitChanged();

private:
    using Then = std::function<void(const Session &)>;

    Quest quest() const;
    bool isEarlierSession() const;
    void refresh();
    void withSession(const Then &then);
    void onceListed(const Session &session, const Then &then);
    void resume();
    void goToQuest();
    void editEntry();
    void deleteEntry();

    Backend &m_backend;
    Banner &m_banner;
    ResultRow m_hit;
    bool m_isAdopting = false;
    QPushButton *m_handOff;
    QPushButton *m_resume;
    QPushButton *m_quest;
    QPushButton *m_forget;
    QAction *m_forgetProject = nullptr;
    QPushButton *m_edit;
    QPushButton *m_delete;
};

} // namespace sq
