#pragma once

#include <QDialog>

#include "desk/desk.h"

class QListWidget;

namespace sq {

/// Type a few letters to go to a quest or run a command.
class Switcher : public QDialog
{
    Q_OBJECT

public:
    /// The `current` quest is listed after the other open ones.
    Switcher(Overview overview, qint64 current, QList<QAction *> commands, QWidget *parent);

signals:
    void questChosen(qint64 quest);

private:
    void filter(const QString &text);
    void choose();

    Overview m_overview;
    QList<QAction *> m_commands;
    QListWidget *m_list;
};

} // namespace sq
