#include "quest/projectdialog.h"

#include "common/banner.h"
#include "common/keptdialog.h"
#include "common/widgets.h"
#include "quest/agentfields.h"

#include <QFormLayout>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace sq {
namespace {

int minutesOf(const ProjectSettings &settings)
{
    return (settings.setUpSeconds + 59) / 60;
}

} // namespace

void ProjectDialog::present(Backend &backend, qint64 project, QWidget *parent)
{
    presentKept(parent, QString("project-%1").arg(project), [&backend, project, parent] {
        return new ProjectDialog(backend, project, parent);
    });
}

ProjectDialog::ProjectDialog(Backend &backend, qint64 project, QWidget *parent)
    : QDialog(parent), m_backend(backend), m_project(backend.overview().project(project)),
      m_banner(new Banner(this)), m_included(new QPlainTextEdit), m_setUp(new QPlainTextEdit),
      m_minutes(new QSpinBox), m_run(new QLineEdit), m_type(new QComboBox), m_base(new QLineEdit),
      m_pattern(new QLineEdit)
{
    setWindowTitle(tr("Project Settings: %1").arg(m_project.name));
    const ProjectSettings settings = backend.overview().projectSettings.value(project);
    auto *columns = new QHBoxLayout;
    columns->setSpacing(24);
    columns->addLayout(worktreeColumn(settings), 4);
    columns->addLayout(defaultsColumn(settings), 3);
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(columns, 1);
    layout->addSpacing(space::gap);
    layout->addLayout(dialogButtons(this, tr("Save"), [this] { save(); }));
    resize(780, 480);

    m_included->setEnabled(false);
    m_setUp->setFocus();
    backend.run(
        this, [shown = m_project](const Desk &desk) { return desk.includedFiles(shown); },
        [this](const Result<QString> &patterns) {
            m_included->setEnabled(m_banner->accept(patterns));
            m_included->setPlainText(patterns.value_or(QString()).trimmed());
        });
}

QLayout *ProjectDialog::worktreeColumn(const ProjectSettings &settings)
{
    m_included->setPlaceholderText(tr("Such as: %1").arg(".env"));
    m_setUp->setPlaceholderText(tr("Such as: npm ci"));
    m_setUp->setPlainText(settings.setUp);
    m_minutes->setRange(1, 24 * 60);
    m_minutes->setSuffix(tr(" min"));
    m_minutes->setValue(minutesOf(settings));
    m_run->setPlaceholderText(tr("Such as: npm run dev"));
    m_run->setText(settings.run);

    auto *layout = new QVBoxLayout;
    layout->setSpacing(space::gap);
    const auto add = [layout](QWidget *field, const char *name, const QString &heading,
                              const QString &hint) {
        field->setObjectName(name);
        field->setAccessibleName(heading);
        field->setFont(fixedFont());
        layout->addSpacing(layout->isEmpty() ? 0 : space::gap);
        layout->addWidget(headingLabel(heading, 1));
        layout->addWidget(hintLabel(hint));
        layout->addWidget(field);
    };
    add(m_included, "included", tr("Files to copy"),
        tr("Ignored files that each new worktree gets. They are listed as in .gitignore, and saved as .worktreeinclude in the project."));
    add(m_setUp, "setup", tr("Set-up command"),
        tr("Runs in each new worktree. The agent starts when it has ended."));
    QLabel *limit = plainLabel(tr("Stop it after:"));
    limit->setBuddy(m_minutes);
    limit->setWordWrap(false);
    layout->addLayout(row({limit, m_minutes, nullptr}));
    add(m_run, "run", tr("Run command"), tr("What Run starts in a quest's folder."));
    for (QPlainTextEdit *editor : {m_included, m_setUp}) {
        editor->setTabChangesFocus(true);
        editor->setMinimumHeight(48);
        editor->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
        layout->setStretchFactor(editor, 1);
    }
    return layout;
}

QLayout *ProjectDialog::defaultsColumn(const ProjectSettings &settings)
{
    m_type->addItem(tr("No preference"), QString());
    m_type->addItem(tr("Worktree"), nameOf(QuestType::Worktree));
    m_type->addItem(tr("Checkout"), nameOf(QuestType::Checkout));
    selectData(m_type, settings.type);
    m_base->setPlaceholderText(tr("The current one"));
    m_base->setText(settings.base);
    m_pattern->setObjectName("pattern");
    m_pattern->setPlaceholderText(ProjectSettings::usualPattern);
    m_pattern->setText(settings.branchPattern);

    auto *form = new QFormLayout;
    form->setSpacing(space::gap);
    form->addRow(headingLabel(tr("New quests"), 1));
    form->addRow(tr("Type:"), m_type);
    form->addRow(tr("Base branch:"), m_base);
    form->addRow(tr("Branch pattern:"), m_pattern);
    m_agentFields = new AgentFields(
        m_backend, *form,
        Desk::withDefaults({.project = m_project.id, .agent = Desk::agentIds().first()}, settings),
        true);
    return form;
}

void ProjectDialog::save()
{
    ProjectSettings settings = m_backend.overview().projectSettings.value(m_project.id);
    Quest usual;
    m_agentFields->writeTo(usual);
    settings = {m_project.id,
                m_setUp->toPlainText(),
                m_minutes->value() == minutesOf(settings) ? settings.setUpSeconds
                                                          : m_minutes->value() * 60,
                m_run->text(),
                m_pattern->text(),
                m_type->currentData().toString(),
                m_base->text(),
                usual.agent,
                usual.account,
                usual.model,
                usual.effort};
    const auto work = [settings, project = m_project, patterns = m_included->toPlainText(),
                       listsAnew =
                           m_included->document()->isModified()](const Desk &desk) -> Result<> {
        TRY(desk.saveProjectSettings(settings));
        return listsAnew ? desk.saveIncludedFiles(project, patterns) : Result<>();
    };
    m_backend.run(this, work, [this](const Result<> &saved) {
        if (m_banner->accept(saved))
            accept();
    });
}

} // namespace sq
