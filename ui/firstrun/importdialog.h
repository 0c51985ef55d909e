#pragma once

#include "common/backend.h"

#include <QDialog>

namespace sq {

class Banner;
class IndexQuestion;

/// The user's existing sessions by project, to tick.
class ImportDialog : public QDialog
{
    Q_OBJECT

public:
    ImportDialog(Backend &backend, QWidget *parent);

signals:
    void importRequested(const sq::ImportChoice &choice);

private:
    void pickFile();
    void goOn(const ImportChoice &choice);

    Backend &m_backend;
    Banner *m_banner;
    IndexQuestion *m_question;
};

} // namespace sq
