#pragma once

#include <QWidget>

#include "desk/desk.h"

namespace sq {

/// The quests that led to one, as buttons joined by arrows, oldest on the left.
class ChainGraph : public QWidget
{
    Q_OBJECT

public:
    void setChain(const Quest &quest, const QList<Ancestry> &edges);

signals:
    void questClicked(qint64 quest);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    QString m_shown;
    QList<std::pair<QRect, QRect>> m_arrows;
};

} // namespace sq
