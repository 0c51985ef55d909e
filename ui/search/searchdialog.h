#pragma once

#include "common/backend.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;

namespace sq {

class Banner;
class DocumentView;

/// One search over journals and handoffs. With no words it lists the journal.
class SearchDialog : public QDialog
{
    Q_OBJECT

public:
    /// New entries go to `project` unless the user chooses another.
    SearchDialog(Backend &backend, qint64 project, QWidget *parent);

private:
    void search();
    void showResults(const QList<SearchHit> &found);
    void showCurrent();
    void edit(qint64 entry);
    void deleteCurrent();

    Backend &m_backend;
    qint64 m_project;
    QList<SearchHit> m_found;
    Banner *m_banner;
    QLineEdit *m_words;
    QListWidget *m_results;
    DocumentView *m_document;
    QLabel *m_status;
    QPushButton *m_edit;
    QPushButton *m_delete;
};

} // namespace sq
