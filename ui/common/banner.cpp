#include "common/banner.h"

#include "base/text.h"
#include "common/widgets.h"
#include "look/shapes.h"

#include <QPainter>
#include <QToolButton>

namespace sq {
namespace {

constexpr int shadow = 4;
constexpr int signSize = 16;
constexpr int textIndent = shadow + space::inset + signSize + space::gap;
constexpr int narrowest = 320;
constexpr int widest = 560;
constexpr qsizetype longestShown = 700;

} // namespace

Banner::Banner(QWidget *host) : QWidget(host), m_label(plainLabel()), m_buttons(row({nullptr}))
{
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_label->setFocusPolicy(Qt::NoFocus);
    m_label->setContentsMargins(0, 6, 0, 6);
    m_label->setMinimumWidth(1); // A long path must not widen it.
    QToolButton *dismiss = iconButton("close", tr("Dismiss"), this, [this] { hide(); });
    dismiss->setFocusPolicy(Qt::TabFocus);
    QHBoxLayout *words = row({m_label});
    words->setStretch(0, 1);
    words->addWidget(dismiss, 0, Qt::AlignTop);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(textIndent, shadow + 6, shadow + space::gap, shadow + space::gap);
    layout->setSpacing(2);
    m_buttons->setSpacing(6);
    layout->addLayout(words);
    layout->addLayout(m_buttons);
    setAttribute(Qt::WA_NoMousePropagation);

    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &QWidget::hide);
    host->installEventFilter(this);
    hide();
}

void Banner::floatAtTop()
{
    m_isAtTop = true;
}

void Banner::floatOver(QWidget *anchor)
{
    m_anchor = anchor;
    anchor->installEventFilter(this);
}

bool Banner::eventFilter(QObject *, QEvent *event)
{
    if (event->type() == QEvent::Resize && !isHidden())
        place();
    return false;
}

void Banner::place()
{
    constexpr int rowOfButtons = 48;
    const QWidget *host = parentWidget();
    const bool isAnchored = m_anchor && m_anchor->isVisible();
    const QRect area =
        isAnchored ? QRect(m_anchor->mapTo(host, QPoint()), m_anchor->size()) : host->rect();
    const int width =
        std::min(std::clamp(area.width() - space::margin, narrowest, widest), host->width());

    int needed = textIndent + space::margin;
    for (const QPushButton *offer : std::as_const(m_offers))
        needed += offer->sizeHint().width() + space::gap;
    m_buttons->setDirection(needed > width ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    // Nested layouts keep their heights until they are next laid out.
    for (QLayout *nested : findChildren<QLayout *>())
        nested->invalidate();
    const int height = layout()->totalHeightForWidth(width);
    // One that is wider than its anchor leaves alone what lies to the right, which is the terminal.
    const int left = std::min(area.center().x() - (width / 2), area.right() - width);
    const int foot = area.bottom() - space::gap - (isAnchored ? 0 : rowOfButtons);
    setGeometry(std::max(left, 0), m_isAtTop ? space::gap : std::max(foot - height, 0), width,
                height);
    layout()->activate();
    raise();
}

void Banner::present(const QString &text, Tone tone)
{
    for (QPushButton *offer : std::exchange(m_offers, {})) {
        offer->hide();
        offer->deleteLater();
    }
    m_tone = tone;
    m_label->setText(elide(text, longestShown));
    m_timer.stop();
    show();
    place();
    update();
}

void Banner::showError(const QString &text)
{
    present(text, Tone::Danger);
    if (text.size() > longestShown)
        addButton(tr("Show All"), [this, text] { showList(this, tr("Problems"), {text}); });
}

void Banner::showProblems(const QString &lead, const QStringList &problems)
{
    constexpr qsizetype mostShown = 3;
    present((lead + '\n' + problems.mid(0, mostShown).join('\n')).trimmed(), Tone::Danger);
    if (!m_label->text().endsWith(problems.join('\n').trimmed()))
        addButton(tr("Show All"), [this, problems] { showList(this, tr("Problems"), problems); });
}

void Banner::showNews(const QString &text, bool stays)
{
    present(text, Tone::Accent);
    if (!stays)
        m_timer.start(std::chrono::seconds(12));
}

void Banner::addButton(const QString &label, const std::function<void()> &action)
{
    m_offers << button(QString(label).replace('&', "&&"), this, action);
    m_offers.last()->setFocusPolicy(Qt::TabFocus); // A click leaves the keyboard where it is.
    m_buttons->addWidget(m_offers.last());
    m_offers.last()->show();
    place();
}

void Banner::offer(const QString &label, const std::function<void()> &action)
{
    addButton(label, [this, action] {
        hide();
        action();
    });
}

QString Banner::text() const
{
    return isHidden() ? QString() : m_label->text();
}

void Banner::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    for (int ring = 0; ring < shadow; ++ring)
        shapes::box(painter, rect().adjusted(ring, ring + 1, -ring, -ring),
                    faded(Qt::black, isDark() ? 0.08 : 0.025), Qt::transparent,
                    space::inset - ring);
    const QRect card = rect().adjusted(shadow, shadow, -shadow, -shadow);
    shapes::box(painter, card, colour(Tone::Floating),
                m_tone == Tone::Danger ? faded(colour(m_tone), 0.6) : colour(Tone::Edge),
                space::gap);
    icon(m_tone == Tone::Danger ? "waiting" : "info", m_tone)
        .paint(&painter, {card.left() + space::inset, card.top() + 13, signSize, signSize});
}

} // namespace sq
