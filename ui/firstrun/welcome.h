#pragma once

#include "common/backend.h"

#include <QWidget>

class QGridLayout;
class QLabel;
class QPushButton;

namespace sq {

/// The empty window: what was found on this machine, what is missing, and the ways to begin.
class Welcome : public QWidget
{
    Q_OBJECT

public:
    explicit Welcome(Backend &backend);

signals:
    /// The name of one of the window's actions.
    void actionRequested(const QString &name);
    void importRequested(const QList<sq::SessionFile> &sessions);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void addLine(bool found, const QString &subject, const QString &detail);
    void showSessions(const QList<FoundSession> &sessions);

    Backend &m_backend;
    QGridLayout *m_findings;
    QLabel *m_sessions;
    QPushButton *m_importRecent;
    QPushButton *m_choose;
    QList<SessionFile> m_recent;
    bool m_looked = false;
};

} // namespace sq
