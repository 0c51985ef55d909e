#pragma once

#include "document/highlight.h"
#include "review/diffrows.h"

#include <QAbstractScrollArea>

class QTextLayout;

namespace sq {

class CommentEditor;

/// One file's changes, with the comments on them. It draws only the rows in sight, and scrolls by
/// rows. Long lines wrap.
class DiffView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    /// By line.
    using Colours = QHash<int, QList<Highlight>>;
    static constexpr int narrowestWithTwoColumns = 560;

    DiffView();

    /// For the file that it shows already, it stays where it is.
    void showDiff(const QString &path, const FileDiff &diff);
    void setColours(const Colours &colours);
    /// Those of its file.
    void setComments(const QList<ReviewComment> &comments);
    /// It keeps to one column while it has no room for two.
    void setSideBySide(bool isSideBySide);
    /// Marks the text wherever it is drawn.
    void mark(const QString &text);
    /// Unfolds it, scrolls to it, and puts the cursor on it.
    void reveal(int line);
    /// Hands in the comment that is being typed, if there is one.
    void finishComment();

    QString path() const { return m_path; }
    const FileDiff &diff() const { return m_diff; }
    const QList<DiffRow> &rows() const { return m_rows; }
    /// The line under the cursor, or -1.
    int currentLine() const;
    /// Where the line's number is in the viewport. Empty if it is out of sight.
    QRect numberRect(int line) const;

signals:
    /// It has no quest, and no text if it is to go.
    void commented(const sq::ReviewComment &comment);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void scrollContentsBy(int, int) override;
    // diffpainting.cpp
    void paintEvent(QPaintEvent *event) override;
    // diffinput.cpp
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void leaveEvent(QEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    struct Placed
    {
        int row = -1;
        QRect rect;
    };

    void rearrange();
    void fitColumns();
    void fitScrollBars();
    void placeEditor();
    int lineHeight() const;
    int gutterWidth() const;
    int wrapWidth(qsizetype length) const;
    int heightOfLine(int index) const;
    int heightOf(const DiffRow &row) const;
    QRect cardIn(const QRect &row) const;
    QRect sideOf(const QRect &row, bool isRight) const;
    QList<Placed> rowsInSight() const;
    int rowOf(int line) const;
    void scrollTo(int row);
    void moveCursor(int row, bool extends = false);
    void activate();

    // diffpainting.cpp
    /// Gives it the line's text, in wrapped lines from the top left of its place.
    void layOut(QTextLayout &layout, int index) const;
    void paintSide(QPainter &painter, const Placed &placed, bool isRight) const;
    void paintText(QPainter &painter, const QRect &rect, int index) const;
    void paintComment(QPainter &painter, const Placed &placed) const;

    // diffinput.cpp
    int rowAt(QPoint position) const;
    bool isOnRight(QPoint position) const;
    bool isOnNumber(QPoint position) const;
    void copySelection() const;

    QString m_path;
    FileDiff m_diff;
    Colours m_colours;
    QList<ReviewComment> m_comments;
    int m_edited = -1; ///< Among those.
    DiffArrangement m_arrangement;
    QList<DiffRow> m_rows;
    QFont m_fixed;
    QString m_marked;
    int m_longest = 0; ///< In characters.
    int m_cursor = -1; ///< A row, like the next two.
    int m_anchor = -1;
    int m_hovered = -1;
    bool m_wantsTwoColumns = false;
    bool m_isOnRight = true;
    bool m_hoversRight = true;
    CommentEditor *m_editor;
};

} // namespace sq
