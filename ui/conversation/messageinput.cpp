// A MessageList's keys, mouse and selection.

#include "conversation/messagelist.h"

#include <QAbstractTextDocumentLayout>
#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QTextDocumentFragment>

namespace sq {
namespace {

QString wholeText(const Passage &passage)
{
    QStringList parts{passage.text.isEmpty() ? passage.headline : passage.text, passage.output};
    parts.removeAll(QString());
    return parts.join("\n\n");
}

} // namespace

QString headingOf(const Passage &passage)
{
    QStringList parts{passage.where, folds(passage) ? passage.headline : passage.speaker,
                      passage.outcome, passage.remark};
    parts.removeAll(QString());
    return parts.join(" · ");
}

void MessageList::setCurrent(qsizetype row)
{
    m_current = row;
    const Passage *passage = current();
    setAccessibleDescription(passage ? headingOf(*passage) + '\n' + passage->text.left(2000)
                                     : QString());
    viewport()->update();
    emit currentChanged();
}

/// Goes to the next row, but only after all of the current one has been in sight.
void MessageList::step(int direction)
{
    const int line = 3 * fontMetrics().height();
    const Placed first = m_placed.first();
    const Placed last = m_placed.last();
    const auto goesOn = [&](qsizetype row) {
        return direction < 0 ? row == first.spot.row && (first.spot.piece > 0 || first.top < 0)
                             : row == last.spot.row
                                   && (last.spot.piece + 1 < pieceCount(row)
                                       || last.bottom() > viewport()->height());
    };
    if (m_current < first.spot.row || m_current > last.spot.row)
        return setCurrent(direction < 0 ? last.spot.row : first.spot.row);
    if (!goesOn(m_current))
        setCurrent(std::clamp<qsizetype>(m_current + direction, 0, m_rows.size() - 1));
    if (goesOn(m_current) || m_current < first.spot.row || m_current > last.spot.row)
        scrollBy(direction * line);
}

void MessageList::toggle(qsizetype row)
{
    const Passage *passage = m_pages->loaded(row);
    if (!passage || !folds(*passage))
        return;
    const auto heading = std::ranges::find(m_placed, Spot{row, 0}, &Placed::spot);
    anchorAt({row, 0}, heading != m_placed.end() ? heading->top : 0);
    if (!m_unfolded.remove(identityOf(row)))
        m_unfolded << identityOf(row);
    layOut();
    // What was unfolded at the bottom would be out of sight.
    if (const int room = viewport()->height() / 2;
        !isFolded(row) && m_placed.last().spot.row == row && m_anchorTop > room)
        scrollBy(m_anchorTop - room);
}

void MessageList::keyPressEvent(QKeyEvent *event)
{
    if (m_placed.isEmpty())
        return event->ignore();
    if (event->matches(QKeySequence::Copy))
        return copy();
    const int direction = event->key() == Qt::Key_Up || event->key() == Qt::Key_PageUp ? -1 : 1;
    switch (event->key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
        return step(direction);
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
        scrollBy(direction * viewport()->height() * 9 / 10);
        return setCurrent(
            std::clamp(m_current, m_placed.first().spot.row, m_placed.last().spot.row));
    case Qt::Key_Home:
        anchorAt({}, 0);
        layOut();
        return setCurrent(0);
    case Qt::Key_End:
        m_anchor.reset();
        m_seeksMark = false;
        layOut();
        return setCurrent(m_rows.size() - 1);
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Space:
        return toggle(m_current);
    default:
        event->ignore();
    }
}

void MessageList::wheelEvent(QWheelEvent *event)
{
    constexpr int eighthsOfALine = 40;
    scrollBy(event->pixelDelta().isNull()
                 ? -event->angleDelta().y() * fontMetrics().height() / eighthsOfALine
                 : -event->pixelDelta().y());
}

MessageList::Placed MessageList::placedAt(int y) const
{
    const auto found =
        std::ranges::find_if(m_placed, [&](const Placed &placed) { return y < placed.bottom(); });
    return found != m_placed.end() ? *found : m_placed.value(m_placed.size() - 1);
}

MessageList::Caret MessageList::caretAt(QPoint point) const
{
    const Placed placed = placedAt(point.y());
    const QTextDocument *document = documentAt(placed.spot);
    if (!document)
        return {placed.spot};
    const QPoint within = point - textRectOf(placed).topLeft();
    return {placed.spot, std::max(document->documentLayout()->hitTest(within, Qt::FuzzyHit), 0)};
}

/// Only one to the web.
QUrl MessageList::linkAt(QPoint point) const
{
    const Placed placed = placedAt(point.y());
    const QTextDocument *document = documentAt(placed.spot);
    if (!document)
        return {};
    const QUrl url(document->documentLayout()->anchorAt(point - textRectOf(placed).topLeft()));
    return url.scheme() == "https" || url.scheme() == "http" ? url : QUrl();
}

void MessageList::mousePressEvent(QMouseEvent *event)
{
    if (m_placed.isEmpty() || event->button() != Qt::LeftButton)
        return;
    m_selectionStart = m_selectionEnd = caretAt(event->pos());
    setCurrent(m_selectionStart.spot.row);
}

void MessageList::mouseMoveEvent(QMouseEvent *event)
{
    const QPoint point = event->pos();
    if (!(event->buttons() & Qt::LeftButton)) {
        const Spot spot = placedAt(point.y()).spot;
        const Passage *passage = m_pages->loaded(spot.row);
        const bool isFold = passage && folds(*passage) && spot.piece == 0;
        viewport()->setCursor(isFold || !linkAt(point).isEmpty() ? Qt::PointingHandCursor
                              : spot.piece > 0                   ? Qt::IBeamCursor
                                                                 : Qt::ArrowCursor);
        return;
    }
    if (const int beyond = point.y() - std::clamp(point.y(), 0, viewport()->height()); beyond != 0)
        scrollBy(beyond);
    m_selectionEnd = caretAt(point);
    viewport()->update();
}

void MessageList::mouseReleaseEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton || m_selectionStart != m_selectionEnd)
        return;
    if (const QUrl link = linkAt(event->pos()); !link.isEmpty())
        QDesktopServices::openUrl(link);
    else if (m_selectionStart.spot.piece == 0)
        toggle(m_selectionStart.spot.row);
}

void MessageList::mouseDoubleClickEvent(QMouseEvent *event)
{
    const Caret caret = caretAt(event->pos());
    QTextDocument *document = documentAt(caret.spot);
    if (!document)
        return;
    QTextCursor word(document);
    word.setPosition(caret.position);
    word.select(QTextCursor::WordUnderCursor);
    m_selectionStart = {caret.spot, word.selectionStart()};
    m_selectionEnd = {caret.spot, word.selectionEnd()};
    viewport()->update();
}

void MessageList::contextMenuEvent(QContextMenuEvent *event)
{
    if (event->reason() == QContextMenuEvent::Mouse && !m_placed.isEmpty())
        setCurrent(placedAt(event->pos().y()).spot.row);
    const Passage *passage = current();
    if (!passage)
        return;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Hand Off from Here"), this, &MessageList::handOffRequested)
        ->setEnabled(!passage->lastLine.isEmpty());
    menu->addSeparator();
    menu->addAction(tr("Copy"), this, &MessageList::copy)
        ->setEnabled(m_selectionStart != m_selectionEnd);
    menu->addAction(tr("Copy Message"), this,
                    [text = wholeText(*passage)] { QGuiApplication::clipboard()->setText(text); });
    menu->popup(event->globalPos());
}

QTextCursor MessageList::selectionIn(Spot spot) const
{
    const auto [from, to] = std::minmax(m_selectionStart, m_selectionEnd);
    QTextDocument *document = spot >= from.spot && spot <= to.spot ? documentAt(spot) : nullptr;
    if (!document)
        return {};
    QTextCursor cursor(document);
    cursor.setPosition(spot == from.spot ? from.position : 0);
    cursor.setPosition(spot == to.spot ? to.position : document->characterCount() - 1,
                       QTextCursor::KeepAnchor);
    return cursor;
}

QString MessageList::selectedText() const
{
    const auto [from, to] = std::minmax(m_selectionStart, m_selectionEnd);
    QStringList lines;
    for (std::optional<Spot> spot = from.spot; spot && *spot <= to.spot; spot = after(*spot)) {
        const Passage *passage = m_pages->loaded(spot->row);
        const Piece *piece = pieceAt(*spot);
        const bool isWhole = *spot != from.spot && *spot != to.spot;
        if (!piece)
            lines << (passage ? headingOf(*passage) : "[…]");
        else if (isWhole && piece->style != Piece::Style::Markdown)
            lines << piece->text;
        else
            lines << selectionIn(*spot).selection().toPlainText();
    }
    return lines.join('\n');
}

/// The selection, or else the current row.
void MessageList::copy() const
{
    if (m_selectionStart != m_selectionEnd)
        QGuiApplication::clipboard()->setText(selectedText());
    else if (const Passage *passage = current())
        QGuiApplication::clipboard()->setText(wholeText(*passage));
}

} // namespace sq
