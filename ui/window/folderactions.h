#pragma once

#include "common/backend.h"

class QAction;

namespace sq {

class Banner;

/// What can be done with the selected quest's folder: run the project in it, open it, set it up.
class FolderActions : public QObject
{
    Q_OBJECT

public:
    FolderActions(Backend &backend, Banner &banner, QWidget *window);

    /// In the menu's order.
    QList<QAction *> all() const { return m_actions; }
    /// One with no id if none is selected, or several are.
    void setQuest(const Quest &quest);
    /// With that file of its working tree, if one is given.
    void openEditor(const QString &file = {});

signals:
    void shellRequested();
    void runStarted(qint64 quest);
    /// The name of one of the window's actions.
    void actionRequested(const QString &name);

private:
    void run();
    void setUp();

    Backend &m_backend;
    Banner &m_banner;
    Quest m_quest;
    QList<QAction *> m_actions;
};

} // namespace sq
