#pragma once

#include "search/resultmodel.h"

#include <QStyledItemDelegate>

namespace sq {

/// Draws a ResultModel's headings, and its hits with their words marked.
class ResultDelegate : public QStyledItemDelegate
{
public:
    explicit ResultDelegate(ResultModel *model) : QStyledItemDelegate(model), m_model(model) {}

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    void paint(QPainter *painter, const QStyleOptionViewItem &option,
               const QModelIndex &index) const override;

private:
    const ResultModel *m_model;
};

/// How a word that was searched for stands out.
QColor markColour();

} // namespace sq
