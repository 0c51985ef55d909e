#include "window/questactions.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "courier/courierdialog.h"
#include "quest/cycledialog.h"
#include "quest/questdialog.h"
#include "quest/whydialog.h"
#include "window/questbatch.h"

#include <QAction>

namespace sq {

QuestActions::QuestActions(Backend &backend, Banner &banner, QWidget *window)
    : QObject(window), m_backend(backend), m_banner(banner), m_window(window),
      m_batch(new QuestBatch(backend, banner, window))
{
    const auto separate = [this] {
        m_actions << new QAction(this);
        m_actions.last()->setSeparator(true);
    };
    add("handoff", tr("Handoff Quest"), "Ctrl+Shift+H", "scroll", [this] { handOff(m_quest.id); });
    separate();
    add("start", tr("Start"), "Ctrl+Shift+R", "play", [this] { start(); });
    add("stop", tr("Stop"), "Ctrl+Shift+S", "stop", [this] { run(m_quest.id, &Desk::stop); });
    add("cycle", tr("Cycle Session"), "Ctrl+Shift+Y", "cycle", [this] {
        connect(present(new CycleDialog(m_backend, m_quest, m_window)), &CycleDialog::cycled, this,
                [this](const QString &news) { m_banner.showNews(news); });
    });
    add("why", tr("Why Is It Waiting?"), "Ctrl+Shift+W", "info", [this] { explain(); });
    separate();
    add("edit", tr("Edit"), "Ctrl+Shift+E", {}, [this] { edit(); });
    add("backlog", {}, "Ctrl+Shift+B", "backlog",
        [this] { m_batch->move(m_quests, QuestState::Backlog); });
    add("complete", {}, "Ctrl+Shift+D", "check",
        [this] { m_batch->move(m_quests, QuestState::Completed); });
    add("restore", {}, "Ctrl+Shift+Z", {}, [this] { m_batch->restore(m_quests); });
    separate();
    add("delete", {}, "Ctrl+Shift+Del", "close", [this] { m_batch->remove(m_quests); });
    setQuests({});
}

void QuestActions::add(const QString &name, const QString &text, const char *keys,
                       const QString &sign, const std::function<void()> &action)
{
    auto *added = new QAction(sign.isEmpty() ? QIcon() : icon(sign), text, this);
    added->setObjectName(name);
    added->setShortcut(QKeySequence(keys));
    connect(added, &QAction::triggered, this, action);
    m_actions << added;
}

QAction *QuestActions::named(const QString &name) const
{
    return findChild<QAction *>(name);
}

void QuestActions::setQuests(const QList<Quest> &quests)
{
    m_quests = quests;
    m_quest = quests.size() == 1 ? quests.first() : Quest();
    const Quest &quest = m_quest;
    const bool open = quest.state != QuestState::Completed;
    const bool runs = quest.activity != Activity::Stopped;
    const QHash<QString, bool> possible{{"handoff", quest.session != 0},
                                        {"start", open && !runs},
                                        {"stop", runs},
                                        {"cycle", open && quest.session != 0}};
    for (QAction *action : std::as_const(m_actions))
        action->setEnabled(quest.id != 0 && possible.value(action->objectName(), true));
    named("start")->setText(quest.session != 0 ? tr("Resume") : tr("Start"));

    const int all = int(quests.size());
    const int done = int(std::ranges::count(quests, QuestState::Completed, &Quest::state));
    const int movable = all - int(std::ranges::count(quests, QuestState::Backlog, &Quest::state));
    const auto offer = [&](const QString &name, int count, const QString &one,
                           const QString &several) {
        named(name)->setEnabled(count > 0);
        named(name)->setText(all > 1 && count > 0 ? several : one);
    };
    offer("backlog", movable, tr("Move to Backlog"),
          tr("Move %n Quest(s) to Backlog", nullptr, movable));
    offer("complete", all - done, tr("Complete"), tr("Complete %n Quest(s)", nullptr, all - done));
    offer("restore", done, tr("Restore"), tr("Restore %n Quest(s)", nullptr, done));
    offer("delete", all, tr("Delete"), tr("Delete %n Quest(s)", nullptr, all));
}

void QuestActions::run(qint64 quest, const Work &work, const std::function<void()> &then)
{
    m_banner.hide(); // What it says or offers to undo is about to be out of date.
    m_backend.run(
        this, [quest, work](const Desk &desk) { return work(desk, quest); },
        [this, then](const Result<Quest> &done) {
            if (m_banner.accept(done) && then)
                then();
        });
}

void QuestActions::handOff(qint64 quest, const SessionLine &until)
{
    auto *courier = new CourierDialog(m_backend, quest, m_window, until);
    connect(courier, &CourierDialog::sent, this,
            [this](const Handoff &handoff, const QString &news) {
                m_banner.showNews(news, !isDelivered(handoff.delivery));
                m_banner.offer(tr("Go to Quest"),
                               [this, target = handoff.target] { emit questRequested(target); });
            });
    courier->show();
}

void QuestActions::explain()
{
    // The user is to judge by the terminal, so that stays in sight and in reach.
    emit terminalRequested();
    delete m_window->findChild<WhyDialog *>();
    auto *dialog = new WhyDialog(m_backend, m_quest, m_window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->show();
}

void QuestActions::start()
{
    run(m_quest.id, &Desk::start, [this] { emit terminalRequested(); });
}

void QuestActions::edit()
{
    m_backend.run(
        this, [id = m_quest.id](const Desk &desk) { return desk.draftOf(id); },
        [this](const Result<QuestDraft> &draft) {
            if (m_banner.accept(draft))
                present(new QuestDialog(m_backend, *draft, 0, m_window));
        });
}

void QuestActions::move(const QList<qint64> &quests, QuestState group)
{
    const QSet<qint64> ids(quests.begin(), quests.end());
    QList<Quest> dropped;
    std::ranges::copy_if(m_backend.overview().quests, std::back_inserter(dropped),
                         [&](const Quest &quest) { return ids.contains(quest.id); });
    m_batch->move(dropped, group);
}

} // namespace sq
