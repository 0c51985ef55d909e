#include "questlog/questdelegate.h"

#include "common/theme.h"
#include "common/widgets.h"

#include <QPainter>

namespace sq {
namespace {

constexpr int padding = 8;
constexpr int iconSize = 16;
constexpr int gap = 8;

std::pair<const char *, Tone> signOf(const Quest &quest)
{
    if (quest.state != QuestState::Active)
        return {quest.state == QuestState::Backlog ? "backlog" : "check", Tone::Muted};
    constexpr std::pair<const char *, Tone> signs[] = {{"stop", Tone::Muted},
                                                       {"working", Tone::Accent},
                                                       {"idle", Tone::Accent},
                                                       {"waiting", Tone::Warning}};
    return signs[int(quest.activity)];
}

/// Draws at the right end of the line, and takes that part off it.
void drawAtEnd(QPainter &painter, QRect &line, const QString &text, Tone tone)
{
    painter.setPen(colour(tone));
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, text);
    line.setRight(line.right() - painter.fontMetrics().horizontalAdvance(text) - (gap / 2));
}

QRect takeSquare(QRect &line, int size)
{
    const QRect square(line.right() - size + 1, line.center().y() - (size / 2) + 1, size, size);
    line.setRight(square.left() - gap);
    return square;
}

void drawGauge(QPainter &painter, QRect &line, int percent)
{
    const Tone tone = percent >= 80 ? Tone::Warning : Tone::Muted;
    drawAtEnd(painter, line, QString("%1%").arg(percent), tone);
    const QRect ring = takeSquare(line, 10);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(faded(colour(tone), 0.3), 2));
    painter.drawEllipse(ring);
    painter.setPen(QPen(colour(tone), 2));
    painter.drawArc(ring, 90 * 16, -percent * 360 * 16 / 100);
}

void drawElided(QPainter &painter, const QRect &line, const QString &text, Tone tone,
                Qt::TextElideMode mode)
{
    painter.setPen(colour(tone));
    painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(text, mode, line.width()));
}

/// The time for today, and the year only for another one.
QString whenText(qint64 time)
{
    const QDateTime then = QDateTime::fromMSecsSinceEpoch(time);
    const QDate today = QDate::currentDate();
    if (then.date() == today)
        return then.toString("HH:mm");
    //: A date's format, as for QDate::toString()
    const QString thisYear = Tr::tr("MMM d");
    return QLocale().toString(then.date(),
                              then.date().year() == today.year() ? thisYear : "yyyy-MM-dd");
}

} // namespace

QSize QuestDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const int line = option.fontMetrics.height();
    return {200, m_model->rowAt(index).quest ? (2 * line) + (2 * padding) + 4 : line + 16};
}

QRect QuestDelegate::badgeRect(const QRect &row, const QFont &font, const QModelIndex &index) const
{
    const Quest *quest = m_model->rowAt(index).quest;
    if (!quest || quest->state == QuestState::Completed || m_model->badgeOf(*quest).isEmpty())
        return {};
    const int text = QFontMetrics(scaled(font, 0.9)).horizontalAdvance(m_model->badgeOf(*quest));
    return {QPoint(row.right() - 14 - text - gap - iconSize, row.center().y()), row.bottomRight()};
}

void QuestDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option,
                          const QModelIndex &index) const
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    drawRowBackground(*painter, option);
    if (const Quest *quest = m_model->rowAt(index).quest)
        paintQuest(*painter, option, *quest);
    else
        paintHeading(*painter, option, index);
    painter->restore();
}

void QuestDelegate::paintHeading(QPainter &painter, const QStyleOptionViewItem &option,
                                 const QModelIndex &index) const
{
    const QuestModel::Row row = m_model->rowAt(index);
    QRect line = option.rect.adjusted(14, 4, -14, 0);
    painter.setFont(scaled(option.font, 0.92, true));
    drawAtEnd(painter, line, QLocale().toString(row.count), Tone::Muted);
    drawElided(painter, line,
               (m_model->isCollapsed(row.group) ? "▸  " : "▾  ") + index.data().toString(),
               Tone::Muted, Qt::ElideRight);
}

void QuestDelegate::paintQuest(QPainter &painter, const QStyleOptionViewItem &option,
                               const Quest &quest) const
{
    const int height = option.fontMetrics.height();
    QRect first(option.rect.left() + 14 + iconSize + gap, option.rect.top() + padding,
                option.rect.width() - 28 - iconSize - gap, height);
    QRect second = first.translated(0, height + 4);
    const auto [sign, tone] = signOf(quest);
    icon(sign, tone)
        .paint(&painter, {option.rect.left() + 14, first.center().y() - (iconSize / 2) + 1,
                          iconSize, iconSize});

    painter.setFont(scaled(option.font, 0.9));
    if (quest.state == QuestState::Active)
        drawAtEnd(painter, first, activityText(quest), tone);
    if (const QString badge = m_model->badgeOf(quest);
        !badge.isEmpty() && quest.state != QuestState::Completed) {
        drawAtEnd(painter, second, badge, Tone::Warning);
        icon("scroll", Tone::Warning).paint(&painter, takeSquare(second, 14));
    }
    if (quest.contextPercent > 0 && quest.state != QuestState::Completed)
        drawGauge(painter, second, quest.contextPercent);
    if (quest.activity == Activity::Stopped)
        drawAtEnd(painter, quest.state == QuestState::Active ? second : first,
                  whenText(quest.updated), Tone::Muted);
    drawElided(painter, second, m_model->detailsOf(quest), Tone::Muted, Qt::ElideMiddle);
    painter.setFont(scaled(option.font, 1, quest.activity != Activity::Stopped));
    drawElided(painter, first.adjusted(0, 0, -4, 0), quest.title,
               quest.state == QuestState::Completed ? Tone::Muted : Tone::Text, Qt::ElideRight);
}

} // namespace sq
