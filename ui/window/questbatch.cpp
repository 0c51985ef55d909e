#include "window/questbatch.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"

namespace sq {
namespace {

auto stepOf(Result<Quest> (Desk::*command)(qint64) const)
{
    return [command](const Desk &desk, const Quest &quest) {
        return withoutValue((desk.*command)(quest.id));
    };
}

QString quotedTitle(const Quest &quest)
{
    return QuestBatch::tr("“%1”").arg(elide(quest.title, 80));
}

/// Those with a worktree come first, as a long list is cut short.
QString describePlans(const QList<Quest> &quests, const QHash<qint64, Removal> &plans)
{
    QStringList withWorktree;
    QStringList others;
    for (const Quest &quest : quests) {
        if (const QString plan = Desk::describe(plans.value(quest.id)); plan.isEmpty())
            others << quotedTitle(quest);
        else
            withWorktree << quotedTitle(quest) + '\n' + plan + '\n';
    }
    return (withWorktree + others).join('\n');
}

} // namespace

QuestBatch::QuestBatch(Backend &backend, Banner &banner, QWidget *window)
    : QObject(window), m_backend(backend), m_banner(banner), m_window(window)
{
}

void QuestBatch::run(const QList<Quest> &quests, const Step &step, const Then &then)
{
    // Unlike the job's own cancellation, this lets the quest in hand be finished.
    const Cancel stop;
    const QMetaObject::Connection owned =
        connect(this, &QObject::destroyed, &m_backend, [stop] { stop.request(); });
    m_banner.hide(); // What it says or offers to undo is about to be out of date.
    if (quests.size() > 1) {
        m_banner.showNews(tr("Working through %1 quests…").arg(quests.size()), true);
        m_banner.offer(tr("Stop"), [stop] { stop.request(); });
    }
    const auto work = [quests, step, stop](const Desk &desk) -> Result<Outcome> {
        Outcome outcome;
        for (const Quest &quest : quests) {
            outcome.wasStopped = stop.requested();
            if (outcome.wasStopped)
                break;
            if (const Result<> done = step(desk, quest))
                outcome.done << quest;
            else if (quests.size() == 1)
                outcome.failures << done.error().message;
            else
                outcome.failures << quotedTitle(quest) + ": " + done.error().message;
        }
        return outcome;
    };
    m_backend.run(this, work,
                  [this, then, owned, waiting = m_banner.text()](const Result<Outcome> &outcome) {
                      disconnect(owned);
                      if (m_banner.text() == waiting)
                          m_banner.hide();
                      if (!m_banner.accept(outcome))
                          return;
                      if (then)
                          then(*outcome);
                      else
                          report(*outcome);
                  });
}

void QuestBatch::report(const Outcome &outcome, const QString &news)
{
    if (!outcome.failures.isEmpty())
        m_banner.showProblems(news, outcome.failures);
    else if (!news.isEmpty())
        m_banner.showNews(news);
}

void QuestBatch::move(QList<Quest> quests, QuestState group)
{
    quests.removeIf([&](const Quest &quest) { return quest.state == group; });
    if (quests.isEmpty())
        return;
    if (group == QuestState::Completed)
        complete(quests);
    else if (group == QuestState::Active)
        activate(quests);
    else
        run(quests, stepOf(&Desk::moveToBacklog));
}

void QuestBatch::restore(QList<Quest> quests)
{
    quests.removeIf([](const Quest &quest) { return quest.state != QuestState::Completed; });
    run(quests, stepOf(&Desk::restore));
}

void QuestBatch::complete(const QList<Quest> &quests)
{
    const Step undo = [](const Desk &desk, const Quest &before) {
        return withoutValue(desk.undoComplete(before));
    };
    run(quests, stepOf(&Desk::complete), [this, undo](const Outcome &outcome) {
        const QList<Quest> done = outcome.done;
        if (done.isEmpty()) {
            report(outcome);
            return;
        }
        report(outcome, done.size() == 1
                            ? tr("“%1” is completed.").arg(elide(done.first().title, 80))
                            : tr("%1 quests are completed.").arg(done.size()));
        m_banner.offer(tr("Undo"), [this, done, undo] { run(done, undo); });
        offerToRemoveMerged(done);
    });
}

void QuestBatch::offerToRemoveMerged(const QList<Quest> &completed)
{
    const auto plan = [completed](const Desk &desk) -> Result<QList<Removal>> {
        QList<Removal> removals;
        for (const Quest &quest : completed) {
            if (const auto removal = desk.removalIfMerged(quest.id).value_or(std::nullopt))
                removals << *removal;
        }
        return removals;
    };
    m_backend.run(this, plan, [this](const Result<QList<Removal>> &removals) {
        if (!removals || removals->isEmpty())
            return;
        QStringList details;
        for (const Removal &removal : *removals)
            details << tr("“%1” is merged.").arg(elide(removal.title, 80)) + ' '
                           + Desk::describe(removal);
        const int count = int(removals->size());
        confirm(m_window, tr("Remove the worktree(s) of %n merged quest(s)?", nullptr, count),
                details.join("\n\n"), tr("Remove"), [this, removals, count] {
                    m_backend.run(
                        this,
                        [removals](const Desk &desk) { return desk.removeWorktrees(*removals); },
                        [this, count](const Result<> &done) {
                            if (m_banner.accept(done))
                                m_banner.showNews(tr("Removed %n worktree(s).", nullptr, count));
                        });
                });
    });
}

void QuestBatch::activate(const QList<Quest> &quests)
{
    QStringList starting;
    for (const Quest &quest : quests) {
        if (quest.state == QuestState::Backlog || quest.session == 0)
            starting << quotedTitle(quest);
    }
    const auto go = [this, quests] { run(quests, stepOf(&Desk::activate)); };
    if (starting.size() < 2)
        go();
    else
        confirm(m_window, tr("Start the agents of %1 quests?").arg(starting.size()),
                starting.join('\n'), tr("Start"), go);
}

void QuestBatch::remove(const QList<Quest> &quests)
{
    const auto plans = std::make_shared<QHash<qint64, Removal>>();
    const Step plan = [plans](const Desk &desk, const Quest &quest) -> Result<> {
        plans->insert(quest.id, TRY(desk.planRemoval(quest.id)));
        return {};
    };
    run(quests, plan, [this, plans](const Outcome &planned) {
        report(planned);
        if (!planned.done.isEmpty() && !planned.wasStopped)
            askToRemove(planned, *plans);
    });
}

void QuestBatch::askToRemove(const Outcome &planned, const QHash<qint64, Removal> &plans)
{
    const QList<Quest> quests = planned.done;
    const Step step = [plans](const Desk &desk, const Quest &quest) {
        return desk.deleteQuest(quest.id, plans.value(quest.id));
    };
    const auto go = [this, planned, step] {
        run(planned.done, step, [this, earlier = planned.failures](const Outcome &outcome) {
            report({.failures = earlier + outcome.failures});
        });
    };
    if (quests.size() == 1) {
        const QString details = tr("Its agent will be stopped. Its handoffs and transcripts stay.")
                                + "\n\n" + Desk::describe(plans.value(quests.first().id));
        confirm(m_window, tr("Delete “%1”?").arg(quests.first().title), details.trimmed(),
                tr("Delete Quest"), go);
        return;
    }
    const QString details = tr("Their agents will be stopped. Their handoffs and transcripts stay.")
                            + "\n\n" + describePlans(quests, plans);
    confirm(m_window, tr("Delete %1 quests?").arg(quests.size()), details.trimmed(),
            tr("Delete %1 Quests").arg(quests.size()), go);
}

} // namespace sq
