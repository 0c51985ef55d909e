#include "settings/agentspage.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "settings/pages.h"

#include <QFormLayout>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace sq {

AgentsPage::AgentsPage(SettingsPage &page)
    : QObject(&page), m_page(page),
      m_table(tableWidget(tr("Agents"), {tr("Agent"), tr("Version"), tr("Program")}, 2)),
      m_status(plainLabel({})), m_name(new QLineEdit), m_command(new QLineEdit),
      m_arguments(new QLineEdit), m_environment(new QPlainTextEdit), m_hint(hintLabel({}))
{
    m_table->setMinimumHeight(m_table->fontMetrics().height() * 11);
    page.form().addRow(m_table);
    addForm();
    connect(m_table, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem *item) {
        if (item)
            edit(m_agents.value(m_table->indexOfTopLevelItem(item)));
    });
    load(Desk::agentIds().first());
}

void AgentsPage::addForm()
{
    QFormLayout &form = m_page.form();
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_name->setObjectName("name");
    m_command->setObjectName("command");
    m_arguments->setObjectName("arguments");
    m_environment->setPlaceholderText(tr("NAME=value, one on each line"));
    m_environment->setTabChangesFocus(true);
    m_environment->setFixedHeight(m_environment->fontMetrics().height() * 4);
    form.addRow(m_status);
    form.addRow(tr("Name:"), m_name);
    form.addRow(tr("Command:"), m_command);
    form.addRow(tr("Extra arguments:"), m_arguments);
    form.addRow(tr("Environment:"), m_environment);
    form.addRow(m_hint);
    m_remove = button(tr("Remove"), this, [this] {
        change([name = m_name->text()](const Desk &desk) { return desk.removeAgent(name); });
    });
    QPushButton *add = button(tr("New Custom Agent"), this, [this] {
        m_table->setCurrentItem(nullptr);
        edit({.profile = {.isCustom = true}});
        m_name->setFocus();
    });
    form.addRow(row({add, nullptr, m_remove, button(tr("Save Agent"), this, [this] { save(); })}));
}

/// The versions come second, as some agents take seconds to tell theirs.
void AgentsPage::load(const QString &chosen)
{
    const auto showVersions = [this](const Result<QList<AgentStatus>> &agents) {
        if (!agents || agents->size() != m_agents.size())
            return;
        m_agents = *agents;
        for (int index = 0; index < m_agents.size(); ++index) {
            if (!m_agents[index].profile.isCustom)
                m_table->topLevelItem(index)->setText(1, m_agents[index].version);
        }
        m_hasVersions = true;
        if (const QTreeWidgetItem *item = m_table->currentItem(); item)
            describe(m_agents.value(m_table->currentIndex().row()));
    };
    m_page.backend().load(
        m_table, [](const Desk &desk) { return desk.agentStatuses(false); },
        [this, chosen, showVersions](const Result<QList<AgentStatus>> &agents) {
            if (!m_page.banner().accept(agents))
                return;
            list(*agents, chosen);
            m_page.backend().load(
                m_status, [](const Desk &desk) { return desk.agentStatuses(true); }, showVersions);
        });
}

void AgentsPage::list(const QList<AgentStatus> &agents, const QString &chosen)
{
    m_table->clear();
    m_agents = agents;
    m_hasVersions = false;
    for (const AgentStatus &agent : agents) {
        const bool isFound = !agent.program.isEmpty();
        const QString version = agent.profile.isCustom ? tr("custom") : isFound ? "…" : "";
        auto *item = new QTreeWidgetItem(
            m_table, {agent.profile.name, version, isFound ? agent.program : tr("Not found")});
        if (agent.profile.id == chosen || !m_table->currentItem())
            m_table->setCurrentItem(item);
    }
}

void AgentsPage::describe(const AgentStatus &agent)
{
    m_status->setText(agent.problem + (m_hasVersions ? agent.caution() : QString()));
    m_status->setVisible(!m_status->text().isEmpty());
}

void AgentsPage::edit(const AgentStatus &agent)
{
    const AgentSettings &settings = agent.chosen;
    const bool isCustom = agent.profile.isCustom;
    describe(agent);
    m_name->setText(settings.name);
    m_name->setEnabled(settings.name.isEmpty());
    m_command->setText(settings.command);
    m_command->setPlaceholderText(isCustom ? tr("my-agent --message {prompt}") : settings.name);
    m_arguments->setText(settings.arguments);
    m_environment->setPlainText(settings.environment.join('\n'));
    m_hint->setText(
        isCustom
            ? tr("{prompt} and {prompt-file} each become one argument, with the task and any handoff. It is handed off from its terminal's text and git. Messages to it wait for Send It Now.")
            : tr("Changes apply at a quest's next start. Leave the command empty to use the one that your terminal finds."));
    m_remove->setText(isCustom ? tr("Remove") : tr("Reset"));
    m_remove->setEnabled(!(settings.command + settings.arguments).isEmpty()
                         || !settings.environment.isEmpty());
}

void AgentsPage::change(const std::function<Result<AgentStatus>(const Desk &)> &work)
{
    m_page.banner().hide();
    // The job is the backend's, so closing Settings does not end it.
    m_page.backend().run(&m_page.backend(), work,
                         [self = QPointer(this)](const Result<AgentStatus> &agent) {
                             if (self && self->m_page.banner().accept(agent))
                                 self->load(agent->profile.id);
                         });
}

void AgentsPage::save()
{
    AgentSettings typed{m_name->text(), m_command->text(), m_arguments->text().trimmed()};
    for (const QString &line : m_environment->toPlainText().split('\n')) {
        if (!line.trimmed().isEmpty())
            typed.environment << line.trimmed();
    }
    const bool isTaken = std::ranges::any_of(m_agents, [&](const AgentStatus &agent) {
        return agent.profile.id == typed.name.trimmed().toLower();
    });
    if (m_name->isEnabled() && isTaken)
        m_page.banner().accept(
            Result<>(fail(tr("There is an agent named “%1” already.").arg(typed.name))));
    else
        change([typed](const Desk &desk) { return desk.setAgent(typed); });
}

void pages::agents(SettingsPage &page)
{
    new AgentsPage(page);
}

} // namespace sq
