#pragma once

#include "questlog/questmodel.h"

#include <QStyledItemDelegate>

namespace sq {

/// Draws a QuestModel's headings and rows.
class QuestDelegate : public QStyledItemDelegate
{
public:
    explicit QuestDelegate(QuestModel *model) : QStyledItemDelegate(model), m_model(model) {}

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;

    /// Where the row has its badge, which is empty if it has none.
    QRect badgeRect(const QRect &row, const QFont &font, const QModelIndex &index) const;

private:
    void paintHeading(QPainter &painter, const QStyleOptionViewItem &option,
                      const QModelIndex &index) const;
    void paintQuest(QPainter &painter, const QStyleOptionViewItem &option,
                    const Quest &quest) const;

    const QuestModel *m_model;
};

} // namespace sq
