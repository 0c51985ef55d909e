#pragma once

#include "common/questtab.h"

class QTextBrowser;
class QTimer;
class QTreeWidget;

namespace sq {

class Banner;

/// The quest's fields, its log, and what its next session would be told.
class DetailsTab : public QuestTab
{
    Q_OBJECT

public:
    DetailsTab(Backend &backend, Banner &banner);

protected:
    void reload(bool afresh) override;

private:
    struct Details;
    QString describe(const Details &details) const;
    void showDetails(const Details &details);
    void retireCurrent();

    Banner &m_banner;
    QTextBrowser *m_text;
    QTreeWidget *m_carried;
    QWidget *m_carriedPanel;
    QTimer *m_limitReset;
    QString m_shownText;
    QList<QStringList> m_shownCarried;
};

} // namespace sq
