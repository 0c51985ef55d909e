#include "questlog/questdelegate.h"

#include "base/text.h"
#include "common/theme.h"
#include "common/widgets.h"
#include "look/shapes.h"

#include <QPainter>

namespace sq {
namespace {

constexpr int side = 6 + space::inset;
constexpr int iconSize = 16;
constexpr int leading = 3;
constexpr qreal small = 0.9;

/// Each state has a shape of its own, as well as a colour.
std::pair<const char *, Tone> signOf(const Overview &overview, const Quest &quest)
{
    if (quest.state != QuestState::Active)
        return {quest.state == QuestState::Backlog ? "backlog" : "check", Tone::Muted};
    if (overview.isAway(quest.id))
        return {"away", Tone::Muted};
    constexpr std::pair<const char *, Tone> needs[] = {{"asking", Tone::Warning},
                                                       {"finished", Tone::Accent},
                                                       {"limit", Tone::Danger},
                                                       {"waiting", Tone::Danger}};
    if (const Attention attention = overview.attentionOf(quest); attention != Attention::None)
        return needs[int(attention) - 1];
    if (overview.isSettingUp(quest.id))
        return {"cycle", Tone::Success};
    constexpr std::pair<const char *, Tone> signs[] = {{"stop", Tone::Muted},
                                                       {"working", Tone::Success},
                                                       {"idle", Tone::Muted},
                                                       {"asking", Tone::Muted}};
    return signs[int(quest.activity)];
}

QRect takeSquare(QRect &line, int size)
{
    const QRect square(line.right() - size + 1, line.center().y() - (size / 2) + 1, size, size);
    line.setRight(square.left() - space::gap);
    return square;
}

void drawGauge(QPainter &painter, QRect &line, int percent)
{
    const Tone tone = percent >= 80 ? Tone::Warning : Tone::Muted;
    drawAtEnd(painter, line, QString("%1%").arg(percent), tone, space::tight);
    const QRect ring = takeSquare(line, 8);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(faded(colour(tone), 0.3), 2));
    painter.drawEllipse(ring);
    painter.setPen(QPen(colour(tone), 2));
    painter.drawArc(ring, 90 * 16, -percent * 360 * 16 / 100);
}

/// How long ago within a week, then the day, and the year only for another one.
QString whenText(qint64 time)
{
    const QDateTime then = QDateTime::fromMSecsSinceEpoch(time);
    const QDateTime now = QDateTime::currentDateTime();
    if (then.daysTo(now) < 7)
        return then.secsTo(now) < 60 ? Tr::tr("now") : shortDuration(then.secsTo(now));
    //: A date's format, as for QDate::toString()
    const QString thisYear = Tr::tr("MMM d");
    return QLocale().toString(then.date(),
                              then.date().year() == now.date().year() ? thisYear : "yyyy-MM-dd");
}

} // namespace

QSize QuestDelegate::sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const
{
    const int line = option.fontMetrics.height() + leading;
    const Quest *quest = m_model->rowAt(index).quest;
    if (!quest)
        return {200, line + space::margin};
    return {200, ((m_model->newsOf(*quest).isEmpty() ? 2 : 3) * line) + (2 * space::gap)};
}

QRect QuestDelegate::badgeRect(const QRect &row, const QFont &font, const QModelIndex &index) const
{
    const Quest *quest = m_model->rowAt(index).quest;
    if (!quest || quest->state == QuestState::Completed || m_model->badgeOf(*quest).isEmpty())
        return {};
    const QFontMetrics metrics(scaled(font, small));
    const int width =
        side + metrics.horizontalAdvance(m_model->badgeOf(*quest)) + space::gap + iconSize;
    return {row.bottomRight() - QPoint(width, metrics.height() + space::inset), row.bottomRight()};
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
    QRect line = option.rect.adjusted(side, space::gap, -side, 0);
    painter.setFont(captionFont(option.font));
    if (!row.isNeedy)
        shapes::chevron(painter, QRectF(takeSquare(line, 8)).center(),
                        m_model->isCollapsed(row.group) ? Qt::RightArrow : Qt::DownArrow,
                        colour(Tone::Muted));
    if (row.count > 0 || !row.isNeedy)
        drawAtEnd(painter, line, QLocale().toString(row.count), Tone::Muted);
    drawElided(painter, line, index.data().toString().toUpper(), Tone::Muted);
}

void QuestDelegate::paintQuest(QPainter &painter, const QStyleOptionViewItem &option,
                               const Quest &quest) const
{
    const Overview &overview = m_model->overview();
    const Glance glance = overview.glances.value(quest.id);
    const bool isNeedy = overview.attentionOf(quest) != Attention::None;
    const bool isOpen = quest.state != QuestState::Completed;
    const QString news = m_model->newsOf(quest);
    const int step = option.fontMetrics.height() + leading;
    QRect first = option.rect.adjusted(side + iconSize + space::gap, space::gap, -side, 0);
    first.setHeight(step);
    QRect middle = first.translated(0, step);
    QRect last = middle.translated(0, news.isEmpty() ? 0 : step);
    const auto [sign, tone] = signOf(overview, quest);
    icon(sign, tone)
        .paint(&painter, {option.rect.left() + side, first.center().y() - (iconSize / 2) + 1,
                          iconSize, iconSize});

    painter.setFont(scaled(option.font, small));
    const qint64 time = isNeedy                       ? glance.since
                        : glance.saidAt > 0 && isOpen ? glance.saidAt
                                                      : quest.updated;
    QStringList state;
    if (quest.state == QuestState::Active)
        state << activityText(overview, quest);
    if (!overview.isSettingUp(quest.id)
        && (quest.activity != Activity::Working || glance.saidAt > 0))
        state << whenText(time);
    drawAtEnd(painter, first, state.join(" · "), tone);

    if (const QString badge = m_model->badgeOf(quest); !badge.isEmpty() && isOpen) {
        drawAtEnd(painter, last, badge, Tone::Warning, space::tight);
        icon("scroll", Tone::Warning).paint(&painter, takeSquare(last, 14));
    }
    drawCounts(painter, last, glance.added, glance.removed);
    if (quest.contextPercent > 0 && isOpen)
        drawGauge(painter, news.isEmpty() ? last : middle, quest.contextPercent);
    drawElided(painter, last, m_model->detailsOf(quest), Tone::Muted, Qt::ElideMiddle);
    const PullRequest pull = overview.pulls.value(quest.id);
    const bool fails = pull.isOpen() && pull.checks == CheckState::Failing && !isNeedy
                       && quest.activity != Activity::Working;
    drawElided(painter, middle, news, fails ? Tone::Danger : isOpen ? Tone::Text : Tone::Muted);

    painter.setFont(scaled(option.font, 1, isNeedy));
    drawElided(painter, first, quest.title, isOpen ? Tone::Text : Tone::Muted);
}

} // namespace sq
