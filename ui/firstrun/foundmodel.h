#pragma once

#include <QAbstractItemModel>

#include "desk/desk.h"

namespace sq {

/// Sessions to tick, under the projects that they would join. The recent ones start ticked.
class FoundModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    enum Column { Title, Agent, Ended, Becomes, Columns };

    /// Of the ticked ones.
    struct Counts
    {
        int active = 0;
        int completed = 0;
        int hidden = 0; ///< By the filter.
    };

    using QAbstractItemModel::QAbstractItemModel;

    void setSessions(const QList<FoundSession> &sessions);
    /// Each word must be in the title, project, folder, branch, agent or date.
    void setFilter(const QString &words);
    /// Those that the filter shows.
    void tickAll(bool ticked);
    Counts counts() const;
    ImportChoice choice() const;
    /// For a project's row, its newest one that is shown. The index must be valid.
    const FoundSession &sessionAt(const QModelIndex &index) const;

    QModelIndex index(int row, int column, const QModelIndex &parent = {}) const override;
    QModelIndex parent(const QModelIndex &child) const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    int columnCount(const QModelIndex & = {}) const override { return Columns; }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    bool setData(const QModelIndex &index, const QVariant &value, int role) override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

signals:
    /// Also when the filter changes.
    void countsChanged();

private:
    struct Item
    {
        FoundSession session;
        QString searchable;
        bool isTicked = false;
    };

    void arrange();
    /// Those of `m_items` that the row stands for.
    QList<qsizetype> itemsAt(const QModelIndex &index) const;
    Qt::CheckState stateAt(const QModelIndex &index) const;
    QString textAt(const QModelIndex &index) const;
    void announceTicks(int group);

    QList<Item> m_items;
    QStringList m_words;
    QList<QList<qsizetype>> m_groups; ///< What the filter shows, by project.
};

} // namespace sq
