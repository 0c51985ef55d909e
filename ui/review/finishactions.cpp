#include "review/finishactions.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/keptdialog.h"
#include "common/widgets.h"
#include "desk/words.h"
#include "review/finishdialogs.h"

#include <QAction>
#include <QDesktopServices>

namespace sq {

FinishActions::FinishActions(Backend &backend, Banner &banner, QWidget *window)
    : QObject(window), m_backend(backend), m_banner(banner), m_window(window)
{
    const auto add = [this](const QString &name, const QString &text, const char *keys,
                            const std::function<void()> &action) {
        m_actions << makeAction(this, name, text, keys, {}, action);
    };
    add("commit", tr("Commit…"), "Ctrl+Shift+K", [this] { commit(m_quest); });
    add("push", tr("Push"), "", [this] { advance(m_quest.id, Move::Push, tr("Pushing…")); });
    add("pull", tr("Create Pull Request…"), "", [this] { createPullRequest(m_quest.id); });
    add("open-pull", tr("Open Pull Request on GitHub"), "",
        [this] { QDesktopServices::openUrl(m_backend.overview().pulls.value(m_quest.id).url); });
    m_actions << separator(this);
    add("update", tr("Update from Base"), "",
        [this] { advance(m_quest.id, Move::Update, tr("Updating…")); });
    add("resolve", tr("Send Conflict to the Agent"), "",
        [this] { askAgent(m_quest.id, Error::Kind::Conflict); });
    add("merge", tr("Merge into Base…"), "Ctrl+Shift+M", [this] { merge(m_quest); });
    add("push-base", tr("Push Base"), "",
        [this] { advance(m_quest.id, Move::PushBase, tr("Pushing…")); });
    setQuest({});
}

void FinishActions::setQuest(const Quest &quest)
{
    m_quest = quest;
    const PullRequest pull = m_backend.overview().pulls.value(quest.id);
    const QHash<QString, bool> possible{{"commit", true},
                                        {"push", true},
                                        {"pull", !pull.isOpen() && quest.type != QuestType::Review},
                                        {"open-pull", !pull.url.isEmpty()}};
    for (QAction *action : std::as_const(m_actions))
        action->setEnabled(quest.hasFolder() && !m_busy.contains(quest.id)
                           && possible.value(action->objectName(), quest.ownsWorktree));
}

void FinishActions::run(qint64 quest, const QString &doing, const Work &work,
                        const std::function<void(bool)> &then)
{
    m_busy << quest;
    setQuest(m_quest);
    m_banner.showNews(doing, true);
    m_backend.run(this, work, [this, quest, then](const Result<QString> &done) {
        m_busy.remove(quest);
        setQuest(m_quest);
        if (!done)
            refuse(quest, done.error());
        else
            m_banner.showNews(quest == m_quest.id ? *done : named(quest, *done));
        if (then)
            then(done.has_value());
    });
}

QString FinishActions::named(qint64 quest, const QString &text) const
{
    return elide(m_backend.overview().quest(quest).title, 60) + '\n' + text;
}

/// An error stays while the user goes to other quests, so it always names its own.
void FinishActions::refuse(qint64 quest, const Error &error)
{
    m_banner.showError(named(quest, error.message));
    const Error::Kind kind = error.kind;
    const auto offer = [this, quest](const QString &text, const QString &action) {
        m_banner.offer(text, [this, quest, action] { emit actionRequested(quest, action); });
    };
    if (kind == Error::Kind::Conflict || kind == Error::Kind::Rejected)
        m_banner.offer(tr("Send to the Agent"), [this, quest, kind] { askAgent(quest, kind); });
    if (kind == Error::Kind::Uncommitted)
        offer(tr("Commit…"), "commit");
    else if (kind == Error::Kind::Login)
        offer(tr("Settings…"), "settings");
    else
        offer(tr("Open Shell"), "open-shell");
}

void FinishActions::advance(qint64 quest, Move move, const QString &doing)
{
    run(
        quest, doing, [quest, move](const Desk &desk) { return desk.advanceWork(quest, move); },
        [this, quest, move](bool isDone) {
            if (isDone && move == Move::Merge)
                m_banner.offer(tr("Complete Quest"),
                               [this, quest] { emit actionRequested(quest, "complete"); });
        });
}

void FinishActions::withStatus(const Quest &quest,
                               const std::function<void(const WorkStatus &)> &use)
{
    m_backend.load(
        this, [quest](const Desk &desk) { return desk.statusOfWork(quest); },
        [this, use](const Result<WorkStatus> &status) {
            if (m_banner.accept(status))
                use(*status);
        });
}

void FinishActions::commit(const Quest &quest)
{
    withStatus(quest, [this, quest](const WorkStatus &status) {
        if (const Result<> possible = Desk::checkCanCommit(status); !possible)
            return refuse(quest.id, possible.error());
        if (status.uncommitted.isEmpty())
            return m_banner.showNews(tr("There is nothing to commit."));
        const QString key = QString("commit-%1").arg(quest.id);
        QDialog *shown = presentKept(m_window, key, [=, this] {
            auto *dialog = new CommitDialog(status.ahead == 0 ? quest.title : QString(), m_window);
            dialog->showFiles(status);
            connect(dialog, &CommitDialog::submitted, this, [=, this](const QString &message) {
                run(
                    quest.id, tr("Committing…"),
                    [=](const Desk &desk) { return desk.commit(quest.id, message); },
                    [=, this](bool isDone) {
                        isDone ? discardKept(m_window, key)
                               : m_banner.offer(tr("Try Again…"), [=, this] { commit(quest); });
                    });
            });
            return dialog;
        });
        static_cast<CommitDialog *>(shown)->showFiles(status);
    });
}

void FinishActions::merge(const Quest &quest)
{
    withStatus(quest, [this, quest](const WorkStatus &status) {
        const auto go = [this, quest] { advance(quest.id, Move::Merge, tr("Merging…")); };
        const bool isReady = status.ahead > 0 && !status.target.isEmpty() && !status.isMerged
                             && status.uncommitted.isEmpty() && status.conflicts.isEmpty();
        // Otherwise it is refused, with the reason.
        if (!isReady)
            return go();
        confirm(
            m_window, tr("Merge “%1” into %2?").arg(elide(quest.title, 80), status.target),
            tr("%n commit(s) of %1. Nothing is pushed.", nullptr, status.ahead).arg(status.branch),
            tr("Merge"), go);
    });
}

void FinishActions::createPullRequest(qint64 quest)
{
    const QString key = QString("pull-%1").arg(quest);
    const auto submit = [=, this](const PullDraft &draft) {
        run(
            quest, tr("Creating the pull request…"),
            [=](const Desk &desk) { return desk.createPullRequest(quest, draft); },
            [=, this](bool isDone) {
                if (!isDone)
                    return m_banner.offer(tr("Try Again…"),
                                          [=, this] { createPullRequest(quest); });
                discardKept(m_window, key);
                m_banner.offer(tr("Open on GitHub"),
                               [=, this] { emit actionRequested(quest, "open-pull"); });
            });
    };
    m_backend.load(
        this,
        [quest](const Desk &desk) -> Result<PullDraft> {
            TRY(desk.checkCanPull(quest));
            return desk.draftPullRequest(quest);
        },
        [=, this](const Result<PullDraft> &draft) {
            if (!draft)
                return refuse(quest, draft.error());
            presentKept(m_window, key, [=, this] {
                auto *dialog = new PullDialog(m_backend, *draft, m_window);
                connect(dialog, &PullDialog::submitted, this, submit);
                return dialog;
            });
        });
}

void FinishActions::askAgent(qint64 quest, Error::Kind about)
{
    constexpr int confirmationMilliseconds = 5000;
    run(quest, tr("Asking the agent…"), [=](const Desk &desk) -> Result<QString> {
        return describeDelivery(TRY(desk.askAgent(quest, about, confirmationMilliseconds)));
    });
}

} // namespace sq
