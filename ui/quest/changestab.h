#pragma once

#include "common/questtab.h"

#include <QTimer>

class QLabel;
class QStackedLayout;

namespace sq {

class EmptyPane;
class SourceView;

/// The quest's diff against its base.
class ChangesTab : public QuestTab
{
    Q_OBJECT

public:
    explicit ChangesTab(Backend &backend);

protected:
    void reload(bool afresh) override;

private:
    void showDiff(const Result<QString> &diff);

    QStackedLayout *m_pages;
    EmptyPane *m_empty;
    QLabel *m_summary;
    SourceView *m_view;
    QString m_diff;
    QTimer m_again;
};

} // namespace sq
