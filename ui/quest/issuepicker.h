#pragma once

#include "common/backend.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;

namespace sq {

/// The open GitHub issues of a project, to search and tick. It asks GitHub once it is shown.
class IssuePicker : public QWidget
{
    Q_OBJECT

public:
    explicit IssuePicker(Backend &backend);

    void setProject(const Project &project, const QJsonArray &selected);
    QJsonArray selected() const;

signals:
    void selectionChanged();

protected:
    void showEvent(QShowEvent *event) override;

private:
    void fetch();
    void fill(const QJsonArray &selected, const QJsonArray &open);
    void filter();

    Backend &m_backend;

    Project m_project;
    bool m_fetched = false;
    QLineEdit *m_search;
    QListWidget *m_list;
    QLabel *m_status;
};

} // namespace sq
