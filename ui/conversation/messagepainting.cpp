// The sizes and the look of a MessageList's rows.

#include "conversation/messagelist.h"

#include "common/theme.h"
#include "common/widgets.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>

namespace sq {
namespace {

using Style = Piece::Style;
using Voice = Passage::Voice;

constexpr int gap = 8;
constexpr int foldIndent = 16;

bool isBoxed(const Piece &piece)
{
    return piece.style != Style::Plain && piece.style != Style::Markdown;
}

QColor markColour()
{
    return faded(colour(Tone::Warning), 0.38);
}

/// Draws it at one end of the line, and takes its room from that.
void drawAtEnd(QPainter &painter, QRect &line, Qt::Alignment end, const QString &text, Tone tone)
{
    if (text.isEmpty())
        return;
    painter.setPen(colour(tone));
    painter.drawText(line, int(end | Qt::AlignVCenter), text);
    const int taken = painter.fontMetrics().horizontalAdvance(text) + gap;
    line.adjust(end == Qt::AlignLeft ? taken : 0, 0, end == Qt::AlignLeft ? 0 : -taken, 0);
}

void drawArrow(QPainter &painter, QPointF centre, bool isOpen)
{
    const QPolygonF arrow =
        isOpen ? QPolygonF({{-4, -2}, {4, -2}, {0, 3}}) : QPolygonF({{-2, -4}, {-2, 4}, {3, 0}});
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour(Tone::Muted));
    painter.drawPolygon(arrow.translated(centre));
}

} // namespace

const Piece *MessageList::pieceAt(Spot spot) const
{
    const LoadedPassage *passage = m_pages->loaded(spot.row);
    return passage && spot.piece > 0 && spot.piece <= passage->pieces.size()
               ? &passage->pieces[spot.piece - 1]
               : nullptr;
}

QTextDocument *MessageList::documentAt(Spot spot) const
{
    const Piece *piece = pieceAt(spot);
    return piece ? &m_typesetter->documentOf(spot, *piece, textRectOf({spot}).width()) : nullptr;
}

/// Around its text. A message's heading has the gap to the row before above it.
QMargins MessageList::paddingOf(Spot spot) const
{
    const Passage *passage = m_pages->loaded(spot.row);
    const bool isLine = !passage || folds(*passage);
    const Piece *piece = pieceAt(spot);
    if (!piece)
        return isLine ? QMargins(gap, 3, gap, 3) : QMargins(gap, gap + 6, gap, 0);
    const Piece *next = pieceAt({spot.row, spot.piece + 1});
    const int inset = isBoxed(*piece) ? 6 : 0;
    return {gap + inset + (isLine ? foldIndent : 0), piece->opensBlock ? 3 + inset : 0, gap + inset,
            !next              ? gap + inset
            : next->opensBlock ? 3 + inset
                               : 0};
}

int MessageList::heightOf(Spot spot) const
{
    m_pages->at(spot.row);
    const QMargins padding = paddingOf(spot);
    const QTextDocument *document = documentAt(spot);
    return padding.top() + padding.bottom()
           + std::max(document ? qCeil(document->size().height()) : fontMetrics().height(), 1);
}

/// Right of the line numbers.
QRect MessageList::boxOf(const Placed &placed) const
{
    const quint32 lastLine = m_rows.isEmpty() ? 0 : m_rows.last().entry.line;
    const qsizetype digits = std::max<qsizetype>(QString::number(lastLine).size(), 3);
    const int left = (int(digits + 1) * fontMetrics().horizontalAdvance('0')) + gap + 4;
    return {left, placed.top, std::max(viewport()->width() - left - gap, 120), placed.height};
}

QRect MessageList::textRectOf(const Placed &placed) const
{
    return boxOf(placed).marginsRemoved(paddingOf(placed.spot));
}

void MessageList::paintCall(QPainter &painter, QRect line, const LoadedPassage &passage,
                            bool isOpen) const
{
    if (!passage.pieces.isEmpty())
        drawArrow(painter, QPointF(line.left() + 4, line.center().y() + 1), isOpen);
    line.setLeft(line.left() + foldIndent);
    drawAtEnd(painter, line, Qt::AlignRight, passage.outcome,
              passage.hasFailed ? Tone::Danger : Tone::Muted);
    if (passage.voice == Voice::Tool)
        painter.setFont(scaled(fixedFont(), 0.92));
    const QFontMetrics metrics = painter.fontMetrics();
    // Of a path, the end tells most.
    const bool isPath = passage.shape == Passage::Shape::Diff
                        || (passage.voice == Voice::Tool && passage.text.isEmpty());
    const QString text = metrics.elidedText(
        passage.headline, isPath ? Qt::ElideMiddle : Qt::ElideRight, line.width());
    for (const Mark &mark : marksIn(text, m_marked))
        painter.fillRect(line.left() + metrics.horizontalAdvance(text.left(mark.start)), line.top(),
                         metrics.horizontalAdvance(text.mid(mark.start, mark.length)),
                         line.height(), markColour());
    drawAtEnd(painter, line, Qt::AlignLeft, text,
              passage.hasFailed && passage.outcome.isEmpty() ? Tone::Danger : Tone::Muted);
}

void MessageList::paintHeading(QPainter &painter, const Placed &placed,
                               const LoadedPassage &passage) const
{
    QRect line = textRectOf(placed);
    const QString number = passage.where.section(' ', 0, 0);
    QRect gutter(0, line.top(), boxOf(placed).left() - 4, line.height());
    painter.setFont(scaled(font(), 0.85));
    drawAtEnd(painter, gutter, Qt::AlignRight, number,
              placed.spot.row == m_current ? Tone::Accent : Tone::Muted);
    drawAtEnd(painter, line, Qt::AlignRight, passage.remark, Tone::Warning);
    if (passage.where != number)
        drawAtEnd(painter, line, Qt::AlignRight, passage.where, Tone::Muted);
    if (folds(passage))
        return paintCall(painter, line, passage, !isFolded(placed.spot.row));
    if (passage.time != 0 && passage.voice == Voice::User)
        drawAtEnd(painter, line, Qt::AlignRight, dateText(passage.time), Tone::Muted);
    painter.setFont(scaled(font(), 0.92, true));
    drawAtEnd(painter, line, Qt::AlignLeft, passage.speaker,
              passage.voice == Voice::User ? Tone::Accent : Tone::Muted);
}

void MessageList::paintPiece(QPainter &painter, const Placed &placed) const
{
    const Piece &piece = *pieceAt(placed.spot);
    const QRect rect = textRectOf(placed);
    if (isBoxed(piece))
        painter.fillRect(rect.adjusted(-6, -6, 6, 6) & boxOf(placed), palette().alternateBase());
    QTextDocument *document = documentAt(placed.spot);
    m_typesetter->highlightLater(placed.spot, piece);

    QAbstractTextDocumentLayout::PaintContext context;
    context.palette.setColor(QPalette::Text,
                             colour(piece.style == Style::Output ? Tone::Muted : Tone::Text));
    context.clip = viewport()->rect().translated(-rect.topLeft());
    QAbstractTextDocumentLayout::Selection range;
    range.format.setBackground(markColour());
    for (const Mark &mark : marksIn(document->toPlainText(), m_marked)) {
        range.cursor = QTextCursor(document);
        range.cursor.setPosition(int(mark.start));
        range.cursor.setPosition(int(mark.start + mark.length), QTextCursor::KeepAnchor);
        context.selections << range;
    }
    range.cursor = selectionIn(placed.spot);
    range.format.setBackground(palette().highlight());
    range.format.setForeground(palette().highlightedText());
    if (range.cursor.hasSelection())
        context.selections << range;
    painter.save();
    painter.translate(rect.topLeft());
    document->documentLayout()->draw(&painter, context);
    painter.restore();
}

void MessageList::paintEvent(QPaintEvent *)
{
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Placed &placed : std::as_const(m_placed)) {
        const LoadedPassage *passage = m_pages->loaded(placed.spot.row);
        if (!passage) {
            painter.fillRect(textRectOf(placed).adjusted(0, 4, 0, -4), palette().alternateBase());
            continue;
        }
        const bool hasGap = placed.spot.piece == 0 && !folds(*passage);
        const QRect box = boxOf(placed).adjusted(0, hasGap ? gap : 0, 0, 0);
        if (passage->voice == Voice::User)
            painter.fillRect(box, faded(colour(Tone::Accent), 0.11));
        if (placed.spot.row == m_current)
            painter.fillRect(box.left(), box.top(), 2, box.height(),
                             faded(colour(Tone::Accent), hasFocus() ? 1 : 0.6));
        if (pieceAt(placed.spot))
            paintPiece(painter, placed);
        else
            paintHeading(painter, placed, *passage);
    }
}

QString MessageList::textInSight() const
{
    QStringList lines;
    for (const Placed &placed : m_placed) {
        const Passage *passage = m_pages->loaded(placed.spot.row);
        if (const QTextDocument *document = documentAt(placed.spot))
            lines << document->toPlainText();
        else if (passage)
            lines << headingOf(*passage);
    }
    return lines.join('\n');
}

} // namespace sq
