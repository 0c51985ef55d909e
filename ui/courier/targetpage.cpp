#include "courier/targetpage.h"

#include "base/text.h"
#include "common/keptdialog.h"
#include "common/widgets.h"
#include "quest/questdialog.h"
#include "questlog/questlist.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QRadioButton>
#include <QStackedWidget>

namespace sq {

TargetPage::TargetPage(Backend &backend, qint64 source)
    : m_backend(backend), m_source(source), m_existing(new QRadioButton(tr("Existing Quest"))),
      m_picker(new QuestList(backend, source)), m_project(new QComboBox), m_title(new QLineEdit),
      m_agent(new QComboBox), m_carry(new QCheckBox(tr("Take my changes along"))),
      m_active(new QRadioButton(tr("Active"))), m_backlog(new QRadioButton(tr("Backlog"))),
      m_summary(hintLabel()), m_focus(new QLineEdit),
      m_complete(new QCheckBox(tr("Complete this quest after handoff"))),
      m_review(new QCheckBox(tr("Review before sending")))
{
    auto *fresh = new QRadioButton(tr("New Quest"));
    m_existing->setShortcut(QKeySequence("Alt+E"));
    fresh->setShortcut(QKeySequence("Alt+N"));
    auto *panes = new QStackedWidget;
    m_focus->setObjectName("focus");
    m_focus->setPlaceholderText(tr("Focus: what is the next agent for? (optional)"));
    m_focus->setAccessibleName(tr("Focus"));
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addWidget(widgetOf(row({m_existing, fresh, nullptr})));
    layout->addWidget(panes, 1);
    panes->addWidget(m_picker);
    panes->addWidget(newQuestPane());
    layout->addWidget(m_focus);
    layout->addLayout(row({m_complete, m_review, nullptr}));

    const auto showPane = [this, panes] {
        panes->setCurrentIndex(m_existing->isChecked() ? 0 : 1);
        setFocusProxy(m_existing->isChecked() ? static_cast<QWidget *>(m_picker) : m_title);
        emit changed();
    };
    (m_picker->current() != 0 ? m_existing : fresh)->setChecked(true);
    showPane();
    connect(m_existing, &QRadioButton::toggled, this, showPane);
    connect(m_picker, &QuestList::currentChanged, this, &TargetPage::changed);
    connect(m_picker, &QuestList::activated, this, &TargetPage::sendRequested);
    loadDraft();
}

QWidget *TargetPage::newQuestPane()
{
    for (const Project &project : m_backend.overview().projects)
        m_project->addItem(project.name, project.id);
    m_project->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    selectData(m_project, m_backend.overview().quest(m_source).project);
    connect(m_project, &QComboBox::activated, this, &TargetPage::loadDraft);
    m_active->setChecked(true);
    m_agent->setObjectName("agent");
    for (const QString &id : m_backend.desk().agentChoices().value_or(Desk::agentIds()))
        m_agent->addItem(Desk::agent(id).name, id);
    m_carry->setObjectName("carry");
    connect(m_agent, &QComboBox::currentIndexChanged, this, &TargetPage::describeDraft);
    connect(m_carry, &QCheckBox::toggled, this, &TargetPage::describeDraft);
    const auto configure = [this] {
        presentKept(this, "configure", [this] {
            auto *dialog = new QuestDialog(m_backend, draft(), m_source, this);
            connect(dialog, &QuestDialog::configured, this, &TargetPage::showDraft);
            return dialog;
        });
    };

    auto *pane = new QWidget;
    auto *form = new QFormLayout(pane);
    form->setContentsMargins({});
    form->addRow(tr("Title:"), m_title);
    form->addRow(tr("Project:"), m_project);
    form->addRow(tr("Agent:"), m_agent);
    form->addRow(tr("State:"), widgetOf(row({m_active, m_backlog, nullptr})));
    form->addRow(QString(), m_carry);
    form->addRow(QString(), m_summary);
    form->addRow(QString(), row({button(tr("Configure Quest…"), this, configure), nullptr}));
    return pane;
}

void TargetPage::loadDraft()
{
    const auto load = [source = m_source, project = m_project->currentData().toLongLong()](
                          const Desk &desk) { return desk.successorOf(source, project); };
    m_backend.load(this, load, [this](const Result<Successor> &loaded) {
        if (!loaded) {
            m_summary->setText(loaded.error().message);
            return;
        }
        if (m_draft.quest.project == 0 && !loaded->hasAgent)
            m_backlog->setChecked(true);
        // Only what belongs to the project follows a change of project.
        QuestDraft next = m_draft.quest.project == 0 ? loaded->draft : draft();
        const Quest &usual = loaded->draft.quest;
        next.quest.title = m_title->text().isEmpty() ? usual.title : m_title->text();
        next.quest.project = usual.project;
        next.quest.type = usual.type;
        next.quest.base = usual.base;
        next.quest.pullRequest = 0;
        next.brief.issues = loaded->draft.brief.issues;
        m_usual = *loaded;
        next.carryFrom = loaded->leavesChanges ? m_source : 0;
        showDraft(next);
    });
}

void TargetPage::showDraft(const QuestDraft &draft)
{
    m_draft = draft;
    const bool wasTyped = m_title->isModified();
    m_title->setText(draft.quest.title);
    m_title->setModified(wasTyped || !draft.brief.description.isEmpty());
    m_title->setCursorPosition(0);
    selectData(m_project, draft.quest.project);
    if (m_agent->findData(draft.quest.agent) < 0)
        m_agent->addItem(draft.quest.agent, draft.quest.agent);
    selectData(m_agent, draft.quest.agent);
    const Quest &usual = m_usual.draft.quest;
    const bool isAsUsual = std::tie(draft.quest.project, draft.quest.type, draft.quest.base)
                           == std::tie(usual.project, usual.type, usual.base);
    m_carry->setEnabled(draft.carryFrom != 0 || (m_usual.leavesChanges && isAsUsual));
    m_carry->setChecked(draft.carryFrom != 0);
    describeDraft();
    emit changed();
}

void TargetPage::describeDraft()
{
    const QuestDraft draft = this->draft();
    const Quest &quest = draft.quest;
    const Quest source = m_backend.overview().quest(m_source);
    const bool sharesFolder = quest.project == source.project && quest.type == QuestType::Checkout
                              && source.type == QuestType::Checkout;
    m_carry->setToolTip(
        m_carry->isEnabled() ? tr("The new worktree gets a copy of the uncommitted changes.")
        : sharesFolder
            ? tr("Both quests work in the project folder, so the changes are there already.")
        : m_usual.leavesChanges || quest.project != source.project
            ? tr("This needs a worktree that starts from the source quest's branch.")
            : tr("The quest has no uncommitted changes."));
    QStringList parts{Desk::agent(quest.agent).name, quest.model,
                      QStringList{tr("in the project folder"),
                                  quest.base.isEmpty()
                                      ? tr("in a new worktree")
                                      : tr("in a worktree from %1").arg(quest.base),
                                  tr("reviewing pull request %1").arg(quest.pullRequest)}
                          .value(int(quest.type))};
    if (!draft.brief.issues.isEmpty())
        parts << tr("%n issue(s)", nullptr, int(draft.brief.issues.size()));
    if (draft.carryFrom != 0)
        parts << tr("with the uncommitted changes");
    else if (m_usual.leavesChanges)
        parts << tr("the uncommitted changes stay behind");
    parts.removeAll(QString());
    m_summary->setText(parts.join(" · ") + '\n'
                       + (draft.brief.description.isEmpty()
                              ? tr("No prompt: it starts from the handoff alone.")
                              : oneLine(draft.brief.description, 140)));
}

QuestDraft TargetPage::draft() const
{
    QuestDraft draft = m_draft;
    draft.quest = Desk::withAgent(draft.quest, {.agent = m_agent->currentData().toString()});
    draft.carryFrom = m_carry->isChecked() ? m_source : 0;
    draft.quest.title = m_title->text();
    draft.quest.state = m_active->isChecked() ? QuestState::Active : QuestState::Backlog;
    return draft;
}

bool TargetPage::hasTarget() const
{
    return m_existing->isChecked() ? m_picker->current() != 0 : m_draft.quest.project != 0;
}

HandoffRequest TargetPage::request() const
{
    HandoffRequest request{
        .source = m_source, .focus = m_focus->text(), .completesSource = m_complete->isChecked()};
    if (m_existing->isChecked())
        request.target = m_picker->current();
    else
        request.newQuest = draft();
    return request;
}

bool TargetPage::wantsReview() const
{
    return m_review->isChecked();
}

} // namespace sq
