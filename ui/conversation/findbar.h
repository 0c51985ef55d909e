#pragma once

#include "common/backend.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QLineEdit;

namespace sq {

class MessageList;

/// Finds the rows of a whole conversation that hold a text, and steps through them.
class FindBar : public QWidget
{
    Q_OBJECT

public:
    FindBar(Backend &backend, MessageList &messages);

    /// Without moving the reader, it looks for what is typed in these rows too.
    void setRows(const ConversationRows &rows);
    void clear();
    void activate();
    /// To the next match, or with -1 the one before.
    void step(int direction);

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    void find(bool moves);
    void showMatch(qsizetype index);

    Backend &m_backend;
    MessageList &m_messages;
    QLineEdit *m_field;
    QLabel *m_count;
    QTimer m_pause;
    ConversationRows m_rows;
    QList<qsizetype> m_found;
    std::unique_ptr<QObject> m_job;
};

} // namespace sq
