#include "quest/agentfields.h"

#include "common/widgets.h"

#include <QFormLayout>

namespace sq {

void offerAgents(QComboBox &box, const QStringList &agents)
{
    for (const QString &id : agents) {
        if (box.findData(id) < 0)
            box.addItem(Desk::agent(id).name, id);
    }
}

void loadAgents(Backend &backend, qint64 host, QComboBox &box)
{
    backend.load(
        &box, [host](const Desk &desk) { return desk.on(host).agentChoices(); },
        [&box](const Result<QStringList> &found) {
            const QStringList agents = found.value_or(Desk::agentIds());
            for (int index = box.count() - 1; index >= 0; --index) {
                if (index != box.currentIndex()
                    && !agents.contains(box.itemData(index).toString())) {
                    const QSignalBlocker quiet(box);
                    box.removeItem(index);
                }
            }
            offerAgents(box, agents);
        });
}

AgentFields::AgentFields(Backend &backend, QFormLayout &form, const Quest &quest, bool withEffort)
    : QObject(&form), m_backend(backend), m_agent(new QComboBox), m_account(new QComboBox),
      m_model(new QComboBox)
{
    m_agent->setObjectName("agent");
    m_account->setObjectName("account");
    m_model->setObjectName("model");
    offerAgents(*m_agent, backend.desk().agentChoices().value_or(Desk::agentIds()));
    m_model->setEditable(true);
    m_model->lineEdit()->setPlaceholderText(tr("Auto"));
    form.addRow(tr("Agent:"), m_agent);
    form.addRow(tr("Account:"), m_account);
    form.addRow(tr("Model:"), m_model);
    if (withEffort) {
        m_effort = new QComboBox;
        m_effort->setObjectName("effort");
        form.addRow(tr("Effort:"), m_effort);
    }
    readFrom(quest);
    connect(m_agent, &QComboBox::currentIndexChanged, this, [this] { offerChoices({}); });
    setHost(hostOf(quest.project));
}

void AgentFields::setHost(qint64 host)
{
    const std::optional<qint64> before = std::exchange(m_host, host);
    if (before == host)
        return;
    if (before)
        m_account->setCurrentIndex(0);
    if (before || host != 0)
        loadAgents(m_backend, host, *m_agent);
    const auto load = [host](const Desk &desk) { return desk.on(host).accounts(); };
    m_backend.load(this, load, [this](const Result<QList<Account>> &accounts) {
        Quest chosen;
        writeTo(chosen);
        m_accounts = accounts.value_or(QList<Account>());
        offerChoices(chosen);
    });
}

void AgentFields::readFrom(const Quest &quest)
{
    offerAgents(*m_agent, {quest.agent});
    selectData(m_agent, quest.agent);
    offerChoices(quest);
}

QString AgentFields::agent() const
{
    return m_agent->currentData().toString();
}

void AgentFields::offerChoices(const Quest &chosen)
{
    const AgentProfile profile = Desk::agent(agent());
    m_account->clear();
    m_account->addItem(tr("Default"), "");
    for (const Account &account : std::as_const(m_accounts)) {
        if (account.agent == agent())
            m_account->addItem(account.name, account.name);
    }
    if (!chosen.account.isEmpty() && m_account->findData(chosen.account) < 0)
        m_account->addItem(chosen.account, chosen.account);
    selectData(m_account, chosen.account);
    m_model->clear();
    m_model->addItems(profile.models);
    m_model->setCurrentText(chosen.model);
    m_model->setEnabled(!profile.isCustom);
    m_account->setEnabled(!profile.isCustom);
    if (!m_effort)
        return;
    m_effort->clear();
    m_effort->addItem(profile.efforts.isEmpty() ? tr("%1 has no such setting").arg(profile.name)
                                                : tr("Auto"),
                      "");
    for (const QString &effort : profile.efforts)
        m_effort->addItem(effort, effort);
    m_effort->setEnabled(!profile.efforts.isEmpty());
    selectData(m_effort, chosen.effort);
}

void AgentFields::writeTo(Quest &quest) const
{
    AgentChoice choice{agent(), m_account->currentData().toString(), m_model->currentText()};
    if (m_effort)
        choice.effort = m_effort->currentData().toString();
    quest = Desk::withAgent(quest, choice);
}

} // namespace sq
