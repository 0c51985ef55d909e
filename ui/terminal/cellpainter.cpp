#include "terminal/cellpainter.h"

#include <QFontMetricsF>
#include <QPainterPath>

namespace sq {
namespace {

QColor resolve(int colour, const QColor &otherwise)
{
    static constexpr QRgb palette[] = {0x2b3034, 0xe5695b, 0x7fbf6e, 0xe2b455, 0x62a0e8, 0xc08ae0,
                                       0x56b8b0, 0xcfd2cf, 0x7b8386, 0xf58d80, 0x9fd68f, 0xf2cd7c,
                                       0x8abbf4, 0xd6a9f0, 0x7fd6ce, 0xffffff};
    if (colour == Cell::defaultColour)
        return otherwise;
    return {colour >= 0 ? QRgb(colour) : palette[Cell::paletteColour(0) - colour]};
}

/// Ink and paper.
std::pair<QColor, QColor> coloursOf(const Cell &cell)
{
    QColor ink = resolve(cell.foreground, CellPainter::foreground());
    QColor paper = resolve(cell.background, CellPainter::background());
    if (cell.inverse)
        std::swap(ink, paper);
    if (cell.dim)
        ink.setAlphaF(0.55F);
    return {ink, paper};
}

auto styleOf(const Cell &cell)
{
    return std::tie(cell.foreground, cell.background, cell.bold, cell.dim, cell.italic,
                    cell.underline, cell.strike, cell.inverse);
}

bool isPlain(const Cell &cell)
{
    return cell.width == 1
           && (cell.text.isEmpty() || (cell.text.size() == 1 && cell.text[0].unicode() < 0x7f));
}

/// Fonts leave gaps between these, so they are drawn as shapes.
bool paintBlock(QPainter &painter, const QRect &rect, QChar character, const QColor &ink)
{
    // By their quarters: 1 is top left, 2 top right, 4 bottom left, 8 bottom right.
    const qsizetype quarters = QStringView(u" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█").indexOf(character);
    const int left = rect.width() / 2;
    const int top = rect.height() / 2;
    for (int quarter = 0; quarters > 0 && quarter < 4; ++quarter) {
        const bool right = quarter % 2 == 1;
        const bool bottom = quarter >= 2;
        if (quarters & (1 << quarter))
            painter.fillRect(rect.x() + (right ? left : 0), rect.y() + (bottom ? top : 0),
                             right ? rect.width() - left : left, bottom ? rect.height() - top : top,
                             ink);
    }
    return quarters > 0;
}

bool paintLine(QPainter &painter, const QRect &rect, QChar character, const QColor &ink)
{
    // By their arms: 1 is left, 2 right, 4 up, 8 down. The rounded corners come after the others.
    const qsizetype index = QStringView(u" ╴╶─╵┘└┴╷┐┌┬│┤├┼     ╯╰  ╮╭").indexOf(character);
    if (index <= 0)
        return false;
    const QPointF middle = QPointF(rect.center()) + QPointF(0.5, 0.5);
    const QPointF ends[] = {{qreal(rect.left()), middle.y()},
                            {rect.right() + 1.0, middle.y()},
                            {middle.x(), qreal(rect.top())},
                            {middle.x(), rect.bottom() + 1.0}};
    const bool rounded = index > 15;
    QPainterPath path;
    for (int arm = 0; arm < 4; ++arm) {
        if (!(index & (1 << arm)))
            continue;
        if (rounded && arm >= 2) {
            path.quadTo(middle, ends[arm]);
            continue;
        }
        path.moveTo(ends[arm]);
        if (!rounded)
            path.lineTo(middle);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(path, QPen(ink, 1, Qt::SolidLine, Qt::FlatCap));
    painter.setRenderHint(QPainter::Antialiasing, false);
    return true;
}

/// Signs of the agents' that the usual fonts lack.
bool paintSign(QPainter &painter, const QRect &rect, QChar character, const QColor &ink)
{
    if (character == u'⎿' || character == u'⎯')
        return paintLine(painter, rect, character == u'⎿' ? u'└' : u'─', ink);
    const QPointF middle = QRectF(rect).center();
    const qreal half = rect.width() * 0.38;
    const QRectF square(middle - QPointF(half, half), QSizeF(2 * half, 2 * half));
    QPainterPath path;
    switch (character.unicode()) {
    case u'⏵':
        path.addPolygon(
            QPolygonF({square.topLeft(), {square.right(), middle.y()}, square.bottomLeft()}));
        break;
    case u'⏸':
        path.addRect(square.adjusted(0, 0, -1.3 * half, 0));
        path.addRect(square.adjusted(1.3 * half, 0, 0, 0));
        break;
    case u'⏹':
        path.addRect(square);
        break;
    case u'⏺':
        path.addEllipse(square);
        break;
    case u'⬝':
        path.addRect(QRectF(middle - QPointF(1, 1), QSizeF(2, 2)));
        break;
    case u'⧉': // Where they overlap, the fill leaves a hole.
        path.addRect(square.adjusted(0, 0, -half / 2, -half / 2));
        path.addRect(square.adjusted(half / 2, half / 2, 0, 0));
        break;
    default:
        return false;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(path, ink);
    painter.setRenderHint(QPainter::Antialiasing, false);
    return true;
}

} // namespace

CellPainter::CellPainter(const QFont &font) : m_font(font)
{
    const QFontMetricsF metrics(font);
    const qreal advance = metrics.horizontalAdvance('M');
    m_cell = {std::max(qRound(advance), 1), qCeil(metrics.height()) + 1};
    m_ascent = qRound(metrics.ascent()) + 1;
    // A run of plain letters then keeps to the grid.
    m_font.setLetterSpacing(QFont::AbsoluteSpacing, m_cell.width() - advance);
    m_font.setKerning(false);
}

// Dark in both themes: agents choose their colours for a dark terminal unless told otherwise.
QColor CellPainter::background()
{
    return {0x0d0f11};
}

QColor CellPainter::foreground()
{
    return {0xdfe2de};
}

void CellPainter::paintText(QPainter &painter, const QRect &rect, const QString &text,
                            const Cell &style, const QColor &ink) const
{
    if (text.size() == 1
        && (paintBlock(painter, rect, text[0], ink) || paintLine(painter, rect, text[0], ink)
            || paintSign(painter, rect, text[0], ink)))
        return;
    QFont font = m_font;
    font.setBold(style.bold);
    font.setItalic(style.italic);
    font.setUnderline(style.underline);
    font.setStrikeOut(style.strike);
    qreal indent = 0;
    if (!isPlain(style)) {
        if (style.width == 2 && (text[0].isSurrogate() || text[0].isSymbol()))
            font.setFamilies({"Noto Color Emoji", m_font.family()});
        // A glyph from a fallback font is centred, and shrunk if it is much too wide.
        const qreal width = QFontMetricsF(font).horizontalAdvance(text);
        const qreal room = rect.width() * 1.2;
        if (width > room)
            font.setPointSizeF(font.pointSizeF() * room / width);
        indent = (rect.width() - std::min(width, room)) / 2;
    }
    painter.setFont(font);
    painter.setPen(ink);
    painter.drawText(QPointF(rect.x() + indent, rect.y() + m_ascent), text);
}

void CellPainter::paintRow(QPainter &painter, QPoint origin, const QList<Cell> &cells) const
{
    const auto rectOf = [&](qsizetype column, qsizetype count) {
        return QRect(origin.x() + (int(column) * m_cell.width()), origin.y(),
                     int(count) * m_cell.width(), m_cell.height());
    };
    for (qsizetype column = 0; column < cells.size(); ++column) {
        if (const Cell &cell = cells[column];
            cell.inverse || cell.background != Cell::defaultColour)
            painter.fillRect(rectOf(column, cell.width), coloursOf(cell).second);
    }
    for (qsizetype column = 0, end = 0; column < cells.size(); column = end) {
        const Cell &first = cells[column];
        QString text = first.text;
        for (end = column + 1; !first.text.isEmpty() && isPlain(first) && end < cells.size()
                               && isPlain(cells[end]) && styleOf(cells[end]) == styleOf(first);
             ++end)
            text += cells[end].text.isEmpty() ? " " : cells[end].text;
        if (!text.isEmpty())
            paintText(painter, rectOf(column, std::max<qsizetype>(end - column, first.width)),
                      first.underline ? text : text.trimmed(), first, coloursOf(first).first);
    }
}

} // namespace sq
