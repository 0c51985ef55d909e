#include "search/resultdelegate.h"

#include "common/theme.h"
#include "common/widgets.h"

#include <QPainter>
#include <QTextLayout>

namespace sq {
namespace {

constexpr int margin = 14;
constexpr int padding = 7;
constexpr int leading = 2;

int excerptLinesOf(const ResultRow &row)
{
    return row.excerpt.isEmpty() ? 0 : row.kind == ResultRow::Kind::Conversation ? 2 : 1;
}

/// Drops the excerpt's start where that would push its first mark out of sight.
void bringMarkForward(ResultRow &row, qsizetype room)
{
    if (row.marks.isEmpty() || row.marks.first().start <= room)
        return;
    const qsizetype first = std::min(row.marks.first().start, row.excerpt.size() - 1);
    qsizetype cut = std::max<qsizetype>(first - room, 0);
    if (const qsizetype space = row.excerpt.indexOf(' ', cut); space >= 0 && space < first)
        cut = space + 1;
    else if (row.excerpt.at(cut).isLowSurrogate())
        ++cut;
    row.excerpt = "…" + row.excerpt.sliced(cut);
    for (Mark &mark : row.marks)
        mark.start -= cut - 1;
}

/// Returns where the last line starts.
int breakLines(QTextLayout &layout, int lines, int width, int height)
{
    int start = 0;
    layout.beginLayout();
    for (int number = 0; number < lines; ++number) {
        QTextLine line = layout.createLine();
        if (!line.isValid())
            break;
        line.setLineWidth(number + 1 < lines ? width : 2 * width);
        line.setPosition(QPointF(0, number * height));
        start = line.textStart();
    }
    layout.endLayout();
    return start;
}

void drawExcerpt(QPainter &painter, const QRect &firstLine, ResultRow row)
{
    const QFontMetrics metrics = painter.fontMetrics();
    const int lines = excerptLinesOf(row);
    bringMarkForward(row, lines * firstLine.width() / (4 * metrics.averageCharWidth()));
    QTextLayout layout(row.excerpt, painter.font());
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    const int last = breakLines(layout, lines, firstLine.width(), firstLine.height());
    layout.setText(
        row.excerpt.first(last)
        + metrics.elidedText(row.excerpt.sliced(last), Qt::ElideRight, firstLine.width()));
    QList<QTextLayout::FormatRange> formats;
    for (const Mark &mark : std::as_const(row.marks)) {
        QTextCharFormat format;
        format.setBackground(markColour());
        formats << QTextLayout::FormatRange{int(mark.start), int(mark.length), format};
    }
    layout.setFormats(formats);
    breakLines(layout, lines, firstLine.width(), firstLine.height());
    painter.setPen(colour(Tone::Text));
    layout.draw(&painter, firstLine.topLeft());
}

void drawHit(QPainter &painter, const QStyleOptionViewItem &option, const ResultRow &row)
{
    const int height = option.fontMetrics.height();
    QRect line = option.rect.adjusted(margin, padding, -margin, 0);
    line.setHeight(height);
    painter.setFont(scaled(option.font, 1, true));
    drawElided(painter, line, row.title, Tone::Text);
    line.translate(0, height + leading);
    painter.setFont(scaled(option.font, 0.9));
    const QString date = row.time > 0 ? dayText(row.time) : QString();
    QRect beside = line;
    drawAtEnd(painter, beside, date, Tone::Muted, padding);
    drawElided(painter, beside, row.details, Tone::Muted);
    painter.setFont(option.font);
    if (!row.excerpt.isEmpty())
        drawExcerpt(painter, line.translated(0, height + leading), row);
}

} // namespace

QColor markColour()
{
    return faded(QColor(0xf2b84b), isDark() ? 0.35 : 0.5);
}

QSize ResultDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const ResultRow row = m_model->rowAt(index);
    const int lines = row.isHit() ? 2 + excerptLinesOf(row) : 1;
    return {200,
            (lines * option.fontMetrics.height()) + (2 * (padding + (row.isHit() ? leading : 0)))};
}

void ResultDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option,
                           const QModelIndex &index) const
{
    const ResultRow row = m_model->rowAt(index);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setClipRect(option.rect, Qt::IntersectClip);
    const QRect line = option.rect.adjusted(margin, 0, -margin, 0);
    if (row.kind == ResultRow::Kind::Heading) {
        painter->fillRect(option.rect, colour(Tone::List));
        painter->setFont(scaled(option.font, 0.92, true));
        QRect beside = line;
        drawAtEnd(*painter, beside, row.details, Tone::Muted, padding);
        drawElided(*painter, beside, row.title, Tone::Muted);
    } else {
        drawRowBackground(*painter, option);
        if (row.isHit())
            drawHit(*painter, option, row);
        else
            drawElided(*painter, line, row.title, Tone::Accent);
    }
    painter->restore();
}

} // namespace sq
