#include "review/workbar.h"

#include "base/text.h"
#include "common/theme.h"
#include "common/widgets.h"
#include "desk/words.h"

#include <QMenu>
#include <QToolButton>

namespace sq {
namespace {

/// The action's name and the button's text, or nothing.
std::pair<QString, QString> nextStep(const Quest &quest, const WorkStatus &status,
                                     const PullRequest &pull)
{
    const auto named = [](const QString &branch) { return elide(branch, 20).replace('&', "&&"); };
    if (status.isHalfWay)
        return {};
    if (!status.uncommitted.isEmpty())
        return {"commit", WorkBar::tr("Commit…")};
    if (!status.conflicts.isEmpty())
        return {"resolve", WorkBar::tr("Send Conflict to the Agent")};
    if (status.isMerged && status.targetUnpushed > 0)
        return {"push-base", WorkBar::tr("Push %1").arg(named(status.target))};
    if (status.isMerged)
        return quest.state == QuestState::Completed
                   ? std::pair<QString, QString>()
                   : std::pair(QString("complete"), WorkBar::tr("Complete Quest"));
    if (status.unpushed > 0 && (pull.isOpen() || status.base.isEmpty()))
        return {"push", WorkBar::tr("Push")};
    if (pull.isOpen())
        return {"open-pull", WorkBar::tr("Open on GitHub")};
    // What a review has is not the user's to merge here.
    if (status.ahead > 0 && quest.type == QuestType::Worktree)
        return status.target.isEmpty()
                   ? std::pair(QString("pull"), WorkBar::tr("Create Pull Request…"))
                   : std::pair(QString("merge"),
                               WorkBar::tr("Merge into %1…").arg(named(status.target)));
    if (status.behind > 0)
        return {"update", WorkBar::tr("Update from %1").arg(named(status.newest))};
    return {};
}

} // namespace

WorkBar::WorkBar(const QList<QAction *> &steps)
    : m_counts(new LineLabel), m_status(new LineLabel(Tone::Muted)),
      m_next(button({}, this, [this] { emit actionRequested(m_step); }))
{
    m_status->setFont(scaled(font(), 0.92));
    m_next->hide();
    auto *menu = new QMenu(this);
    menu->addActions(steps);
    QToolButton *more =
        iconButton("more", tr("Commit, push, update, merge or make a pull request"), this, {});
    more->setAutoRaise(false);
    more->setMenu(menu);
    more->setPopupMode(QToolButton::InstantPopup);
    QHBoxLayout *line = row({m_counts, m_next, more});
    line->setStretch(0, 1);
    line->setSpacing(6);
    QVBoxLayout *layout = column({m_status});
    layout->insertLayout(0, line);
    layout->setSpacing(2);
    layout->setContentsMargins(space::margin, 6, space::inset, 6);
    setLayout(column({surface(Tone::Pane, layout, Qt::BottomEdge)}));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void WorkBar::showChanges(const ChangeList &changes)
{
    m_counts->showText(changes.files.isEmpty()
                           ? tr("No changes")
                           : tr("%Ln file(s)", nullptr, int(changes.files.size()))
                                 + QString(" · +%1 −%2").arg(changes.added).arg(changes.removed));
}

void WorkBar::showStatus(const Quest &quest, const WorkStatus &status, const PullRequest &pull)
{
    QStringList words = describeWork(status);
    if (pull.number != 0)
        words.prepend(describePull(pull));
    if (words.isEmpty() && !status.base.isEmpty())
        words << tr("level with %1").arg(status.newest);
    const bool isStuck = status.isHalfWay || !status.conflicts.isEmpty();
    m_status->showText(words.join(" · "), isStuck           ? Tone::Danger
                                          : status.isMerged ? Tone::Success
                                                            : Tone::Muted);
    if (!status.conflicts.isEmpty())
        m_status->setToolTip(
            plainTip(m_status->text() + '\n' + status.conflicts.mid(0, 20).join('\n')));

    const auto [step, text] = nextStep(quest, status, pull);
    m_step = step;
    m_next->setText(text);
    if (step.isEmpty())
        m_next->clearFocus(); // Or Qt would pass the keyboard on, perhaps to a terminal.
    m_next->setVisible(!step.isEmpty());
}

} // namespace sq
