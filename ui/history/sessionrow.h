#pragma once

#include <QAbstractButton>
#include <QVariantAnimation>

#include "desk/desk.h"

class QToolButton;

namespace sq {

/// The check mark of a session's note: absent, pulsing, solid or faded.
class NoteMark : public QWidget
{
    Q_OBJECT

public:
    NoteMark();
    void setState(NoteState state);
    qreal opacity() const { return m_opacity; }

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QVariantAnimation m_pulse;
    qreal m_opacity = 0;
};

/// One session in History. A click opens its conversation.
class SessionRow : public QAbstractButton
{
    Q_OBJECT

public:
    SessionRow();
    void showStatus(const SessionStatus &status, const QDateTime &now);
    const Session &session() const { return m_session; }

signals:
    void noteRequested();

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    Session m_session;
    QString m_details;
    NoteMark *m_mark;
    QToolButton *m_handOff;
};

} // namespace sq
