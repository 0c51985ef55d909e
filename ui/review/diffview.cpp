#include "review/diffview.h"

#include "common/theme.h"
#include "common/widgets.h"
#include "desk/desk.h"
#include "review/commenteditor.h"

#include <QScrollBar>
#include <QTextLayout>

namespace sq {

DiffView::DiffView() : m_fixed(fixedFont()), m_editor(new CommentEditor(viewport()))
{
    setAccessibleName(tr("The file's changes"));
    setFrameShape(QFrame::NoFrame);
    viewport()->setMouseTracking(true);
    connect(m_editor, &CommentEditor::finished, this, &DiffView::finishComment);
}

void DiffView::showDiff(const QString &path, const FileDiff &diff)
{
    const bool isOther = path != m_path;
    if (isOther) {
        finishComment();
        m_comments.clear();
        m_rows.clear();
        m_cursor = -1;
    }
    if (isOther || diff.lines.size() != m_diff.lines.size())
        m_colours.clear();
    if (isOther)
        m_arrangement.unfolded.clear();
    m_path = path;
    m_diff = diff;
    rearrange();
    if (isOther) {
        verticalScrollBar()->setValue(0);
        horizontalScrollBar()->setValue(0);
    }
}

void DiffView::setColours(const Colours &colours)
{
    m_colours = colours;
    viewport()->update();
}

void DiffView::setComments(const QList<ReviewComment> &comments)
{
    if (comments == m_comments)
        return;
    const std::optional edited = m_edited < 0 ? std::nullopt : std::optional(m_comments[m_edited]);
    m_comments = comments;
    if (edited) {
        m_comments.removeIf(
            [&](const ReviewComment &one) { return one.id == edited->id && one.id != 0; });
        m_edited = int(m_comments.size());
        m_comments << *edited;
    }
    rearrange();
}

void DiffView::setSideBySide(bool isSideBySide)
{
    m_wantsTwoColumns = isSideBySide;
    fitColumns();
}

void DiffView::fitColumns()
{
    const bool isSideBySide = m_wantsTwoColumns && width() >= narrowestWithTwoColumns;
    if (std::exchange(m_arrangement.isSideBySide, isSideBySide) == isSideBySide)
        return;
    const int top = m_rows.value(verticalScrollBar()->value()).right;
    rearrange();
    verticalScrollBar()->setValue(rowOf(top));
}

void DiffView::mark(const QString &text)
{
    m_marked = text;
    viewport()->update();
}

void DiffView::rearrange()
{
    const int line = currentLine();
    m_arrangement.commentLines.clear();
    for (const ReviewComment &comment : std::as_const(m_comments))
        m_arrangement.commentLines << int(Desk::lineOf(comment, m_diff));
    m_rows = arrangeRows(m_diff, m_arrangement);
    m_longest = 0;
    for (const DiffRow &row : std::as_const(m_rows)) {
        for (const int shown : {row.left, row.right}) {
            if (row.kind == DiffRow::Kind::Code && shown >= 0)
                m_longest = std::max(m_longest, int(m_diff.lines.at(shown).text.size()));
        }
    }
    m_anchor = m_cursor = rowOf(line);
    fitScrollBars();
    placeEditor();
    viewport()->update();
}

int DiffView::lineHeight() const
{
    return QFontMetrics(m_fixed).height() + space::tight;
}

int DiffView::gutterWidth() const
{
    const int digits = std::max(int(QString::number(m_diff.lines.size()).size()), 3);
    return ((digits + 2) * QFontMetrics(m_fixed).horizontalAdvance('0')) + space::inset;
}

QRect DiffView::cardIn(const QRect &row) const
{
    return row.adjusted(gutterWidth() - space::gap, space::tight, -space::inset, -space::tight);
}

QRect DiffView::sideOf(const QRect &row, bool isRight) const
{
    const int half = m_arrangement.isSideBySide ? row.width() / 2 : 0;
    return isRight ? row.adjusted(half, 0, 0, 0) : row.adjusted(0, 0, -half, 0);
}

/// A row that is taller than the view could not be scrolled through, so such a line gets wider.
int DiffView::wrapWidth(qsizetype length) const
{
    const int mostLines = std::max(viewport()->height() * 2 / 3 / lineHeight(), 1);
    const int room = sideOf(viewport()->rect(), true).width() - gutterWidth() - space::tight;
    return std::max(room, int(length) * QFontMetrics(m_fixed).horizontalAdvance('0') / mostLines);
}

int DiffView::heightOfLine(int index) const
{
    if (index < 0 || index >= m_diff.lines.size())
        return lineHeight();
    QTextLayout layout;
    layOut(layout, index);
    return std::max(layout.lineCount(), 1) * lineHeight();
}

int DiffView::heightOf(const DiffRow &row) const
{
    constexpr int mostLinesOfComment = 12;
    if (row.kind == DiffRow::Kind::Fold)
        return lineHeight() + space::gap;
    if (row.kind == DiffRow::Kind::Code)
        return std::max(heightOfLine(row.right),
                        row.left == row.right ? 0 : heightOfLine(row.left));
    if (row.left == m_edited)
        return m_editor->sizeHint().height() + space::gap;
    const QRect room = cardIn(viewport()->rect()).adjusted(space::inset, 0, -space::inset, 0);
    const int text = fontMetrics()
                         .boundingRect(room, Qt::TextWordWrap, m_comments[row.left].text.left(4000))
                         .height();
    return std::min(text, mostLinesOfComment * fontMetrics().height()) + fontMetrics().height()
           + 28;
}

QList<DiffView::Placed> DiffView::rowsInSight() const
{
    QList<Placed> placed;
    for (int row = verticalScrollBar()->value(), top = 0;
         row < m_rows.size() && top < viewport()->height(); ++row) {
        placed << Placed{row, QRect(0, top, viewport()->width(), heightOf(m_rows[row]))};
        top += placed.last().rect.height();
    }
    return placed;
}

void DiffView::fitScrollBars()
{
    int last = int(m_rows.size());
    for (int room = viewport()->height(); last > 0 && (room -= heightOf(m_rows[last - 1])) >= 0;)
        --last;
    verticalScrollBar()->setRange(0, std::min(last, std::max(int(m_rows.size()) - 1, 0)));
    verticalScrollBar()->setPageStep(std::max((viewport()->height() / lineHeight()) - 1, 1));

    horizontalScrollBar()->setRange(0, wrapWidth(m_longest) - wrapWidth(0));
    horizontalScrollBar()->setPageStep(wrapWidth(0));
    horizontalScrollBar()->setSingleStep(4 * QFontMetrics(m_fixed).horizontalAdvance('0'));
}

/// Out of sight it is only moved away, as hiding it would take its keyboard.
void DiffView::placeEditor()
{
    if (m_edited < 0)
        return;
    m_editor->move(0, -2 * m_editor->height());
    for (const Placed &placed : rowsInSight()) {
        const DiffRow &row = m_rows[placed.row];
        if (row.kind == DiffRow::Kind::Comment && row.left == m_edited)
            m_editor->setGeometry(cardIn(placed.rect));
    }
}

void DiffView::resizeEvent(QResizeEvent *)
{
    fitColumns();
    fitScrollBars();
    placeEditor();
}

void DiffView::scrollContentsBy(int, int)
{
    m_hovered = -1;
    placeEditor();
    viewport()->update();
}

int DiffView::rowOf(int line) const
{
    const auto found = std::ranges::find_if(m_rows, [line](const DiffRow &row) {
        return row.kind == DiffRow::Kind::Code && (row.left == line || row.right == line);
    });
    return line < 0 || found == m_rows.end() ? -1 : int(found - m_rows.begin());
}

int DiffView::currentLine() const
{
    const DiffRow row = m_rows.value(m_cursor);
    if (row.kind != DiffRow::Kind::Code)
        return row.kind == DiffRow::Kind::Comment ? row.right : -1;
    return (m_isOnRight && row.right >= 0) || row.left < 0 ? row.right : row.left;
}

QRect DiffView::numberRect(int line) const
{
    const int row = rowOf(line);
    for (const Placed &placed : rowsInSight()) {
        if (placed.row == row)
            return {sideOf(placed.rect, m_rows[placed.row].right == line).topLeft(),
                    QSize(gutterWidth(), lineHeight())};
    }
    return {};
}

void DiffView::scrollTo(int row)
{
    int first = row;
    for (int room = viewport()->height() - heightOf(m_rows[row]);
         first > 0 && (room -= heightOf(m_rows[first - 1])) >= 0;)
        --first;
    verticalScrollBar()->setValue(std::clamp(verticalScrollBar()->value(), first, row));
}

void DiffView::moveCursor(int row, bool extends)
{
    if (m_rows.isEmpty())
        return;
    m_cursor = std::clamp(row, 0, int(m_rows.size()) - 1);
    if (!extends || m_anchor < 0)
        m_anchor = m_cursor;
    scrollTo(m_cursor);
    const ShownLine line = m_diff.lines.value(currentLine());
    const QStringList kinds{tr("Line %1: %2"), tr("Added line %1: %2"), tr("Removed line %1: %2")};
    setAccessibleDescription(
        currentLine() < 0
            ? QString()
            : kinds[int(line.kind)].arg(
                  QString::number(line.newNumber != 0 ? line.newNumber : line.oldNumber),
                  line.text));
    viewport()->update();
}

void DiffView::reveal(int line)
{
    if (rowOf(line) < 0) {
        m_arrangement.unfolded << line;
        rearrange();
    }
    const int row = rowOf(line);
    m_isOnRight = m_rows.value(row).right == line;
    if (numberRect(line).isEmpty())
        verticalScrollBar()->setValue(row - (verticalScrollBar()->pageStep() / 3));
    moveCursor(row);
    if (row < 0)
        return;
    QTextLayout layout;
    layOut(layout, line);
    const int found =
        int(std::max<qsizetype>(layout.text().indexOf(m_marked, 0, Qt::CaseInsensitive), 0));
    const qreal end = layout.lineForTextPosition(found).cursorToX(found + int(m_marked.size()) + 4);
    horizontalScrollBar()->setValue(int(end) - horizontalScrollBar()->pageStep());
}

void DiffView::activate()
{
    if (m_cursor < 0)
        return;
    const DiffRow row = m_rows[m_cursor];
    if (row.kind == DiffRow::Kind::Fold) {
        m_arrangement.unfolded << row.left;
        rearrange();
        moveCursor(rowOf(row.left));
        return;
    }
    const ShownLine line = m_diff.lines.value(currentLine());
    const bool isRemoved = line.kind == ShownLine::Kind::Removed;
    const bool isNew = row.kind == DiffRow::Kind::Code;
    const ReviewComment comment =
        isNew ? ReviewComment{.path = m_path,
                              .line = isRemoved ? line.oldNumber : line.newNumber,
                              .isOnRemoved = isRemoved,
                              .code = line.text}
              : m_comments[row.left];
    if (!isNew && (row.left == m_edited || comment.id == 0)) // The latter is still being saved.
        return;
    finishComment();
    if (isNew)
        m_comments << comment;
    m_edited = int(m_comments.lastIndexOf(comment));
    m_editor->setText(comment.text);
    rearrange();
    const auto edited = std::ranges::find_if(m_rows, [this](const DiffRow &one) {
        return one.kind == DiffRow::Kind::Comment && one.left == m_edited;
    });
    if (edited == m_rows.end())
        return;
    scrollTo(int(edited - m_rows.begin()));
    m_editor->show();
    m_editor->setFocus();
}

void DiffView::finishComment()
{
    if (m_edited < 0)
        return;
    const int index = std::exchange(m_edited, -1);
    const QString before = std::exchange(m_comments[index].text, m_editor->text().trimmed());
    const ReviewComment comment = m_comments[index];
    if (m_editor->isAncestorOf(window()->focusWidget()))
        setFocus();
    m_editor->hide();
    if (comment.text.isEmpty())
        m_comments.removeAt(index);
    rearrange();
    if (comment.text != before)
        emit commented(comment);
}

} // namespace sq
