// How a DiffView is drawn.

#include "review/diffview.h"

#include "common/theme.h"
#include "common/widgets.h"
#include "look/shapes.h"

#include <QPainter>
#include <QScrollBar>
#include <QTextLayout>

namespace sq {
namespace {

Tone toneOf(ShownLine::Kind kind)
{
    return kind == ShownLine::Kind::Same    ? Tone::Muted
           : kind == ShownLine::Kind::Added ? Tone::Success
                                            : Tone::Danger;
}

/// One for one. A character that turns the text round could make code read as other than it is.
QString legible(QString text)
{
    for (QChar &character : text) {
        const char16_t code = character.unicode();
        if (code < 0x20 && code != '\t')
            character = QChar(0x2400 + code);
        else if ((code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069))
            character = QChar::ReplacementCharacter;
    }
    return text;
}

} // namespace

void DiffView::layOut(QTextLayout &layout, int index) const
{
    const QFontMetrics metrics(m_fixed);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setTextDirection(Qt::LeftToRight);
    option.setTabStopDistance(4 * metrics.horizontalAdvance('0'));
    layout.setText(legible(m_diff.lines.at(index).text));
    layout.setFont(m_fixed);
    layout.setTextOption(option);
    layout.setCacheEnabled(true);
    const int width = wrapWidth(layout.text().size());
    layout.beginLayout();
    for (QTextLine laid = layout.createLine(); laid.isValid(); laid = layout.createLine()) {
        laid.setLineWidth(width);
        laid.setPosition(
            {0, (laid.lineNumber() * lineHeight()) + 2 + metrics.ascent() - laid.ascent()});
    }
    layout.endLayout();
}

void DiffView::paintText(QPainter &painter, const QRect &rect, int index) const
{
    const ShownLine &line = m_diff.lines[index];
    const QString &text = line.text;
    QList<QTextLayout::FormatRange> formats;
    for (const Highlight &span : m_colours.value(index)) {
        QTextCharFormat format;
        if (span.colour.isValid() && span.column < text.size()) {
            format.setForeground(span.colour);
            formats.append({span.column, span.length, format});
        }
    }
    for (qsizetype at = 0;
         !m_marked.isEmpty() && (at = text.indexOf(m_marked, at, Qt::CaseInsensitive)) >= 0;
         at += m_marked.size()) {
        QTextCharFormat format;
        format.setBackground(colour(Tone::Accent));
        format.setForeground(colour(Tone::OnAccent));
        formats.append({int(at), int(m_marked.size()), format});
    }

    QTextLayout layout;
    layout.setFormats(formats);
    layOut(layout, index);
    const QPointF origin(rect.left() - horizontalScrollBar()->value(), rect.top());
    painter.setClipRect(rect);
    for (int number = 0; number < layout.lineCount(); ++number) {
        const QTextLine laid = layout.lineAt(number);
        for (const ShownLine::Span &word : line.words) {
            const int from = std::max(word.start, laid.textStart());
            const int to = std::min(word.start + word.length, laid.textStart() + laid.textLength());
            if (from >= to)
                continue;
            const QRectF place(laid.cursorToX(from), (number * lineHeight()) + 1,
                               laid.cursorToX(to) - laid.cursorToX(from), lineHeight() - 2);
            shapes::box(painter, place.translated(origin), faded(colour(toneOf(line.kind)), 0.22),
                        Qt::transparent, 3);
        }
    }
    painter.setPen(colour(Tone::Text));
    layout.draw(&painter, origin);
    painter.setClipping(false);
}

void DiffView::paintSide(QPainter &painter, const Placed &placed, bool isRight) const
{
    const QRect rect = sideOf(placed.rect, isRight);
    const int index = isRight ? m_rows[placed.row].right : m_rows[placed.row].left;
    if (index < 0 || index >= m_diff.lines.size())
        return painter.fillRect(rect, faded(colour(Tone::Text), 0.03));
    const ShownLine &line = m_diff.lines[index];
    if (line.kind != ShownLine::Kind::Same)
        painter.fillRect(rect, faded(colour(toneOf(line.kind)), isDark() ? 0.13 : 0.1));
    const auto [first, last] = std::minmax(m_anchor, m_cursor);
    if (placed.row >= first && placed.row <= last
        && (isRight == m_isOnRight || !m_arrangement.isSideBySide)) {
        painter.fillRect(rect, faded(colour(Tone::Text), 0.07));
        painter.fillRect(QRect(rect.topLeft(), QSize(2, rect.height())),
                         colour(hasFocus() ? Tone::Accent : Tone::Muted));
    }

    const QRect gutter(rect.topLeft(), QSize(gutterWidth() - space::tight, lineHeight()));
    const int sign = 2 * QFontMetrics(m_fixed).horizontalAdvance('0');
    const int number =
        (isRight && line.newNumber != 0) || line.oldNumber == 0 ? line.newNumber : line.oldNumber;
    painter.setFont(m_fixed);
    painter.setPen(colour(Tone::Muted));
    painter.drawText(gutter.adjusted(0, 0, -sign, 0), Qt::AlignRight | Qt::AlignVCenter,
                     QString::number(number));
    const QRect signPlace = gutter.adjusted(gutter.width() - sign, 0, 0, 0);
    painter.setPen(colour(toneOf(line.kind)));
    if (placed.row == m_hovered && (isRight == m_hoversRight || !m_arrangement.isSideBySide))
        icon("comment", Tone::Accent)
            .paint(&painter, QRect(signPlace.center() - QPoint(6, 6), QSize(14, 14)));
    else if (line.kind != ShownLine::Kind::Same)
        painter.drawText(signPlace, Qt::AlignCenter,
                         line.kind == ShownLine::Kind::Added ? "+" : "−");
    paintText(painter, rect.adjusted(gutterWidth(), 0, 0, 0), index);
}

void DiffView::paintComment(QPainter &painter, const Placed &placed) const
{
    const DiffRow &row = m_rows[placed.row];
    const ReviewComment &comment = m_comments[row.left];
    const QRect card = cardIn(placed.rect);
    const bool isCurrent = placed.row == m_cursor && hasFocus();
    shapes::box(painter, card, colour(Tone::Raised),
                isCurrent ? colour(Tone::Accent) : Qt::transparent);
    painter.fillRect(QRect(card.topLeft(), QSize(3, card.height())), colour(Tone::Accent));
    const QRect inner = card.adjusted(space::inset, space::gap, -space::inset, -space::gap);
    const int foot = fontMetrics().height();
    painter.setFont(font());
    painter.setPen(colour(Tone::Text));
    painter.drawText(inner.adjusted(0, 0, 0, -foot), Qt::TextWordWrap, comment.text.left(4000));
    painter.setFont(scaled(font(), 0.9));
    drawElided(painter, inner.adjusted(0, inner.height() - foot, 0, 0),
               row.right >= 0 ? tr("Your comment, not sent yet")
                              : tr("Not sent yet. Line %1 has changed from: %2")
                                    .arg(QString::number(comment.line), comment.code.trimmed()),
               Tone::Muted);
}

void DiffView::paintEvent(QPaintEvent *)
{
    QPainter painter(viewport());
    for (const Placed &placed : rowsInSight()) {
        const DiffRow &row = m_rows[placed.row];
        if (row.kind == DiffRow::Kind::Code) {
            paintSide(painter, placed, true);
            if (!m_arrangement.isSideBySide)
                continue;
            paintSide(painter, placed, false);
            shapes::hairline(painter, sideOf(placed.rect, true), Qt::LeftEdge);
        } else if (row.kind == DiffRow::Kind::Fold) {
            const bool isLit = placed.row == m_hovered || placed.row == m_cursor;
            painter.fillRect(placed.rect.adjusted(0, 2, 0, -2),
                             faded(colour(Tone::Text), isLit ? 0.08 : 0.04));
            shapes::chevron(painter, QPointF(gutterWidth() / 2.0, QRectF(placed.rect).center().y()),
                            Qt::DownArrow, colour(Tone::Muted));
            painter.setFont(scaled(font(), 0.9));
            drawElided(painter, placed.rect.adjusted(gutterWidth(), 0, 0, 0),
                       tr("%Ln unchanged line(s)", nullptr, row.right - row.left + 1), Tone::Muted);
        } else if (row.left != m_edited) {
            paintComment(painter, placed);
        }
    }
}

} // namespace sq
