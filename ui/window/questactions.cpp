#include "window/questactions.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"
#include "courier/courierdialog.h"
#include "quest/cycledialog.h"
#include "quest/questdialog.h"
#include "quest/whydialog.h"

#include <QAction>

namespace sq {

QuestActions::QuestActions(Backend &backend, Banner &banner, QWidget *window)
    : QObject(window), m_backend(backend), m_banner(banner), m_window(window)
{
    const auto separate = [this] {
        m_actions << new QAction(this);
        m_actions.last()->setSeparator(true);
    };
    add("handoff", tr("Handoff Quest"), "Ctrl+Shift+H", "scroll", [this] { handOff(); });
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
    add("backlog", tr("Move to Backlog"), "Ctrl+Shift+B", "backlog",
        [this] { run(m_quest.id, &Desk::moveToBacklog); });
    add("complete", tr("Complete"), "Ctrl+Shift+D", "check", [this] { complete(m_quest); });
    add("restore", tr("Restore"), "Ctrl+Shift+Z", {}, [this] { run(m_quest.id, &Desk::restore); });
    separate();
    add("delete", tr("Delete"), "Ctrl+Shift+Del", "close", [this] { remove(); });
    setQuest({});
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

void QuestActions::setQuest(const Quest &quest)
{
    m_quest = quest;
    const bool open = quest.state != QuestState::Completed;
    const bool runs = quest.activity != Activity::Stopped;
    const QHash<QString, bool> possible{{"handoff", quest.session != 0},
                                        {"start", open && !runs},
                                        {"stop", runs},
                                        {"cycle", open && quest.session != 0},
                                        {"backlog", quest.state != QuestState::Backlog},
                                        {"complete", open},
                                        {"restore", !open}};
    for (QAction *action : std::as_const(m_actions))
        action->setEnabled(quest.id != 0 && possible.value(action->objectName(), true));
    named("start")->setText(quest.session != 0 ? tr("Resume") : tr("Start"));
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

void QuestActions::handOff()
{
    auto *courier = new CourierDialog(m_backend, m_quest.id, m_window);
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

void QuestActions::complete(const Quest &quest)
{
    const Work undo = [quest](const Desk &desk, qint64) { return desk.undoComplete(quest); };
    run(quest.id, &Desk::complete, [this, quest, undo] {
        m_banner.showNews(tr("“%1” is completed.").arg(elide(quest.title, 80)));
        m_banner.offer(tr("Undo"), [this, id = quest.id, undo] { run(id, undo); });
    });
}

void QuestActions::move(qint64 id, QuestState group)
{
    const Quest quest = m_backend.overview().quest(id);
    if (quest.state == group)
        return;
    if (group == QuestState::Completed) {
        complete(quest);
        return;
    }
    run(id, group == QuestState::Backlog ? &Desk::moveToBacklog : &Desk::activate);
}

void QuestActions::remove()
{
    m_backend.run(
        this, [quest = m_quest](const Desk &desk) { return desk.planRemoval(quest.id); },
        [this](const Result<Removal> &plan) {
            if (!m_banner.accept(plan))
                return;
            const QString details =
                tr("Its agent will be stopped. Its handoffs and transcripts stay.") + "\n\n"
                + Desk::describe(*plan);
            confirm(m_window, tr("Delete “%1”?").arg(plan->title), details.trimmed(),
                    tr("Delete Quest"), [this, removal = *plan] {
                        m_backend.run(
                            this,
                            [removal](const Desk &desk) {
                                return desk.deleteQuest(removal.quest, removal);
                            },
                            [this](const Result<> &done) { m_banner.accept(done); });
                    });
        });
}

} // namespace sq
