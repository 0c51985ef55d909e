#include "look/shapes.h"

#include <QPainter>
#include <QStyleOption>

namespace sq::shapes {
namespace {

void stroke(QPainter &painter, const QPolygonF &points, const QColor &ink, qreal width)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(ink, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(points);
    painter.restore();
}

bool has(const QStyleOption &option, QStyle::StateFlag flag)
{
    return option.state.testFlag(flag);
}

bool hasKeyboard(const QStyleOption &option)
{
    return has(option, QStyle::State_HasFocus) && has(option, QStyle::State_KeyboardFocusChange);
}

} // namespace

void box(QPainter &painter, const QRectF &rect, const QColor &fill, const QColor &edge,
         qreal radius)
{
    const qreal half = edge.alpha() > 0 ? 0.5 : 0;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge.alpha() > 0 ? QPen(edge) : Qt::NoPen);
    painter.setBrush(fill.alpha() > 0 ? QBrush(fill) : Qt::NoBrush);
    painter.drawRoundedRect(rect.adjusted(half, half, -half, -half), radius, radius);
    painter.restore();
}

void hairline(QPainter &painter, const QRect &rect, Qt::Edge edge)
{
    const bool isLevel = edge == Qt::TopEdge || edge == Qt::BottomEdge;
    painter.fillRect(edge == Qt::RightEdge ? rect.right() : rect.left(),
                     edge == Qt::BottomEdge ? rect.bottom() : rect.top(),
                     isLevel ? rect.width() : 1, isLevel ? 1 : rect.height(), colour(Tone::Line));
}

void chevron(QPainter &painter, QPointF middle, Qt::ArrowType direction, const QColor &ink)
{
    static constexpr qreal turns[] = {0, 180, 0, 90, 270};
    const QPolygonF down({{-3.5, -1.75}, {0, 1.75}, {3.5, -1.75}});
    stroke(painter, QTransform().rotate(turns[direction]).map(down).translated(middle), ink, 1.4);
}

void tick(QPainter &painter, QPointF middle, const QColor &ink)
{
    stroke(painter, QPolygonF({{-3.5, 0}, {-1, 2.75}, {3.75, -2.75}}).translated(middle), ink, 1.8);
}

void button(QPainter &painter, const QStyleOption &option, Emphasis emphasis)
{
    const bool isEnabled = has(option, QStyle::State_Enabled);
    const bool isPrimary = emphasis == Emphasis::Primary && isEnabled;
    const QColor fill = isPrimary                       ? colour(Tone::Accent)
                        : has(option, QStyle::State_On) ? faded(colour(Tone::Accent), 0.18)
                        : emphasis == Emphasis::Quiet
                            ? Qt::transparent
                            : faded(colour(Tone::Text), isEnabled ? 0.08 : 0.04);
    box(painter, option.rect, fill);
    const qreal shade = has(option, QStyle::State_Sunken)                   ? 0.14
                        : has(option, QStyle::State_MouseOver) && isEnabled ? 0.07
                                                                            : 0;
    const QColor ring =
        !hasKeyboard(option) ? Qt::transparent : colour(isPrimary ? Tone::Text : Tone::Accent);
    box(painter, option.rect, faded(colour(Tone::Text), shade), ring);
}

void field(QPainter &painter, const QStyleOption &option)
{
    const Tone edge = !has(option, QStyle::State_Enabled)   ? Tone::Line
                      : has(option, QStyle::State_HasFocus) ? Tone::Accent
                                                            : Tone::Edge;
    box(painter, option.rect, colour(Tone::Pane), colour(edge));
}

void indicator(QPainter &painter, const QStyleOption &option, bool isRound)
{
    const qreal side = std::min(option.rect.width(), option.rect.height());
    QRectF square(0, 0, side, side);
    square.moveCenter(QRectF(option.rect).center());
    const bool isEnabled = has(option, QStyle::State_Enabled);
    const qreal radius = isRound ? side / 2 : 4;
    if (!has(option, QStyle::State_On) && !has(option, QStyle::State_NoChange)) {
        box(painter, square, colour(Tone::Pane), colour(isEnabled ? Tone::Muted : Tone::Edge),
            radius);
        return;
    }
    box(painter, square, colour(isEnabled ? Tone::Accent : Tone::Disabled), Qt::transparent,
        radius);
    const QPointF middle = square.center();
    const QColor ink = colour(Tone::OnAccent);
    if (isRound)
        box(painter, QRectF(middle - QPointF(3, 3), QSizeF(6, 6)), ink, Qt::transparent, 3);
    else if (has(option, QStyle::State_On))
        tick(painter, middle, ink);
    else
        stroke(painter, QPolygonF{QPointF(-3.5, 0), QPointF(3.5, 0)}.translated(middle), ink, 1.8);
}

QColor rowTint(const QStyleOption &option)
{
    if (has(option, QStyle::State_Selected))
        return faded(colour(Tone::Accent), 0.14);
    return faded(colour(Tone::Text), has(option, QStyle::State_MouseOver) ? 0.05 : 0);
}

} // namespace sq::shapes
