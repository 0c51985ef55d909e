#pragma once

#include "common/backend.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;
class QTreeView;

namespace sq {

class Banner;
class FoundModel;
class PreviewPane;

/// The sessions that no quest has yet, to filter, look at and tick. It is hidden while there are
/// none.
class SessionPicker : public QWidget
{
    Q_OBJECT

public:
    /// What cannot be read is named in the banner.
    SessionPicker(Backend &backend, Banner &banner, QWidget *parent);

    void search();
    /// For the owner to lay out among its own buttons.
    QPushButton *importButton() const { return m_import; }

signals:
    /// The search has ended, also if it failed.
    void searched(int sessions);
    void importRequested(const sq::ImportChoice &choice);

private:
    void buildView();
    void showFound(const FoundSessions &found);
    void showRows();
    void showCounts();

    Backend &m_backend;
    Banner &m_banner;
    FoundModel *m_model;
    QLineEdit *m_filter;
    QTreeView *m_view;
    PreviewPane *m_preview;
    QLabel *m_counts;
    QPushButton *m_import;
};

} // namespace sq
