#pragma once

#include "common/backend.h"

#include <QWidget>

class QLabel;

namespace sq {

class DocumentView;

/// Where a session that is no quest yet ran, how it began and how it ended.
class PreviewPane : public QWidget
{
    Q_OBJECT

public:
    explicit PreviewPane(Backend &backend);

    void showSession(const FoundSession &session);
    void clear();

private:
    Backend &m_backend;
    QLabel *m_title;
    QLabel *m_folder;
    DocumentView *m_text;
    QString m_shown; ///< Its transcript.
};

} // namespace sq
