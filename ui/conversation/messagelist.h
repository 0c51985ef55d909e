#pragma once

#include "conversation/typesetter.h"

#include <QAbstractScrollArea>

namespace sq {

/// The rows of a conversation, as a chat. Nothing knows the height of the whole: what is in sight
/// is laid out up and down from one piece, whose place is kept.
class MessageList : public QAbstractScrollArea
{
    Q_OBJECT

public:
    explicit MessageList(Backend &backend);

    /// At its focus, or else at the end.
    void showMap(const ConversationMap &map);
    /// A later map of the same conversation, at the reader's place unless there is a `focus`.
    void updateMap(const ConversationMap &map, qsizetype focus = -1);
    void setMarked(const QStringList &words);
    /// Makes it the current row and unfolds it, with a marked word of it in sight.
    void reveal(qsizetype row);

    qsizetype currentRow() const { return m_current; }
    /// Null until it is loaded.
    const Passage *current() const { return m_pages->loaded(m_current); }
    qsizetype firstRowInSight() const { return m_placed.value(0).spot.row; }
    /// The current row while that is in sight, and else the one in the middle.
    qsizetype rowBeingRead() const;
    /// What is in sight, as it reads.
    QString textInSight() const;

signals:
    /// Another row is the current one, or its passage has come.
    void currentChanged();
    void scrolled();
    void handOffRequested();
    void failed(const sq::Error &error);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void changeEvent(QEvent *event) override;
    void scrollContentsBy(int dx, int dy) override;
    void paintEvent(QPaintEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    struct Placed
    {
        Spot spot;
        int top = 0;
        int height = 0;

        int bottom() const { return top + height; }
    };
    struct Caret
    {
        Spot spot;
        int position = 0;

        auto operator<=>(const Caret &) const = default;
    };

    // messagelist.cpp
    quint64 identityOf(qsizetype row) const;
    bool isFolded(qsizetype row) const;
    qsizetype pieceCount(qsizetype row) const;
    std::optional<Spot> after(Spot spot) const;
    std::optional<Spot> before(Spot spot) const;
    void anchorAt(Spot spot, int top);
    void anchorInSight();
    void seekMark();
    void layOut();
    void placeDownwards();
    void shiftPlaced(int pixels);
    void scrollBy(int pixels);
    int scrollUnit() const;
    void updateScrollBar();

    // messagepainting.cpp
    const Piece *pieceAt(Spot spot) const;
    QTextDocument *documentAt(Spot spot) const;
    QMargins paddingOf(Spot spot) const;
    int heightOf(Spot spot) const;
    QRect boxOf(const Placed &placed) const;
    QRect textRectOf(const Placed &placed) const;
    void paintHeading(QPainter &painter, const Placed &placed, const LoadedPassage &passage) const;
    void paintCall(QPainter &painter, QRect line, const LoadedPassage &passage, bool isOpen) const;
    void paintPiece(QPainter &painter, const Placed &placed) const;

    // messageinput.cpp
    void setCurrent(qsizetype row);
    void step(int direction);
    void toggle(qsizetype row);
    Placed placedAt(int y) const;
    Caret caretAt(QPoint point) const;
    QUrl linkAt(QPoint point) const;
    QTextCursor selectionIn(Spot spot) const;
    QString selectedText() const;
    void copy() const;

    PassagePages *m_pages;
    Typesetter *m_typesetter;
    QList<ConversationRow> m_rows;
    QStringList m_marked;
    QSet<quint64> m_unfolded;
    std::optional<Spot> m_anchor; ///< Without one, the end stays at the bottom.
    int m_anchorTop = 0;
    bool m_seeksMark = false; ///< In the current row, once that has come.
    QList<Placed> m_placed;
    qsizetype m_current = -1;
    Caret m_selectionStart;
    Caret m_selectionEnd;
    int m_scrollEnd = -1; ///< The scroll bar's value at the end, once that has been seen.
    bool m_movesScrollBar = false;
};

/// Calls and asides are one line until they are unfolded.
inline bool folds(const Passage &passage)
{
    return passage.voice == Passage::Voice::Tool || passage.voice == Passage::Voice::Aside;
}

/// A row's first line, as text.
QString headingOf(const Passage &passage);

} // namespace sq
