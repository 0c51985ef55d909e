#include "common/banner.h"

#include "base/text.h"
#include "common/widgets.h"

#include <QPainter>
#include <QToolButton>

namespace sq {

Banner::Banner(QWidget *parent)
    : QWidget(parent), m_label(plainLabel()), m_button(new QPushButton),
      m_showAll(
          button(tr("Show All"), this, [this] { showList(this, tr("Problems"), m_problems); }))
{
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_button->setAutoDefault(false);
    auto *dismiss = new QToolButton;
    dismiss->setIcon(icon("close"));
    dismiss->setAutoRaise(true);
    dismiss->setAccessibleName(tr("Dismiss"));
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(36, 6, 6, 6);
    layout->addWidget(m_label, 1);
    layout->addWidget(m_showAll);
    layout->addWidget(m_button);
    layout->addWidget(dismiss);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    connect(m_button, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(m_action, [] {})();
    });
    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &QWidget::hide);
    hide();
}

void Banner::present(const QString &text, Tone tone)
{
    m_tone = tone;
    m_label->setText(elide(text, 900));
    m_button->hide();
    m_showAll->hide();
    m_timer.stop();
    show();
    update();
}

void Banner::showError(const QString &text)
{
    present(text, Tone::Danger);
}

void Banner::showProblems(const QString &lead, const QStringList &problems)
{
    constexpr qsizetype mostShown = 3;
    showError((lead + '\n' + problems.mid(0, mostShown).join('\n')).trimmed());
    m_problems = problems;
    m_showAll->setVisible(!m_label->text().endsWith(problems.join('\n').trimmed()));
}

void Banner::showNews(const QString &text, bool stays)
{
    present(text, Tone::Accent);
    if (!stays)
        m_timer.start(std::chrono::seconds(12));
}

void Banner::offer(const QString &label, const std::function<void()> &action)
{
    m_action = action;
    m_button->setText(label);
    m_button->show();
}

QString Banner::text() const
{
    return isHidden() ? QString() : m_label->text();
}

void Banner::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(faded(colour(m_tone), 0.5));
    painter.setBrush(faded(colour(m_tone), 0.12));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    icon(m_tone == Tone::Danger ? "waiting" : "info", m_tone)
        .paint(&painter, {10, (height() - 18) / 2, 18, 18});
}

} // namespace sq
