// A DiffView's mouse and keyboard.

#include "review/diffview.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>

namespace sq {

int DiffView::rowAt(QPoint position) const
{
    for (const Placed &placed : rowsInSight()) {
        if (position.y() <= placed.rect.bottom())
            return placed.row;
    }
    return -1;
}

bool DiffView::isOnRight(QPoint position) const
{
    return position.x() >= sideOf(viewport()->rect(), true).left();
}

bool DiffView::isOnNumber(QPoint position) const
{
    return position.x() - sideOf(viewport()->rect(), isOnRight(position)).left() < gutterWidth();
}

void DiffView::mousePressEvent(QMouseEvent *event)
{
    const int row = rowAt(event->pos());
    const auto [first, last] = std::minmax(m_anchor, m_cursor);
    if (row < 0 || (event->button() != Qt::LeftButton && row >= first && row <= last))
        return;
    const bool extends = event->modifiers().testFlag(Qt::ShiftModifier);
    m_isOnRight = isOnRight(event->pos());
    moveCursor(row, extends);
    if (event->button() == Qt::LeftButton && !extends
        && (m_rows[row].kind != DiffRow::Kind::Code || isOnNumber(event->pos())))
        activate();
}

void DiffView::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (m_edited < 0 && m_cursor >= 0 && rowAt(event->pos()) == m_cursor)
        activate();
}

void DiffView::mouseMoveEvent(QMouseEvent *event)
{
    const int row = rowAt(event->pos());
    if (event->buttons() & Qt::LeftButton && row >= 0 && m_edited < 0)
        moveCursor(row, true);
    const bool acts =
        row >= 0 && (m_rows[row].kind != DiffRow::Kind::Code || isOnNumber(event->pos()));
    viewport()->setCursor(acts ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (row == m_hovered && isOnRight(event->pos()) == m_hoversRight)
        return;
    m_hovered = row;
    m_hoversRight = isOnRight(event->pos());
    viewport()->update();
}

void DiffView::leaveEvent(QEvent *)
{
    m_hovered = -1;
    viewport()->update();
}

void DiffView::copySelection() const
{
    QStringList lines;
    const auto [first, last] = std::minmax(m_anchor, m_cursor);
    for (int index = std::max(first, 0); index <= last; ++index) {
        const DiffRow &row = m_rows[index];
        if (const int line = m_isOnRight ? row.right : row.left;
            row.kind == DiffRow::Kind::Code && line >= 0)
            lines << m_diff.lines[line].text;
    }
    QGuiApplication::clipboard()->setText(lines.join('\n'));
}

void DiffView::keyPressEvent(QKeyEvent *event)
{
    // Keys that the comment's editor has no use for come here too.
    if (!hasFocus())
        return event->ignore();
    const int page = verticalScrollBar()->pageStep();
    const int from = m_cursor < 0 ? verticalScrollBar()->value() - 1 : m_cursor;
    const QHash<int, int> targets{{Qt::Key_Up, from - 1},
                                  {Qt::Key_Down, from + 1},
                                  {Qt::Key_PageUp, from - page},
                                  {Qt::Key_PageDown, from + page},
                                  {Qt::Key_Home, 0},
                                  {Qt::Key_End, int(m_rows.size())}};
    const int key = event->key();
    const bool turnsSide =
        m_arrangement.isSideBySide && key == (m_isOnRight ? Qt::Key_Left : Qt::Key_Right);
    if (targets.contains(key)) {
        moveCursor(targets[key], event->modifiers().testFlag(Qt::ShiftModifier));
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        activate();
    } else if (event->matches(QKeySequence::Copy)) {
        copySelection();
    } else if (turnsSide) {
        m_isOnRight = !m_isOnRight;
        moveCursor(from);
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void DiffView::contextMenuEvent(QContextMenuEvent *event)
{
    if (currentLine() < 0)
        return;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Comment on This Line") + "\tEnter", this, &DiffView::activate);
    menu->addAction(tr("Copy") + "\tCtrl+C", this, &DiffView::copySelection);
    menu->popup(event->globalPos());
}

} // namespace sq
