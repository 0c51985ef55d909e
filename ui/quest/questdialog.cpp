#include "quest/questdialog.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "quest/agentfields.h"
#include "quest/issuepicker.h"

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
      m_banner(new Banner), m_title(new QLineEdit(m_initial.quest.title)),
      m_prompt(new QPlainTextEdit(m_initial.brief.description)), m_project(new QComboBox),
      m_type(new QComboBox), m_base(new QComboBox), m_pullRequest(new QSpinBox),
      m_carry(new QCheckBox(tr("Carry a copy of them over"))), m_uncommitted(hintLabel()),
      m_supervisor(new QComboBox), m_budget(new QSpinBox), m_tabs(new QTabWidget),
      m_issues(new IssuePicker(backend)), m_contextProjects(new QListWidget),
      m_attachments(new QListWidget), m_journals(new QListWidget)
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
                                                                   {m_budget, "budget"},
                                                                   {m_supervisor, "supervisor"}})
        widget->setObjectName(name);
    m_title->setPlaceholderText(tr("Title"));
    m_title->setAccessibleName(tr("Title"));
    m_title->setFont(scaled(font(), 1.15));
    m_prompt->setPlaceholderText(tr("Prompt: the agent's first instruction"));
    m_prompt->setAccessibleName(tr("Prompt"));
    m_prompt->setTabChangesFocus(true);
    m_prompt->setAcceptDrops(false);

    auto *columns = new QHBoxLayout;
    columns->setSpacing(24);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(m_banner);
    layout->addWidget(m_title);
    layout->addWidget(m_prompt, 1);
    layout->addLayout(columns);
    columns->addLayout(placeForm(), 1);
    columns->addLayout(agentForm(), 1);
    layout->addWidget(contextTabs(), 1);
    layout->addLayout(buttons());
    m_prompt->setMinimumHeight(70);
    m_tabs->setMinimumHeight(150);
    for (QWidget *stretching : QWidgetList{m_prompt, m_tabs})
        stretching->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    resize(760, 640);
    loadChoices();
    onProjectChosen();
    m_title->setFocus();
}

QFormLayout *QuestDialog::placeForm()
{
    const Quest &quest = m_initial.quest;
    for (const Project &project : m_backend.overview().projects)
        m_project->addItem(project.name, project.id);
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

    auto *form = new QFormLayout;
    form->setSpacing(8);
    form->addRow(tr("Project:"), m_project);
    form->addRow(tr("Type:"), m_type);
    form->addRow(tr("Base branch:"), m_base);
    form->addRow(tr("Pull request:"), m_pullRequest);
    form->addRow(m_uncommitted);
    form->addRow(m_carry);
    connect(m_project, &QComboBox::currentIndexChanged, this, &QuestDialog::onProjectChosen);
    connect(m_type, &QComboBox::currentIndexChanged, this, &QuestDialog::updateFields);
    connect(m_base, &QComboBox::currentTextChanged, this, &QuestDialog::updateFields);
    return form;
}

QFormLayout *QuestDialog::agentForm()
{
    auto *form = new QFormLayout;
    form->setSpacing(8);
    m_agentFields = new AgentFields(m_backend, *form, m_initial.quest, true);
    m_budget->setRange(0, std::numeric_limits<int>::max());
    m_budget->setSingleStep(100'000);
    m_budget->setGroupSeparatorShown(true);
    m_budget->setSpecialValueText(tr("No limit"));
    m_budget->setValue(int(std::min<qint64>(m_initial.quest.budget, m_budget->maximum())));
    m_supervisor->addItem(tr("None"), m_initial.quest.supervisor);
    form->addRow(tr("Token budget:"), m_budget);
    form->addRow(tr("Supervisor:"), m_supervisor);
    return form;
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
    for (const Project &project : m_backend.overview().projects)
        addTickable(m_contextProjects, project.name, project.path,
                    m_initial.brief.contextProjects.contains(project.path));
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
    QHBoxLayout *layout = row({nullptr, button(tr("Cancel"), this, [this] { reject(); })});
    if (creates)
        layout->addWidget(
            button(tr("Add to Backlog"), this, [this] { submit(QuestState::Backlog); }));
    layout->addWidget(main);
    main->setDefault(true);
    new QShortcut(QKeySequence("Ctrl+Return"), this, main, &QPushButton::click);
    return layout;
}

void QuestDialog::loadChoices()
{
    using Choices = std::tuple<QList<Supervisor>, QList<JournalEntry>, GitState>;
    const QString sourceFolder = m_backend.overview().quest(m_source).directory;
    const auto load = [sourceFolder](const Desk &desk) -> Result<Choices> {
        auto supervisors = TRY(desk.supervisors());
        auto entries = TRY(desk.journal());
        std::ranges::reverse(entries);
        return Choices{supervisors, entries,
                       sourceFolder.isEmpty() ? GitState()
                                              : desk.gitStateOf(sourceFolder).value_or(GitState())};
    };
    m_backend.run(this, load, [this](const Result<Choices> &choices) {
        if (!m_banner->accept(choices))
            return;
        const auto &[supervisors, entries, git] = *choices;
        m_supervisor->setItemData(0, 0);
        for (const Supervisor &supervisor : supervisors)
            m_supervisor->addItem(supervisor.name, supervisor.id);
        selectData(m_supervisor, m_initial.quest.supervisor);
        m_journals->clear();
        for (const JournalEntry &entry : entries)
            addTickable(m_journals, entry.title, entry.file,
                        m_initial.brief.journals.contains(entry.file));
        m_sourceGit = git;
        updateFields();
    });
}

void QuestDialog::onProjectChosen()
{
    const Project project = m_backend.overview().project(m_project->currentData().toLongLong());
    const bool isInitial = project.id == m_initial.quest.project;
    m_issues->setProject(project.path, isInitial ? m_initial.brief.issues : QJsonArray());
    m_base->setCurrentText(isInitial ? m_initial.quest.base : QString());
    m_backend.load(
        this, [folder = project.path](const Desk &desk) { return desk.branchesIn(folder); },
        [this](const Result<QStringList> &branches) {
            const QString typed = m_base->currentText();
            m_base->clear();
            m_base->addItems(branches.value_or(QStringList()));
            m_base->setCurrentText(typed);
            if (m_base->count() == 0 && m_initial.quest.id == 0)
                selectData(m_type, int(QuestType::Checkout));
        });
}

void QuestDialog::updateFields()
{
    const auto type = QuestType(m_type->currentData().toInt());
    const bool isFixed = m_initial.quest.session != 0 || m_initial.quest.ownsWorktree;
    for (QWidget *field : QWidgetList{m_project, m_type, m_base, m_pullRequest}) {
        field->setEnabled(!isFixed && (field != m_base || type != QuestType::Checkout)
                          && (field != m_pullRequest || type == QuestType::Review));
        field->setToolTip(isFixed ? tr("Cannot be changed once the quest has started") : QString());
    }
    m_base->lineEdit()->setPlaceholderText(type == QuestType::Checkout ? tr("Not for a checkout")
                                                                       : tr("The current one"));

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

QuestDraft QuestDialog::draft() const
{
    QuestDraft draft = m_initial;
    Quest &quest = draft.quest;
    quest.title = m_title->text();
    quest.project = m_project->currentData().toLongLong();
    quest.type = QuestType(m_type->currentData().toInt());
    quest.base = quest.type == QuestType::Checkout ? QString() : m_base->currentText().trimmed();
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
