#pragma once

#include "common/backend.h"

#include <QDialog>

class QPlainTextEdit;

namespace sq {

class AgentFields;
class Banner;

/// Cycle Session: the message for the fresh session, and who runs it.
class CycleDialog : public QDialog
{
    Q_OBJECT

public:
    CycleDialog(Backend &backend, const Quest &quest, QWidget *parent);

signals:
    void cycled(const QString &news);

private:
    void cycle(bool offline);

    Backend &m_backend;
    Quest m_quest;

    Banner *m_banner;
    QPlainTextEdit *m_message;
    AgentFields *m_agentFields;
    QPushButton *m_go;
};

} // namespace sq
