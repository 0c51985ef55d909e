#include "handoffs/chaingraph.h"

#include "common/theme.h"
#include "common/widgets.h"

#include <QPainter>
#include <QPainterPath>

namespace sq {

void ChainGraph::setChain(const Quest &quest, const QList<Ancestry> &edges)
{
    QString shown = QString::number(quest.id) + quest.title;
    int deepest = 0;
    for (const Ancestry &edge : edges) {
        shown += QString::number(edge.target) + edge.sourceTitle;
        deepest = std::max(deepest, edge.depth);
    }
    if (std::exchange(m_shown, shown) == shown)
        return;
    for (QPushButton *old : findChildren<QPushButton *>()) {
        old->hide();
        old->deleteLater();
    }

    const QSize node(200, fontMetrics().height() + 14);
    QHash<int, int> rowsUsed;
    QHash<qint64, QRect> places;
    QRect extent;
    const auto place = [&](qint64 id, const QString &title, int depth, bool exists) {
        if (id != 0 && places.contains(id))
            return places[id];
        QPushButton *button = sq::button(
            fontMetrics().elidedText(title, Qt::ElideRight, node.width() - 24).replace('&', "&&"),
            this, [this, id] { emit questClicked(id); });
        button->setParent(this);
        button->setToolTip(plainTip(title));
        button->setEnabled(exists);
        button->setFont(scaled(font(), 0.95, depth == 0));
        button->setGeometry({QPoint((deepest - depth) * (node.width() + 36),
                                    rowsUsed[depth]++ * (node.height() + 6)),
                             node});
        button->show();
        extent |= button->geometry();
        return places[id] = button->geometry();
    };
    m_arrows.clear();
    place(quest.id, quest.title, 0, true);
    for (const Ancestry &edge : edges) {
        const QRect from = place(edge.source, edge.sourceTitle, edge.depth, edge.exists);
        if (from.left() < places.value(edge.target).left())
            m_arrows.append({from, places.value(edge.target)});
    }
    setFixedSize(extent.size());
    update();
}

void ChainGraph::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto &[source, target] : std::as_const(m_arrows)) {
        const QPointF from(source.right() + 2, source.center().y() + 0.5);
        const QPointF to(target.left() - 3, target.center().y() + 0.5);
        QPainterPath path(from);
        path.cubicTo(from + QPointF(16, 0), to - QPointF(22, 0), to);
        path.moveTo(to + QPointF(-5, -4));
        path.lineTo(to);
        path.lineTo(to + QPointF(-5, 4));
        painter.strokePath(path, QPen(colour(Tone::Accent), 1.5));
    }
}

} // namespace sq
