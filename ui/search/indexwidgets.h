#pragma once

#include "search/indexkeeper.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace sq {

class Banner;

/// Says why conversations are not searched, and offers to index them. Hidden while they are.
class IndexOffer : public QWidget
{
    Q_OBJECT

public:
    IndexOffer(IndexKeeper &index, Banner &banner, QWidget *parent);

private:
    void answer(bool allowed);
    void refresh();

    IndexKeeper &m_index;
    Banner &m_banner;
    QLabel *m_text;
    QPushButton *m_decline;
};

/// The index's progress and size, and what it could not read.
class IndexLine : public QWidget
{
    Q_OBJECT

public:
    explicit IndexLine(IndexKeeper &index);

private:
    QString describe() const;
    void refresh();
    void listUnreadable();

    IndexKeeper &m_index;
    QLabel *m_text;
    QProgressBar *m_bar;
    QPushButton *m_unreadable;
};

/// Asks, and then removes a session or a project from the index. The outcome goes to the banner.
void askToForget(IndexKeeper &index, const Forgotten &what, const QString &name, Banner &banner);

} // namespace sq
