#include "history/sessionrow.h"

#include "common/theme.h"
#include "common/widgets.h"
#include "look/shapes.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolButton>

namespace sq {

NoteMark::NoteMark()
{
    setFixedSize(24, 24);
    m_pulse.setKeyValues({{0.0, 0.9}, {0.5, 0.2}, {1.0, 0.9}});
    m_pulse.setDuration(1200);
    m_pulse.setLoopCount(-1);
    connect(&m_pulse, &QVariantAnimation::valueChanged, this, [this](const QVariant &value) {
        m_opacity = value.toReal();
        update();
    });
}

void NoteMark::setState(NoteState state)
{
    setVisible(state != NoteState::None);
    if (state == NoteState::Running) {
        m_pulse.start();
        return;
    }
    m_pulse.stop();
    m_opacity = state == NoteState::Current ? 1 : state == NoteState::Outdated ? 0.35 : 0;
    update();
}

void NoteMark::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setOpacity(m_opacity);
    icon("check", Tone::Accent).paint(&painter, rect().adjusted(2, 2, -2, -2));
}

SessionRow::SessionRow() : m_mark(new NoteMark), m_handOff(new QToolButton)
{
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFixedHeight((2 * fontMetrics().height()) + 22);
    m_handOff->setIcon(sq::icon("check", Tone::Muted));
    m_handOff->setText(tr("Hand off"));
    m_handOff->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_handOff->setToolTip(tr("Hand off — write the note the next session starts from"));
    m_handOff->setAccessibleName(m_handOff->toolTip());
    connect(m_handOff, &QToolButton::clicked, this, &SessionRow::noteRequested);
    setLayout(row({nullptr, m_mark, m_handOff}));
    layout()->setContentsMargins(0, 0, 10, 0);
}

void SessionRow::showStatus(const SessionStatus &status, const QDateTime &now)
{
    m_session = status.session;
    setText(tr("Session %1").arg(m_session.number)
            + (m_session.title.isEmpty() ? "" : ": " + m_session.title));
    QStringList details{Desk::agent(m_session.agent).name,
                        m_session.closed ? tr("ended %1").arg(dateText(m_session.lastWork))
                                         : tr("running")};
    if (m_session.turns > 0)
        details << tr("%n turn(s)", nullptr, int(m_session.turns));
    if (status.state == NoteState::None)
        details << tr("no note yet");
    m_details = details.join(" · ");

    const QString when =
        status.note ? tr("Handed off %1").arg(agoText(status.note->created, now)) : QString();
    m_mark->setToolTip(status.state == NoteState::Running ? tr("Handing off…")
                       : status.state == NoteState::Outdated
                           ? tr("%1, but you talked after — hand it off again").arg(when)
                           : when);
    m_mark->setAccessibleName(m_mark->toolTip());
    m_mark->setState(status.state);
    m_handOff->setVisible(status.state == NoteState::None || status.state == NoteState::Outdated);
    update();
}

void SessionRow::keyPressEvent(QKeyEvent *event)
{
    event->key() == Qt::Key_Return ? click() : QAbstractButton::keyPressEvent(event);
}

void SessionRow::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    shapes::box(painter, rect(), faded(colour(Tone::Text), underMouse() ? 0.08 : 0.04),
                hasFocus() ? colour(Tone::Accent) : Qt::transparent);
    const QRect line(12, 9, width() - m_handOff->sizeHint().width() - 64, fontMetrics().height());
    painter.setPen(colour(Tone::Text));
    painter.drawText(line, Qt::AlignVCenter,
                     fontMetrics().elidedText(text(), Qt::ElideRight, line.width()));
    painter.setPen(colour(Tone::Muted));
    painter.drawText(line.translated(0, line.height() + 4), Qt::AlignVCenter,
                     fontMetrics().elidedText(m_details, Qt::ElideRight, line.width()));
}

} // namespace sq
