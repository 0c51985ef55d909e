// What is in sight, and scrolling.

#include "conversation/messagelist.h"

#include <QAbstractTextDocumentLayout>
#include <QEvent>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTextBlock>

namespace sq {
namespace {

constexpr int endMargin = 10;
constexpr qsizetype rowsAhead = 40;

/// The row that stands where `entry` stood, or the one after.
qsizetype rowOf(const QList<ConversationRow> &rows, const Entry &entry)
{
    const auto found = std::ranges::find_if(rows, [&](const ConversationRow &row) {
        return row.entry.source == entry.source
               && std::pair(row.entry.line, row.entry.part) >= std::pair(entry.line, entry.part);
    });
    return std::min<qsizetype>(found - rows.begin(), rows.size() - 1);
}

} // namespace

MessageList::MessageList(Backend &backend)
    : m_pages(new PassagePages(backend, PassagePages::Of::AllRows, this)),
      m_typesetter(new Typesetter(backend, this))
{
    setAccessibleName(tr("Conversation"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setMouseTracking(true);
    connect(m_pages, &PassagePages::failed, this, &MessageList::failed);
    connect(m_pages, &PassagePages::arrived, this, [this] {
        layOut();
        setCurrent(m_current);
    });
    connect(m_typesetter, &Typesetter::highlighted, this, &MessageList::layOut);
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this](int action) {
        const int line = 3 * fontMetrics().height();
        const int page = viewport()->height() - line;
        const QHash<int, int> steps{{QScrollBar::SliderSingleStepAdd, line},
                                    {QScrollBar::SliderSingleStepSub, -line},
                                    {QScrollBar::SliderPageStepAdd, page},
                                    {QScrollBar::SliderPageStepSub, -page}};
        if (steps.contains(action))
            scrollBy(steps[action]);
    });
}

void MessageList::showMap(const ConversationMap &map)
{
    m_unfolded.clear();
    m_anchor.reset();
    m_current = -1;
    m_rows.clear();
    updateMap(map, map.focus);
}

void MessageList::updateMap(const ConversationMap &map, qsizetype focus)
{
    const QList<ConversationRow> earlier = std::exchange(m_rows, map.rows.list);
    if (m_anchor)
        m_anchor->row = rowOf(m_rows, earlier.value(m_anchor->row).entry);
    const bool followsEnd = m_current < 0 || (!m_anchor && m_current == earlier.size() - 1);
    const qsizetype current =
        followsEnd ? m_rows.size() - 1 : rowOf(m_rows, earlier.value(m_current).entry);
    m_pages->reset(map);
    m_typesetter->clear();
    m_selectionStart = m_selectionEnd = {};
    m_scrollEnd = -1;
    m_seeksMark = false;
    if (focus >= 0)
        return reveal(focus);
    layOut();
    setCurrent(current);
}

void MessageList::setMarked(const QStringList &words)
{
    m_marked = words;
    viewport()->update();
}

void MessageList::reveal(qsizetype row)
{
    if (row < 0 || row >= m_rows.size())
        return;
    m_unfolded << identityOf(row);
    anchorAt({row, 0}, viewport()->height() / 6);
    m_current = row;
    m_seeksMark = true;
    layOut();
    setCurrent(row);
}

qsizetype MessageList::rowBeingRead() const
{
    const bool isInSight = std::ranges::any_of(
        m_placed, [this](const Placed &placed) { return placed.spot.row == m_current; });
    return isInSight ? m_current : placedAt(viewport()->height() / 2).spot.row;
}

quint64 MessageList::identityOf(qsizetype row) const
{
    const Entry &entry = m_rows[row].entry;
    return qHashMulti(0, entry.source, entry.line, entry.part);
}

bool MessageList::isFolded(qsizetype row) const
{
    const Passage *passage = m_pages->loaded(row);
    return !passage || (folds(*passage) && !m_unfolded.contains(identityOf(row)));
}

qsizetype MessageList::pieceCount(qsizetype row) const
{
    return isFolded(row) ? 1 : 1 + m_pages->loaded(row)->pieces.size();
}

std::optional<Spot> MessageList::after(Spot spot) const
{
    if (spot.piece + 1 < pieceCount(spot.row))
        return Spot{spot.row, spot.piece + 1};
    return spot.row + 1 < m_rows.size() ? std::optional(Spot{spot.row + 1, 0}) : std::nullopt;
}

std::optional<Spot> MessageList::before(Spot spot) const
{
    if (spot.piece > 0)
        return Spot{spot.row, spot.piece - 1};
    return spot.row > 0 ? std::optional(Spot{spot.row - 1, pieceCount(spot.row - 1) - 1})
                        : std::nullopt;
}

void MessageList::anchorAt(Spot spot, int top)
{
    m_anchor = spot;
    m_anchorTop = top;
    m_seeksMark = false;
}

/// On a row that has come, so that it stays where it is when the others do.
void MessageList::anchorInSight()
{
    const auto loaded = std::ranges::find_if(
        m_placed, [this](const Placed &placed) { return m_pages->loaded(placed.spot.row); });
    const Placed placed = loaded != m_placed.end() ? *loaded : m_placed.value(0);
    anchorAt(placed.spot, placed.top);
}

void MessageList::seekMark()
{
    const LoadedPassage *passage = m_pages->at(m_current);
    if (!passage)
        return;
    m_seeksMark = false;
    const auto marked = std::ranges::find_if(passage->pieces, [this](const Piece &piece) {
        return !marksIn(piece.text, m_marked).isEmpty();
    });
    if (marked == passage->pieces.end())
        return;
    const Spot spot{m_current, marked - passage->pieces.begin() + 1};
    const QTextDocument *document = documentAt(spot);
    const int position = int(marksIn(document->toPlainText(), m_marked).value(0).start);
    const QTextBlock block = document->findBlock(position);
    const qreal blockTop = document->documentLayout()->blockBoundingRect(block).top();
    const QTextLine line = block.layout()->lineForTextPosition(position - block.position());
    const int depth = int(blockTop + (line.isValid() ? line.y() : 0));
    if (spot.piece > 1 || depth > viewport()->height() / 2)
        anchorAt(spot, (viewport()->height() / 3) - depth);
}

void MessageList::shiftPlaced(int pixels)
{
    for (Placed &placed : m_placed)
        placed.top += pixels;
}

void MessageList::placeDownwards()
{
    for (std::optional<Spot> spot = after(m_placed.last().spot);
         spot && m_placed.last().bottom() < viewport()->height(); spot = after(*spot))
        m_placed << Placed{*spot, m_placed.last().bottom(), heightOf(*spot)};
}

void MessageList::layOut()
{
    m_placed.clear();
    viewport()->update();
    if (m_rows.isEmpty())
        return updateScrollBar();
    if (m_seeksMark)
        seekMark();
    const int floor = viewport()->height() - endMargin;
    Spot first = m_anchor.value_or(Spot{m_rows.size() - 1, std::numeric_limits<int>::max()});
    first.piece = std::min(first.piece, pieceCount(first.row) - 1);
    const int height = heightOf(first);
    m_placed << Placed{first, m_anchor ? m_anchorTop : floor - height, height};
    placeDownwards();
    shiftPlaced(std::max(floor - m_placed.last().bottom(), 0));
    for (std::optional<Spot> spot = before(first); spot && m_placed.first().top > 0;
         spot = before(*spot)) {
        const int above = heightOf(*spot);
        m_placed.prepend({*spot, m_placed.first().top - above, above});
    }
    shiftPlaced(-std::max(m_placed.first().top, 0));
    placeDownwards();
    while (m_placed.size() > 1 && m_placed.first().bottom() <= 0)
        m_placed.removeFirst();
    while (m_placed.size() > 1 && m_placed.last().top >= viewport()->height())
        m_placed.removeLast();

    m_pages->at(m_placed.first().spot.row - rowsAhead);
    m_pages->at(m_placed.last().spot.row + rowsAhead);
    updateScrollBar();
    emit scrolled();
}

void MessageList::scrollBy(int pixels)
{
    anchorInSight();
    m_anchorTop -= std::clamp(pixels, -viewport()->height(), viewport()->height());
    layOut();
}

/// How many of the scroll bar's values a row has.
int MessageList::scrollUnit() const
{
    return int(std::clamp<qsizetype>((1 << 30) / (m_rows.size() + 1), 1, 10'000));
}

void MessageList::updateScrollBar()
{
    QScrollBar *bar = verticalScrollBar();
    if (bar->isSliderDown())
        return;
    const QScopedValueRollback moving(m_movesScrollBar, true);
    if (m_placed.isEmpty())
        return bar->setRange(0, 0);
    const Placed &first = m_placed.first();
    const double pieces = double(first.spot.piece) - (double(first.top) / first.height);
    const int value = int(std::ceil(
        scrollUnit() * (double(first.spot.row) + (pieces / double(pieceCount(first.spot.row))))));
    const bool isAtEnd =
        !after(m_placed.last().spot) && m_placed.last().bottom() <= viewport()->height();
    if (isAtEnd)
        m_scrollEnd = value;
    const bool knowsEnd = isAtEnd || m_scrollEnd > value;
    bar->setRange(0, knowsEnd ? m_scrollEnd : int(m_rows.size()) * scrollUnit());
    bar->setPageStep(6 * scrollUnit());
    bar->setSingleStep(scrollUnit() / 3);
    bar->setValue(value);
}

void MessageList::scrollContentsBy(int, int)
{
    const QScrollBar *bar = verticalScrollBar();
    if (m_movesScrollBar || m_rows.isEmpty())
        return;
    const qsizetype row = std::min<qsizetype>(bar->value() / scrollUnit(), m_rows.size() - 1);
    const double pieces =
        double(bar->value() % scrollUnit()) * double(pieceCount(row)) / scrollUnit();
    const Spot spot{row, qsizetype(pieces)};
    anchorAt(spot, int((double(spot.piece) - pieces) * heightOf(spot)));
    if (bar->value() == bar->maximum())
        m_anchor.reset();
    layOut();
}

void MessageList::resizeEvent(QResizeEvent *)
{
    layOut();
}

void MessageList::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        m_typesetter->clear();
        layOut();
    }
    QAbstractScrollArea::changeEvent(event);
}

} // namespace sq
