#pragma once

#include <QAbstractListModel>
#include <QItemSelection>

#include "desk/desk.h"

namespace sq {

/// "working", "asking", "backlog"…
QString activityText(const Overview &overview, const Quest &quest);
/// The same as last known, if its host is away.
QString lastActivityText(const Overview &overview, const Quest &quest);

/// Quests as a flat list under the headings Needs you, Active, Backlog and Completed.
class QuestModel : public QAbstractListModel
{
    Q_OBJECT

public:
    struct Filter
    {
        QString words;
        qint64 workspace = 0;
        qint64 project = 0;
        /// If set, the list is for choosing this quest's target: without it, and without Completed.
        qint64 source = 0;
    };

    struct Row
    {
        const Quest *quest = nullptr; ///< Null for a heading.
        QuestState group = QuestState::Active;
        int count = 0;        ///< Under a heading.
        bool isNeedy = false; ///< It is, or is under, the heading Needs you.
    };

    using QAbstractListModel::QAbstractListModel;

    /// `current` keeps its place among those that need the user once it is read, so that it does
    /// not move from under the pointer.
    void setOverview(const Overview &overview, qint64 current = 0);
    /// Whether one has kept its place in that way.
    bool hasStraggler() const { return m_needy.size() > m_overview.needy.size(); }
    const Overview &overview() const { return m_overview; }
    void setFilter(const Filter &filter);
    Filter filter() const { return m_filter; }
    void toggleGroup(QuestState group);
    QSet<int> collapsedGroups() const { return m_collapsed; }
    bool isCollapsed(QuestState group) const
    {
        return m_collapsed.contains(int(group)) && m_filter.words.isEmpty();
    }
    int matches() const { return m_matches; }

    Row rowAt(const QModelIndex &index) const { return m_rows.value(index.row()); }
    qint64 questAt(const QModelIndex &index) const;
    QModelIndex indexOf(qint64 quest) const;
    QModelIndex firstQuest() const;
    /// These two leave out the quests that have no row.
    QItemSelection selectionOf(const QSet<qint64> &quests) const;
    QList<Quest> questsAmong(const QSet<qint64> &quests) const;
    QSet<qint64> questsIn(const QItemSelection &selection) const;
    /// The project, the branch and the agent.
    QString detailsOf(const Quest &quest) const;
    /// What it asks, its pull request, or what its agent last said. It can be empty.
    QString newsOf(const Quest &quest) const;
    /// What waits for the quest, or an empty string.
    QString badgeOf(const Quest &quest) const;

    int rowCount(const QModelIndex &parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_rows.size());
    }
    QVariant data(const QModelIndex &index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;
    QStringList mimeTypes() const override;
    QMimeData *mimeData(const QModelIndexList &indexes) const override;
    bool dropMimeData(const QMimeData *data, Qt::DropAction action, int row, int column,
                      const QModelIndex &parent) override;

signals:
    void moveRequested(const QList<qint64> &quests, sq::QuestState group);

private:
    QList<Row> arrange();

    Overview m_overview;
    QHash<qint64, Project> m_projects;
    QHash<qint64, QString> m_workspaces;

    Filter m_filter;
    QSet<int> m_collapsed;
    QList<Row> m_rows;
    QList<qint64> m_needy;
    int m_matches = 0;
};

} // namespace sq
