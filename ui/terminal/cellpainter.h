#pragma once

#include "terminal/emulator.h"

#include <QFont>
#include <QPainter>

namespace sq {

/// Draws rows of cells on a grid.
class CellPainter
{
public:
    explicit CellPainter(const QFont &font);

    QSize cellSize() const { return m_cell; }
    QFont font() const { return m_font; }
    static QColor background();
    static QColor foreground();

    /// `origin` is the top left corner of the row's first cell.
    void paintRow(QPainter &painter, QPoint origin, const QList<Cell> &cells) const;

private:
    void paintText(QPainter &painter, const QRect &rect, const QString &text, const Cell &style,
                   const QColor &ink) const;

    QFont m_font;
    QSize m_cell;
    int m_ascent = 0;
};

} // namespace sq
