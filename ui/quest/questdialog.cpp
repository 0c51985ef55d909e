#include "quest/questdialog.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"
#include "quest/agentfields.h"
#include "quest/issuepicker.h"
#include "quest/projectdialog.h"

#include <QCheckBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QFormLayout>
#include <QListWidget>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QShortcut>
#include <QSpinBox>
#include <QTabWidget>

namespace sq {
namespace {

void addTickable(QListWidget *list, const QString &label, const QString &path, bool ticked)
{
    auto *item = new QListWidgetItem(label);
    item->setData(Qt::UserRole, path);
    item->setToolTip(plainTip(path));
    item->setCheckState(ticked ? Qt::Checked : Qt::Unchecked);
    list->addItem(item);
}

QStringList ticked(const QListWidget *list)
{
    QStringList paths;
    for (int index = 0; index < list->count(); ++index) {
        if (list->item(index)->checkState() == Qt::Checked)
            paths << list->item(index)->data(Qt::UserRole).toString();
    }
    return paths;
}

QWidget *listPage(QListWidget *list, const QString &hint, QWidget *action = nullptr)
{
    auto *page = new QWidget;
    auto *layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, space::gap, 0, 0);
    auto *footer = row({hintLabel(hint)});
    if (action)
        footer->addWidget(action);
    footer->setStretch(0, 1);
    list->setAccessibleName(hint);
    layout->addWidget(list);
    layout->addLayout(footer);
    return page;
}

} // namespace

QuestDialog::QuestDialog(Backend &backend, QuestDraft draft, qint64 source, QWidget *parent)
    : QDialog(parent), m_backend(backend), m_initial(std::move(draft)), m_source(source),
      m_banner(new Banner(this)), m_title(new QLineEdit(m_initial.quest.title)),
      m_prompt(new QPlainTextEdit(m_initial.brief.description)), m_project(new QComboBox),
      m_type(new QComboBox), m_base(new QComboBox),
      m_branch(new QLineEdit(m_initial.quest.wantedBranch)), m_pullRequest(new QSpinBox),
      m_carry(new QCheckBox(tr("Take my changes along"))), m_uncommitted(hintLabel()),
      m_supervisor(new QComboBox), m_budget(new QSpinBox), m_tabs(new QTabWidget),
      m_issues(new IssuePicker(backend)), m_contextProjects(new QListWidget),
      m_attachments(new QListWidget), m_journals(new QListWidget), m_readiness(hintLabel())
{
    setWindowTitle(source != 0               ? tr("New Quest for Handoff")
                   : m_initial.quest.id != 0 ? tr("Edit Quest")
                                             : tr("Create Quest"));
    setAcceptDrops(true);
    for (const auto &[widget, name] :
         std::initializer_list<std::pair<QWidget *, const char *>>{{m_title, "title"},
                                                                   {m_prompt, "prompt"},
                                                                   {m_project, "project"},
                                                                   {m_type, "type"},
                                                                   {m_base, "base"},
                                                                   {m_branch, "branch"},
                                                                   {m_budget, "budget"},
                                                                   {m_supervisor, "supervisor"}})
        widget->setObjectName(name);
    m_title->setPlaceholderText(tr("Title, or else the prompt's first sentence"));
    m_title->setAccessibleName(tr("Title"));
    m_title->setFont(scaled(font(), 1.15));
    m_prompt->setPlaceholderText(tr("Prompt: the agent's first instruction"));
    m_prompt->setAccessibleName(tr("Prompt"));
    m_prompt->setTabChangesFocus(true);
    m_prompt->setAcceptDrops(false);

    auto *words = new QVBoxLayout;
    words->setSpacing(space::gap);
    words->addWidget(m_title);
    words->addWidget(m_prompt, 1);
    auto *form = new QFormLayout;
    form->setSpacing(space::gap);
    auto *columns = new QHBoxLayout;
    columns->setSpacing(24);
    columns->addLayout(words, 3);
    columns->addLayout(form, 2);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(space::inset);
    layout->addLayout(columns, 1);
    addPlaceFields(form);
    addAgentFields(form);
    words->addWidget(contextTabs());
    layout->addLayout(buttons());
    m_prompt->setMinimumHeight(70);
    m_tabs->setFixedHeight(180);
    setTabOrder(m_title, m_prompt);
    setTabOrder(m_prompt, m_project);
    resize(940, 600);

    connect(&backend, &Backend::changed, this, [this] {
        listProjects();
        updateFields();
    });
    loadSource();
    onProjectChosen();
    m_initial.quest.id == 0 ? m_prompt->setFocus() : m_title->setFocus();
}

void QuestDialog::listProjects()
{
    if (m_project->count() >= m_backend.overview().projects.size())
        return;
    const bool isAnywhere = m_source == 0 && m_initial.quest.id == 0;
    for (const Project &project : m_backend.overview().projects) {
        if ((isAnywhere || hostOf(project.id) == hostOf(m_initial.quest.project))
            && m_project->findData(project.id) < 0)
            m_project->addItem(project.name, project.id);
    }
}

void QuestDialog::addPlaceFields(QFormLayout *form)
{
    const Quest &quest = m_initial.quest;
    listProjects();
    selectData(m_project, quest.project);
    m_type->addItem(tr("Worktree: a branch of its own"), int(QuestType::Worktree));
    m_type->addItem(tr("Checkout: the project folder"), int(QuestType::Checkout));
    m_type->addItem(tr("Review: a pull request"), int(QuestType::Review));
    selectData(m_type, int(quest.type));
    m_base->setEditable(true);
    m_base->setCurrentText(quest.base);
    m_pullRequest->setRange(0, std::numeric_limits<int>::max());
    m_pullRequest->setSpecialValueText(tr("For a review only"));
    m_pullRequest->setValue(quest.pullRequest);
    m_carry->setChecked(m_initial.carryFrom != 0);
    for (QComboBox *box : {m_project, m_base})
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    form->addRow(tr("Project:"), m_project);
    form->addRow(tr("Type:"), m_type);
    form->addRow(tr("Base branch:"), m_base);
    form->addRow(tr("Branch:"), m_branch);
    form->addRow(tr("Pull request:"), m_pullRequest);
    form->addRow(m_uncommitted);
    form->addRow(m_carry);
    connect(m_project, &QComboBox::currentIndexChanged, this, &QuestDialog::onProjectChosen);
    connect(m_type, &QComboBox::currentIndexChanged, this, &QuestDialog::updateFields);
    connect(m_type, &QComboBox::activated, this, [this] { m_hasChosenType = true; });
    connect(m_base, &QComboBox::currentTextChanged, this, &QuestDialog::updateFields);
}

void QuestDialog::addAgentFields(QFormLayout *form)
{
    m_agentFields = new AgentFields(m_backend, *form, m_initial.quest, true);
    m_budget->setRange(0, std::numeric_limits<int>::max());
    m_budget->setSingleStep(100'000);
    m_budget->setGroupSeparatorShown(true);
    m_budget->setSpecialValueText(tr("No limit"));
    m_budget->setValue(int(std::min<qint64>(m_initial.quest.budget, m_budget->maximum())));
    m_supervisor->addItem(tr("None"), m_initial.quest.supervisor);
    form->addRow(tr("Token budget:"), m_budget);
    form->addRow(tr("Supervisor:"), m_supervisor);
}

QWidget *QuestDialog::contextTabs()
{
    const auto pick = [this] {
        auto *dialog = new QFileDialog(this, tr("Attach Files"));
        dialog->setFileMode(QFileDialog::ExistingFiles);
        connect(dialog, &QFileDialog::filesSelected, this, &QuestDialog::attach);
        present(dialog);
    };
    m_tabs->addTab(
        listPage(m_attachments,
                 tr("Drop files here. They are copied to the quest and named to the agent."),
                 button(tr("Attach Files…"), this, pick)),
        {});
    m_tabs->addTab(m_issues, {});
    m_tabs->addTab(
        listPage(m_contextProjects,
                 tr("The agent is told about the projects you tick, and may read them.")),
        {});
    m_tabs->addTab(listPage(m_journals, tr("The agent is pointed at the entries you tick.")), {});
    attach(m_initial.brief.attachments);
    for (const QString &file : m_initial.brief.journals)
        addTickable(m_journals, QFileInfo(file).completeBaseName(), file, true);
    for (const QListWidget *list : {m_attachments, m_contextProjects, m_journals})
        connect(list, &QListWidget::itemChanged, this, &QuestDialog::updateFields);
    connect(m_issues, &IssuePicker::selectionChanged, this, &QuestDialog::updateFields);
    return m_tabs;
}

QLayout *QuestDialog::buttons()
{
    const bool creates = m_source == 0 && m_initial.quest.id == 0;
    QPushButton *main = button(
        creates         ? tr("Start Quest")
        : m_source != 0 ? tr("Done")
                        : tr("Save"),
        this, [this, creates] { submit(creates ? QuestState::Active : m_initial.quest.state); });
    const auto openSettings = [this] {
        ProjectDialog::present(m_backend, m_project->currentData().toLongLong(), this);
    };
    QHBoxLayout *layout = row({button(tr("Project Settings…"), this, openSettings), m_readiness,
                               button(tr("Cancel"), this, [this] { reject(); })});
    layout->setStretch(1, 1);
    layout->setSpacing(space::gap);
    if (creates)
        layout->addWidget(
            button(tr("Add to Backlog"), this, [this] { submit(QuestState::Backlog); }));
    layout->addWidget(main);
    main->setDefault(true);
    new QShortcut(QKeySequence("Ctrl+Return"), this, main, &QPushButton::click);
    return layout;
}

void QuestDialog::loadSource()
{
    const Quest source = m_backend.overview().quest(m_source);
    if (source.directory.isEmpty())
        return;
    m_backend.run(
        this,
        [source](const Desk &desk) {
            return desk.on(hostOf(source.id)).gitStateOf(source.directory);
        },
        [this](const Result<GitState> &git) {
            m_sourceGit = git.value_or(GitState());
            updateFields();
        });
}

void QuestDialog::loadChoices(qint64 host)
{
    const std::optional<qint64> before = std::exchange(m_host, host);
    if (before == host)
        return;
    if (before) {
        m_supervisor->clear();
        m_supervisor->addItem(tr("None"), 0);
        m_journals->clear();
    }
    m_agentFields->setHost(host);
    m_contextProjects->clear();
    for (const Project &project : m_backend.overview().projects) {
        if (hostOf(project.id) == host)
            addTickable(m_contextProjects, project.name, project.path,
                        m_initial.brief.contextProjects.contains(project.path));
    }
    using Choices = std::pair<QList<Supervisor>, QList<JournalEntry>>;
    const auto load = [host](const Desk &desk) -> Result<Choices> {
        const QList<Supervisor> supervisors = TRY(desk.on(host).supervisors());
        QList<JournalEntry> entries = TRY(desk.on(host).journal());
        std::ranges::reverse(entries);
        return Choices{supervisors, entries};
    };
    m_backend.load(m_supervisor, load, [this](const Result<Choices> &choices) {
        if (!m_banner->accept(choices))
            return;
        const auto &[supervisors, entries] = *choices;
        m_supervisor->setItemData(0, 0);
        for (const Supervisor &supervisor : supervisors)
            m_supervisor->addItem(supervisor.name, supervisor.id);
        selectData(m_supervisor, m_initial.quest.supervisor);
        m_journals->clear();
        for (const JournalEntry &entry : entries)
            addTickable(m_journals, entry.title, entry.file,
                        m_initial.brief.journals.contains(entry.file));
        updateFields();
    });
}

void QuestDialog::onProjectChosen()
{
    const Project project = m_backend.overview().project(m_project->currentData().toLongLong());
    const bool isInitial = project.id == m_initial.quest.project;
    loadChoices(hostOf(project.id));
    m_issues->setProject(project, isInitial ? m_initial.brief.issues : QJsonArray());
    const Quest usual =
        isInitial
            ? m_initial.quest
            : Desk::withDefaults({.type = QuestType::Worktree, .agent = m_initial.quest.agent},
                                 m_backend.overview().projectSettings.value(project.id));
    m_base->setCurrentText(usual.base);
    if (!m_hasChosenType)
        selectData(m_type, int(usual.type));
    if (m_initial.quest.id == 0 && m_source == 0
        && !m_backend.overview().projectSettings.value(project.id).agent.isEmpty())
        m_agentFields->readFrom(usual);
    updateFields();
    m_backend.load(
        this,
        [project](const Desk &desk) {
            return desk.on(hostOf(project.id)).branchesIn(project.path);
        },
        [this](const Result<QStringList> &branches) {
            const QString typed = m_base->currentText();
            m_base->clear();
            m_base->addItems(branches.value_or(QStringList()));
            m_base->setCurrentText(typed);
            if (m_base->count() == 0 && m_initial.quest.id == 0) {
                selectData(m_type, int(QuestType::Checkout));
                m_hasChosenType = false;
            }
        });
}

void QuestDialog::updateFields()
{
    const auto type = QuestType(m_type->currentData().toInt());
    const bool hasStarted = m_initial.quest.hasStarted();
    for (QWidget *field : QWidgetList{m_project, m_type, m_base, m_branch, m_pullRequest}) {
        const bool isFixed = hasStarted && (field != m_base || !m_initial.quest.ownsWorktree);
        field->setEnabled(!isFixed
                          && ((field != m_base && field != m_branch) || type != QuestType::Checkout)
                          && (field != m_pullRequest || type == QuestType::Review));
        field->setToolTip(isFixed ? tr("Cannot be changed once the quest has started") : QString());
    }
    m_base->lineEdit()->setPlaceholderText(type == QuestType::Checkout ? tr("Not for a checkout")
                                                                       : tr("The current one"));

    const ProjectSettings settings =
        m_backend.overview().projectSettings.value(m_project->currentData().toLongLong());
    m_branch->setPlaceholderText(type == QuestType::Checkout ? tr("Not for a checkout")
                                 : hasStarted                ? m_initial.quest.branch
                                                             : settings.patternInForce());
    m_readiness->setText(hasStarted || type != QuestType::Worktree ? QString()
                         : settings.setUp.isEmpty()
                             ? tr("The project has no set-up command.")
                             : tr("First runs: %1").arg(oneLine(settings.setUp, 40)));

    const Quest source = m_backend.overview().quest(m_source);
    const bool sharesFolder = type == QuestType::Checkout && source.type == QuestType::Checkout;
    const bool leavesChanges = !m_sourceGit.uncommitted.isEmpty()
                               && m_project->currentData() == source.project && !sharesFolder;
    const QString base = m_base->currentText().trimmed();
    m_uncommitted->setText(
        tr("The source quest has uncommitted changes in %n file(s), which would stay behind.",
           nullptr, int(m_sourceGit.uncommitted.size())));
    m_uncommitted->setVisible(leavesChanges);
    m_carry->setVisible(leavesChanges);
    m_carry->setEnabled(leavesChanges && type == QuestType::Worktree
                        && (base.isEmpty() || base == m_sourceGit.branch));
    m_carry->setToolTip(
        m_carry->isEnabled()
            ? QString()
            : tr("This needs a worktree that starts from the source quest's branch."));

    const std::pair<QString, qsizetype> tabs[] = {
        {tr("Attachments"), ticked(m_attachments).size()},
        {tr("GitHub Issues"), m_issues->selected().size()},
        {tr("Context Projects"), ticked(m_contextProjects).size()},
        {tr("Journal"), ticked(m_journals).size()}};
    for (int index = 0; const auto &[name, count] : tabs)
        m_tabs->setTabText(index++, count > 0 ? QString("%1 (%2)").arg(name).arg(count) : name);
}

void QuestDialog::attach(const QStringList &files)
{
    for (const QString &file : files)
        addTickable(m_attachments, QFileInfo(file).fileName(), file, true);
    m_tabs->setCurrentIndex(0);
    updateFields();
}

void QuestDialog::dragEnterEvent(QDragEnterEvent *event)
{
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void QuestDialog::dropEvent(QDropEvent *event)
{
    for (const QUrl &url : event->mimeData()->urls())
        attach({url.toLocalFile()});
}

void QuestDialog::retype(const QuestDraft &draft)
{
    m_title->insert(draft.quest.title);
    m_prompt->insertPlainText(draft.brief.description);
}

QuestDraft QuestDialog::draft() const
{
    QuestDraft draft = m_initial;
    Quest &quest = draft.quest;
    quest.title = m_title->text();
    quest.project = m_project->currentData().toLongLong();
    quest.type = QuestType(m_type->currentData().toInt());
    quest.base = quest.type == QuestType::Checkout ? QString() : m_base->currentText().trimmed();
    quest.wantedBranch = quest.type == QuestType::Checkout ? QString() : m_branch->text().trimmed();
    quest.pullRequest = quest.type == QuestType::Review ? m_pullRequest->value() : 0;
    quest.budget = m_budget->value();
    quest.supervisor = m_supervisor->currentData().toLongLong();
    m_agentFields->writeTo(quest);
    draft.brief = {quest.id,
                   m_prompt->toPlainText(),
                   m_issues->selected(),
                   ticked(m_contextProjects),
                   ticked(m_attachments),
                   ticked(m_journals)};
    draft.carryFrom = m_carry->isEnabled() && m_carry->isChecked() ? m_source : 0;
    return draft;
}

void QuestDialog::submit(QuestState state)
{
    QuestDraft chosen = draft();
    chosen.quest.state = state;
    const auto work = [chosen, onlyChecks = m_source != 0](const Desk &desk) -> Result<Quest> {
        if (!onlyChecks)
            return desk.saveDraft(chosen);
        TRY(desk.checkDraft(chosen));
        return chosen.quest;
    };
    setEnabled(false);
    m_backend.run(this, work, [this, chosen](const Result<Quest> &quest) {
        setEnabled(true);
        if (!m_banner->accept(quest))
            return;
        if (m_source != 0)
            emit configured(chosen);
        else
            emit saved(quest->id);
        accept();
    });
}

} // namespace sq
