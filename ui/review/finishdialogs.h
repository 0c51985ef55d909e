#pragma once

#include "common/backend.h"

#include <QDialog>

class QLabel;
class QPlainTextEdit;

namespace sq {

/// Each of these closes as rejected when it is submitted, so that presentKept() holds its text
/// until the work has succeeded.
class CommitDialog : public QDialog
{
    Q_OBJECT

public:
    CommitDialog(const QString &message, QWidget *parent);
    void showFiles(const WorkStatus &status);

signals:
    void submitted(const QString &message);

private:
    QLabel *m_heading;
    QPlainTextEdit *m_files;
};

class PullDialog : public QDialog
{
    Q_OBJECT

public:
    PullDialog(Backend &backend, const PullDraft &draft, QWidget *parent);

signals:
    void submitted(const sq::PullDraft &draft);
};

} // namespace sq
