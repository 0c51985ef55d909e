#pragma once

#include "common/backend.h"

#include <QDialog>

namespace sq {

/// Edits a journal entry, or writes a new one if `entry` is 0.
class JournalDialog : public QDialog
{
    Q_OBJECT

public:
    JournalDialog(Backend &backend, qint64 project, qint64 entry, QWidget *parent);

private:
    JournalEntry m_entry;
};

} // namespace sq
