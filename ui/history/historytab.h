#pragma once

#include "conversation/readingtab.h"

#include <QTimer>

class QComboBox;
class QPushButton;
class QVBoxLayout;

namespace sq {

class Banner;
class EmptyPane;
class SessionRow;

/// The sessions of the quest or of its project, each with the check mark of its note.
class HistoryTab : public ReadingTab
{
    Q_OBJECT

public:
    HistoryTab(Backend &backend, Banner &banner);

protected:
    void reload(bool afresh) override;

private:
    void showSessions(const QList<SessionStatus> &sessions);
    void addRow();
    void handOff(const Session &session, bool offline);

    Banner &m_banner;
    QComboBox *m_scope;
    QVBoxLayout *m_list;
    QList<SessionRow *> m_rows;
    EmptyPane *m_empty;
    QPushButton *m_more;
    int m_limit = 0;
    QTimer m_again;
};

} // namespace sq
