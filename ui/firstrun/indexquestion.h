#pragma once

#include "common/backend.h"

#include <QWidget>

class QCheckBox;

namespace sq {

/// Asks whether conversations may be indexed. It can be seen only while that is undecided.
class IndexQuestion : public QWidget
{
    Q_OBJECT

public:
    IndexQuestion(Backend &backend, QWidget *parent);

    /// For a setting that may have been decided elsewhere.
    void refresh();
    /// Stores the answer, if it is still being asked. Call it when the user goes on.
    void submit();

private:
    Backend &m_backend;
    QCheckBox *m_allowed;
};

} // namespace sq
