#pragma once

#include "common/backend.h"

class QComboBox;
class QFormLayout;

namespace sq {

/// Adds those that it lacks.
void offerAgents(QComboBox &box, const QStringList &agents);
/// Makes it list that machine's, and the one that is chosen.
void loadAgents(Backend &backend, qint64 host, QComboBox &box);

/// Agent, account, model and effort as rows of a form. The last three follow the first.
class AgentFields : public QObject
{
    Q_OBJECT

public:
    AgentFields(Backend &backend, QFormLayout &form, const Quest &quest, bool withEffort);
    /// Offers that machine's agents and accounts.
    void setHost(qint64 host);
    void readFrom(const Quest &quest);
    void writeTo(Quest &quest) const;

private:
    QString agent() const;
    void offerChoices(const Quest &chosen);

    Backend &m_backend;
    std::optional<qint64> m_host;
    QComboBox *m_agent;
    QComboBox *m_account;
    QComboBox *m_model;
    QComboBox *m_effort = nullptr;
    QList<Account> m_accounts;
};

} // namespace sq
