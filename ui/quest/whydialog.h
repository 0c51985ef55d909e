#pragma once

#include "common/backend.h"

#include <QDialog>
#include <QTimer>

class QLabel;

namespace sq {

class Banner;

/// The answer to `quest why`, kept up to date, with what can be done about each message.
class WhyDialog : public QDialog
{
    Q_OBJECT

public:
    WhyDialog(Backend &backend, const Quest &quest, QWidget *parent);

private:
    void reload();
    void showExplanation(const Explanation &explanation);
    QWidget *rowFor(const WaitingMessage &waiting);
    void act(const std::function<Result<Message>(const Desk &)> &work);

    Backend &m_backend;
    qint64 m_quest;
    Banner *m_banner;
    QLabel *m_signs;
    QWidget *m_messages;
    QStringList m_shown;
    QTimer m_again;
};

} // namespace sq
