#include "window/questactions.h"

#include "common/banner.h"
#include "common/keptdialog.h"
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
    const auto separate = [this] { m_actions << separator(this); };
    const auto add = [this](const QString &name, const QString &text, const char *keys,
                            const QString &sign, const std::function<void()> &action) {
        m_actions << makeAction(this, name, text, keys, sign, action);
    };
    add("handoff", tr("Handoff Quest"), "Ctrl+Shift+H", "scroll", [this] { handOff(m_quest.id); });
    separate();
    add("start", tr("Start"), "Ctrl+Shift+R", "play", [this] { start(&Desk::start); });
    add("start-anyway", tr("Start Anyway"), "", {}, [this] { start(&Desk::startWithoutSetUp); });
    add("stop", tr("Stop"), "Ctrl+Shift+S", "stop", [this] { run(m_quest.id, &Desk::stop); });
    add("cycle", tr("Cycle Session"), "Ctrl+Shift+Y", "cycle", [this] { cycle(); });
    add("why", tr("Why Is It Waiting?"), "Ctrl+Shift+W", "info", [this] { explain(); });
    add("dismiss", tr("Mark as Dealt With"), "", {}, [this] { run(m_quest.id, &Desk::dismiss); });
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

QAction *QuestActions::named(const QString &name) const
{
    return findChild<QAction *>(name);
}

void QuestActions::setQuests(const QList<Quest> &quests)
{
    m_quests = quests;
    const Quest before = std::exchange(m_quest, quests.size() == 1 ? quests.first() : Quest());
    if (before.id != m_quest.id) {
        m_obstacle.clear();
        emit obstacleChanged({});
    }
    if (before.id != m_quest.id || before.activity != m_quest.activity || !m_obstacle.isEmpty())
        checkFolder();
    enable();
}

void QuestActions::checkFolder()
{
    Backend::drop(this);
    if (m_quest.id == 0 || m_quest.activity != Activity::Stopped)
        return;
    m_backend.load(
        this, [quest = m_quest](const Desk &desk) { return desk.checkFolderOf(quest); },
        [this](const Result<> &found) {
            m_obstacle = found ? QString() : found.error().message;
            emit obstacleChanged(m_obstacle);
            enable();
        });
}

void QuestActions::enable()
{
    const QList<Quest> &quests = m_quests;
    const Quest &quest = m_quest;
    const Overview &overview = m_backend.overview();
    const bool open = quest.state != QuestState::Completed;
    const bool runs = quest.activity != Activity::Stopped || overview.isSettingUp(quest.id);
    const bool canStart = open && m_obstacle.isEmpty();
    const QHash<QString, bool> possible{
        {"handoff", quest.session != 0},
        {"start", canStart && !runs},
        {"start-anyway", canStart && overview.setUps.contains(quest.id)},
        {"stop", runs},
        {"cycle", canStart && quest.session != 0},
        {"dismiss", overview.attentionOf(quest) != Attention::None}};
    named("start-anyway")->setVisible(possible["start-anyway"]);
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
    const auto make = [this, quest, until] {
        auto *courier = new CourierDialog(m_backend, quest, m_window, until);
        connect(courier, &CourierDialog::sent, this,
                [this](const Handoff &handoff, const QString &news) {
                    m_banner.showNews(news, !isDelivered(handoff.delivery));
                    if (handoff.target != 0)
                        m_banner.offer(tr("Go to Quest"), [this, target = handoff.target] {
                            emit questRequested(target);
                        });
                });
        return courier;
    };
    presentKept(m_window, QString("handoff-%1-%2-").arg(quest).arg(until.session) + until.where,
                make, Qt::NonModal);
}

void QuestActions::cycle()
{
    presentKept(m_window, QString("cycle-%1").arg(m_quest.id), [this, quest = m_quest] {
        auto *dialog = new CycleDialog(m_backend, quest, m_window);
        connect(dialog, &CycleDialog::cycled, this,
                [this](const QString &news) { m_banner.showNews(news); });
        return dialog;
    });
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

void QuestActions::start(const Work &work)
{
    // By the time that it has started, the user may be typing to another.
    run(m_quest.id, work, [this, id = m_quest.id] {
        if (id == m_quest.id)
            emit terminalRequested();
    });
}

void QuestActions::edit()
{
    m_backend.run(
        this, [id = m_quest.id](const Desk &desk) { return desk.draftOf(id); },
        [this](const Result<QuestDraft> &draft) {
            if (m_banner.accept(draft))
                presentKept(m_window, QString("edit-%1").arg(draft->quest.id), [this, draft] {
                    return new QuestDialog(m_backend, *draft, 0, m_window);
                });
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
