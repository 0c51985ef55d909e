#pragma once

#include "look/tokens.h"

class QPainter;
class QStyleOption;

/// The few shapes that every control is drawn from.
namespace sq::shapes {

/// Rounded. Either colour can be transparent.
void box(QPainter &painter, const QRectF &rect, const QColor &fill,
         const QColor &edge = Qt::transparent, qreal radius = space::radius);
void hairline(QPainter &painter, const QRect &rect, Qt::Edge edge);
void chevron(QPainter &painter, QPointF middle, Qt::ArrowType direction, const QColor &ink);
void tick(QPainter &painter, QPointF middle, const QColor &ink);

enum class Emphasis { Quiet, Usual, Primary };
void button(QPainter &painter, const QStyleOption &option, Emphasis emphasis);
void field(QPainter &painter, const QStyleOption &option);
/// A check box's or a radio button's.
void indicator(QPainter &painter, const QStyleOption &option, bool isRound);
/// Behind a row that is selected or under the pointer.
QColor rowTint(const QStyleOption &option);

} // namespace sq::shapes
