#pragma once

#include "common/backend.h"

class QComboBox;
class QFormLayout;

namespace sq {

/// Agent, account, model and effort as rows of a form. The last three follow the first.
class AgentFields : public QObject
{
    Q_OBJECT

public:
    AgentFields(Backend &backend, QFormLayout &form, const Quest &quest, bool withEffort);
    void readFrom(const Quest &quest);
    void writeTo(Quest &quest) const;

private:
    QString agent() const;
    void offerChoices(const Quest &chosen);

    QComboBox *m_agent;
    QComboBox *m_account;
    QComboBox *m_model;
    QComboBox *m_effort = nullptr;
    QList<Account> m_accounts;
};

} // namespace sq
