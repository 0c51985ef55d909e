// The quests that need the user, as the main window tells of them.

#include "window/mainwindow.h"

#include "common/banner.h"
#include "questlog/questlist.h"
#include "window/questpane.h"

#include <QEvent>

namespace sq {

void MainWindow::showAttention()
{
    const qsizetype count = m_backend.overview().needy.size();
    setWindowTitle(count > 0 ? QString("(%1) Sidequest").arg(count) : "Sidequest");
}

/// A host's watcher has no desktop, so the window does this for it.
void MainWindow::notifyOf(const HostStatus &status)
{
    constexpr int mostAtOnce = 3;
    const Overview &overview = m_backend.overview();
    const qint64 seen = m_lastNeeds.value(status.host.id, -1);
    qint64 &latest = m_lastNeeds[status.host.id];
    int told = 0;
    for (const qint64 id : overview.needy) {
        const Glance glance = hostOf(id) == status.host.id ? overview.glances[id] : Glance();
        latest = std::max(latest, glance.since);
        if (seen < 0 || glance.since <= seen || !glance.isUnread()
            || (id == m_inFront && isActiveWindow()) || ++told > mostAtOnce)
            continue;
        const Quest quest = overview.quest(id);
        const QString news = m_quests->model()->newsOf(quest);
        m_backend.run(
            this,
            [title = status.host.name + ": " + quest.title,
             text = news.isEmpty() ? activityText(overview, quest) : news](const Desk &desk) {
                return desk.notify(title, text);
            },
            [](const Result<> &) {});
    }
}

void MainWindow::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::ActivationChange)
        watchReading();
    QMainWindow::changeEvent(event);
}

/// A quest is read once its terminal has been in front for a moment, or it was chosen for its news.
void MainWindow::watchReading()
{
    constexpr std::chrono::milliseconds glimpse(350);
    const Overview &overview = m_backend.overview();
    const QList<Quest> selected = m_quests->selected();
    const qint64 shown = selected.size() == 1 && !isSearching() ? selected.first().id : 0;
    const bool showsTerminal = m_pane->tab() == QuestPane::Tab::Terminal;
    if (shown != m_inFront) {
        // Whatever a custom agent prints counts as news, so what the user has seen must not.
        const Quest left = overview.quest(m_inFront);
        if (showsTerminal && !overview.isAway(left.id) && left.activity != Activity::Stopped
            && Desk::agent(left.agent).isCustom)
            markRead(left.id);
        m_inFront = shown;
        m_inFrontSince = QDateTime::currentMSecsSinceEpoch();
        m_reading.stop();
    }
    const Glance glance = overview.glances.value(shown);
    if (!isActiveWindow() || !glance.isUnread() || overview.isAway(shown)
        || (!showsTerminal && m_inFrontSince < glance.since))
        m_reading.stop();
    else if (!m_reading.isActive())
        m_reading.start(glimpse);
}

void MainWindow::markRead(qint64 quest)
{
    m_backend.run(
        this, [quest](const Desk &desk) { return desk.markRead(quest); },
        [this](const Result<> &marked) { m_banner->accept(marked); });
}

void MainWindow::goToNextNeedy()
{
    const Overview &overview = m_backend.overview();
    const QList<qint64> &needy = overview.needy;
    if (needy.isEmpty())
        return m_banner->showNews(tr("No quest needs you."));
    const auto isNews = [&](qint64 quest) {
        return quest != m_inFront && overview.glances[quest].isUnread();
    };
    const auto unread = std::ranges::find_if(needy, isNews);
    goTo(unread != needy.end() ? *unread : needy[(needy.indexOf(m_inFront) + 1) % needy.size()]);
}

} // namespace sq
