#include "window/workbench.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"
#include "desk/words.h"
#include "terminal/shellpanel.h"
#include "terminal/terminaltab.h"

#include <QSplitter>

namespace sq {

Workbench::Workbench(Backend &backend, Banner &banner)
    : m_backend(backend), m_banner(banner), m_agent(new TerminalTab(backend)),
      m_shell(new ShellPanel(backend, banner)), m_terminals(new QSplitter(Qt::Vertical)),
      m_columns(new QSplitter), m_limit(new Banner(m_agent))
{
    m_terminals->addWidget(m_agent);
    m_terminals->addWidget(m_shell);
    m_columns->addWidget(m_terminals);
    for (QSplitter *splitter : {m_terminals, m_columns})
        splitter->setChildrenCollapsible(false);
    // Or what they hold would widen the window.
    m_agent->setMinimumSize(200, 100);
    m_shell->setMinimumSize(200, 100);
    setShellBeside(false);
    setLayout(column({m_columns}));
    setFocusProxy(m_agent);
    m_limit->floatAtTop();

    connect(m_shell, &ShellPanel::keyboardReleased, m_agent, qOverload<>(&QWidget::setFocus));
    connect(m_shell, &ShellPanel::turnRequested, this,
            [this] { emit actionRequested("shell-beside"); });
    connect(m_columns, &QSplitter::splitterMoved, this,
            [this] { m_columnWidths = m_columns->sizes(); });
}

void Workbench::standBeside(QWidget *widget)
{
    if (m_columns->indexOf(widget) >= 0)
        return;
    m_columns->addWidget(widget);
    widget->show();
    m_columns->setSizes(m_columnWidths);
}

void Workbench::setShellBeside(bool isBeside)
{
    m_terminals->setOrientation(isBeside ? Qt::Horizontal : Qt::Vertical);
    m_terminals->setSizes(isBeside ? QList{6000, 4000} : QList{7000, 3000});
}

void Workbench::showQuest(const Quest &quest)
{
    m_quest = quest;
    m_agent->showQuest(quest);
    m_shell->showQuest(isVisible() ? quest.id : 0);
    showLimit();
}

void Workbench::showEvent(QShowEvent *)
{
    m_shell->showQuest(m_quest.id);
}

void Workbench::hideEvent(QHideEvent *)
{
    m_shell->showQuest(0);
}

void Workbench::showLimit()
{
    const Overview &overview = m_backend.overview();
    const Glance glance = overview.glances.value(m_quest.id);
    const bool isLimited = overview.attentionOf(m_quest) == Attention::Limited
                           && !overview.cycling.contains(m_quest.id);
    const auto limit =
        isLimited ? std::pair(m_quest.id, glance.since) : std::pair<qint64, qint64>();
    if (std::exchange(m_limitShown, limit) == limit)
        return;
    m_limit->hide();
    Backend::drop(m_limit);
    if (isLimited)
        m_backend.load(
            m_limit, [quest = m_quest](const Desk &desk) { return desk.fallbacksFor(quest); },
            [this, reason = glance.reason](const Result<QList<Fallback>> &fallbacks) {
                offerFallbacks(reason, fallbacks.value_or(QList<Fallback>()));
            });
}

void Workbench::offerFallbacks(const QString &reason, const QList<Fallback> &fallbacks)
{
    constexpr qsizetype mostOffered = 2;
    m_limit->showError((tr("%1 is at its usage limit.").arg(Desk::agent(m_quest.agent).name) + '\n'
                        + elide(reason, 200))
                           .trimmed());
    for (const Fallback &fallback : fallbacks.mid(0, mostOffered)) {
        const QString agent = Desk::agent(fallback.agent).name;
        const QString account =
            fallback.account.isEmpty() ? tr("the default account") : elide(fallback.account, 24);
        m_limit->offer(fallback.agent == m_quest.agent ? tr("Carry On as %1").arg(account)
                       : fallback.account.isEmpty()
                           ? tr("Carry On in %1").arg(agent)
                           : tr("Carry On in %1 as %2").arg(agent, account),
                       [this, fallback] { carryOn(fallback); });
    }
    if (fallbacks.isEmpty())
        m_limit->offer(tr("Add an Account…"), [this] { emit actionRequested("settings"); });
    else if (fallbacks.size() > mostOffered)
        m_limit->offer(tr("Other…"), [this] { emit actionRequested("cycle"); });
}

void Workbench::carryOn(const Fallback &fallback)
{
    // With the built-in writer, as the one at its limit may be the writer too.
    const Cycle request{.id = m_quest.id,
                        .agent = fallback.agent,
                        .account = fallback.account.isEmpty() ? "default" : fallback.account,
                        .offline = true};
    m_banner.showNews(tr("Handing off…"), true);
    m_backend.run(
        this, [request](const Desk &desk) { return desk.cycle(request, 0); },
        [this](const Result<Handoff> &handoff) {
            if (m_banner.accept(handoff))
                return m_banner.showNews(describeCycle(*handoff));
            m_limitShown = {};
            showLimit();
        });
}

} // namespace sq
