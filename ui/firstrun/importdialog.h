#pragma once

#include "common/backend.h"

#include <QDialog>

class QLabel;
class QTreeWidget;

namespace sq {

class Banner;

/// The user's existing sessions by folder, to tick.
class ImportDialog : public QDialog
{
    Q_OBJECT

public:
    ImportDialog(Backend &backend, QWidget *parent);

signals:
    void importRequested(const QList<sq::SessionFile> &sessions);

private:
    void showSessions(const QList<FoundSession> &sessions);
    QList<SessionFile> ticked() const;
    void pickFile();

    Backend &m_backend;
    QList<FoundSession> m_sessions;
    Banner *m_banner;
    QLabel *m_status;
    QTreeWidget *m_tree;
    QPushButton *m_import;
};

} // namespace sq
