#include "courier/targetpage.h"

#include "base/text.h"
#include "common/keptdialog.h"
#include "common/widgets.h"
#include "quest/agentfields.h"
#include "quest/questdialog.h"
#include "questlog/questlist.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QRadioButton>
#include <QStackedWidget>

namespace sq {
namespace {

// In place of a project, on another machine.
constexpr qint64 sameRepository = 0;
constexpr qint64 newClone = -1;

} // namespace

TargetPage::TargetPage(Backend &backend, qint64 source)
    : m_backend(backend), m_source(source), m_existing(new QRadioButton(tr("Existing Quest"))),
      m_picker(new QuestList(backend, source)), m_machine(new QComboBox), m_project(new QComboBox),
      m_clone(new QLineEdit), m_title(new QLineEdit), m_agent(new QComboBox),
      m_carry(new QCheckBox), m_active(new QRadioButton(tr("Active"))),
      m_backlog(new QRadioButton(tr("Backlog"))), m_summary(hintLabel()), m_focus(new QLineEdit),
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
    listPlaces();
}

QWidget *TargetPage::newQuestPane()
{
    m_machine->setObjectName("machine");
    m_machine->addItem(tr("This machine"), 0);
    for (const HostStatus &one : m_backend.overview().hosts)
        m_machine->addItem(one.reach == Reach::Unreachable
                               ? tr("%1 (unreachable)").arg(one.host.name)
                               : one.host.name,
                           one.host.id);
    selectData(m_machine, hostOf(m_source));
    connect(m_machine, &QComboBox::currentIndexChanged, this, &TargetPage::listPlaces);
    m_project->setObjectName("project");
    m_project->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_project, &QComboBox::activated, this, &TargetPage::loadDraft);
    m_clone->setObjectName("clone");
    connect(m_clone, &QLineEdit::textChanged, this, &TargetPage::changed);
    m_active->setChecked(true);
    m_agent->setObjectName("agent");
    offerAgents(*m_agent, m_backend.desk().agentChoices().value_or(Desk::agentIds()));
    m_carry->setObjectName("carry");
    connect(m_agent, &QComboBox::currentIndexChanged, this, &TargetPage::describeDraft);
    connect(m_carry, &QCheckBox::toggled, this, &TargetPage::describeDraft);
    const auto configure = [this] {
        presentKept(this, QString("configure-%1").arg(host()), [this] {
            auto *dialog = new QuestDialog(m_backend, draft(), m_source, this);
            connect(dialog, &QuestDialog::configured, this, [this](QuestDraft configured) {
                if (isAbroad() && configured.quest.type == QuestType::Worktree)
                    configured.carryFrom = draft().carryFrom;
                showDraft(configured);
            });
            return dialog;
        });
    };

    auto *pane = new QWidget;
    m_configure = button(tr("Configure Quest…"), this, configure);
    m_form = new QFormLayout(pane);
    m_form->setContentsMargins({});
    m_form->addRow(tr("Title:"), m_title);
    m_form->addRow(tr("Machine:"), m_machine);
    m_form->addRow(tr("Project:"), m_project);
    m_form->addRow(tr("Clone into:"), m_clone);
    m_form->addRow(tr("Agent:"), m_agent);
    m_form->addRow(tr("State:"), widgetOf(row({m_active, m_backlog, nullptr})));
    m_form->addRow(QString(), m_carry);
    m_form->addRow(QString(), m_summary);
    m_form->addRow(QString(), row({m_configure, nullptr}));
    m_form->setRowVisible(m_machine, m_machine->count() > 1);
    return pane;
}

qint64 TargetPage::host() const
{
    return m_machine->currentData().toLongLong();
}

bool TargetPage::wantsClone() const
{
    return m_project->currentData().toLongLong() == newClone;
}

void TargetPage::listPlaces()
{
    m_project->clear();
    if (isAbroad())
        m_project->addItem(tr("The same repository"), sameRepository);
    for (const Project &project : m_backend.overview().projects) {
        if (hostOf(project.id) == host())
            m_project->addItem(project.name, project.id);
    }
    if (isAbroad())
        m_project->addItem(tr("A new clone"), newClone);
    else
        selectData(m_project, m_backend.overview().quest(m_source).project);
    m_carry->setText(isAbroad() ? tr("Take my commits and changes along")
                                : tr("Take my changes along"));
    m_configure->setEnabled(false);
    if (host() != 0 || m_draftHost)
        loadAgents(m_backend, host(), *m_agent);
    if (m_draftHost)
        m_summary->setText(tr("Looking…"));
    emit changed();
    loadDraft();
}

void TargetPage::loadDraft()
{
    m_form->setRowVisible(m_clone, wantsClone());
    const auto load = [source = m_source, host = host(),
                       project = m_project->currentData().toLongLong()](const Desk &desk) {
        return desk.on(host).successorOf(source, std::max(project, sameRepository));
    };
    m_backend.load(this, load, [this](const Result<Successor> &loaded) {
        loaded ? takeSuccessor(*loaded) : m_summary->setText(loaded.error().message);
    });
}

/// Only what belongs to the project, or to its machine, follows a change of that.
void TargetPage::takeSuccessor(const Successor &successor)
{
    const bool isOtherMachine = m_draftHost != host();
    const Quest &usual = successor.draft.quest;
    QuestDraft next = m_draftHost ? draft() : QuestDraft{{.agent = usual.agent}};
    if (isOtherMachine && !successor.hasAgent)
        m_backlog->setChecked(true);
    if (isOtherMachine) {
        next.quest.account = next.quest.agent == usual.agent ? usual.account : QString();
        next.quest.supervisor = 0;
        next.brief.contextProjects.clear();
        next.brief.journals.clear();
    }
    next.quest.title = m_title->text().isEmpty() ? usual.title : m_title->text();
    next.quest.project = wantsClone() ? 0 : usual.project;
    next.quest.type = usual.type;
    next.quest.base = usual.base;
    next.quest.pullRequest = 0;
    next.brief.issues = successor.draft.brief.issues;
    next.carryFrom = isAbroad()                ? successor.draft.carryFrom
                     : successor.leavesChanges ? m_source
                                               : 0;
    m_usual = successor;
    m_draftHost = host();
    if (!m_clone->isModified())
        m_clone->setText("~/" + slugify(successor.repository, "repository"));
    showDraft(next);
}

void TargetPage::showDraft(const QuestDraft &draft)
{
    m_draft = draft;
    const bool wasTyped = m_title->isModified();
    m_title->setText(draft.quest.title);
    m_title->setModified(wasTyped || !draft.brief.description.isEmpty());
    m_title->setCursorPosition(0);
    if (draft.quest.project != 0 && m_project->findData(draft.quest.project) < 0)
        m_project->addItem(m_backend.overview().project(draft.quest.project).name,
                           draft.quest.project);
    if (draft.quest.project != 0)
        selectData(m_project, draft.quest.project);
    m_configure->setEnabled(draft.quest.project != 0);
    offerAgents(*m_agent, {draft.quest.agent});
    selectData(m_agent, draft.quest.agent);
    const Quest &usual = m_usual.draft.quest;
    const bool isAsUsual = std::tie(draft.quest.project, draft.quest.type, draft.quest.base)
                           == std::tie(usual.project, usual.type, usual.base);
    m_carry->setEnabled(m_usual.canCarry || draft.carryFrom != 0
                        || (m_usual.leavesChanges && isAsUsual && !isAbroad()));
    m_carry->setChecked(draft.carryFrom != 0);
    describeDraft();
    emit changed();
}

QString TargetPage::describeCarrying(const Quest &quest) const
{
    if (isAbroad())
        return m_usual.canCarry
                   ? tr("The new worktree starts at the same commit, with a copy of the uncommitted changes. Files that git ignores stay here.")
                   : tr("The quest's folder is not a git repository with a commit.");
    const Quest source = m_backend.overview().quest(m_source);
    const bool sharesFolder = quest.project == source.project && quest.type == QuestType::Checkout
                              && source.type == QuestType::Checkout;
    return m_carry->isEnabled() ? tr("The new worktree gets a copy of the uncommitted changes.")
           : sharesFolder
               ? tr("Both quests work in the project folder, so the changes are there already.")
           : m_usual.leavesChanges || quest.project != source.project
               ? tr("This needs a worktree that starts from the source quest's branch.")
               : tr("The quest has no uncommitted changes.");
}

void TargetPage::describeDraft()
{
    const QuestDraft draft = this->draft();
    const Quest &quest = draft.quest;
    m_carry->setToolTip(describeCarrying(quest));
    if (quest.project == 0 && !wantsClone() && !m_usual.unmatched.isEmpty())
        return m_summary->setText(m_usual.unmatched);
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
        parts << (isAbroad() ? tr("with the commits and uncommitted changes")
                             : tr("with the uncommitted changes"));
    else if (m_usual.leavesChanges)
        parts << (isAbroad() ? tr("what is not pushed stays behind")
                             : tr("the uncommitted changes stay behind"));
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
    if (isAbroad() && m_carry->isChecked())
        draft.quest.type = QuestType::Worktree;
    draft.quest.title = m_title->text();
    draft.quest.state = m_active->isChecked() ? QuestState::Active : QuestState::Backlog;
    return draft;
}

bool TargetPage::hasTarget() const
{
    if (m_existing->isChecked())
        return m_picker->current() != 0;
    if (m_draftHost != host())
        return false;
    if (wantsClone())
        return m_draft.quest.project == 0 && !m_clone->text().trimmed().isEmpty();
    return m_draft.quest.project != 0 || m_usual.unmatched.isEmpty();
}

HandoffRequest TargetPage::request() const
{
    HandoffRequest request{
        .source = m_source, .focus = m_focus->text(), .completesSource = m_complete->isChecked()};
    if (m_existing->isChecked())
        request.target = m_picker->current();
    else
        request.newQuest = draft();
    request.host = host();
    if (wantsClone())
        request.cloneInto = m_clone->text().trimmed();
    return request;
}

bool TargetPage::wantsReview() const
{
    return m_review->isChecked();
}

} // namespace sq
