#pragma once

#include "common/backend.h"

#include <QDialog>
#include <QTimer>

class QLabel;
class QLineEdit;
class QTextBrowser;

namespace sq {

/// A session's conversation, redacted, to read and search.
class ConversationDialog : public QDialog
{
    Q_OBJECT

public:
    /// `where` is a line reference such as "L12", or empty for the end.
    static void openFor(Backend &backend, qint64 session, const QString &where, QWidget *parent);

private:
    ConversationDialog(Backend &backend, qint64 session, QWidget *parent);
    void load(const QString &where);
    void showExcerpt(const Excerpt &excerpt, const QString &search);

    Backend &m_backend;
    qint64 m_session;

    QLineEdit *m_search;
    QTextBrowser *m_text;
    QLabel *m_status;
    QTimer m_pause;
};

} // namespace sq
