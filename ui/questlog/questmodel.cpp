#include "questlog/questmodel.h"

#include "common/widgets.h"
#include "desk/words.h"

#include <QMimeData>

namespace sq {
namespace {

const QLatin1String questType("application/x-sidequest-quest");

} // namespace

QString activityText(const Overview &overview, const Quest &quest)
{
    return overview.isAway(quest.id) ? reachLabel(overview.hostWith(quest.id).reach)
                                     : lastActivityText(overview, quest);
}

QString lastActivityText(const Overview &overview, const Quest &quest)
{
    if (quest.state != QuestState::Active)
        return quest.state == QuestState::Backlog ? QuestModel::tr("backlog")
                                                  : QuestModel::tr("completed");
    if (const Attention attention = overview.glances.value(quest.id).need();
        attention != Attention::None)
        return QStringList{QuestModel::tr("asking"), QuestModel::tr("finished"),
                           QuestModel::tr("limit"), QuestModel::tr("failed")}
            .value(int(attention) - 1);
    if (overview.isSettingUp(quest.id))
        return QuestModel::tr("setting up");
    return QStringList{QuestModel::tr("stopped"), QuestModel::tr("working"), QuestModel::tr("idle"),
                       QuestModel::tr("needs you")}
        .value(int(quest.activity));
}

void QuestModel::setOverview(const Overview &overview, qint64 current)
{
    const qsizetype place = m_needy.indexOf(current);
    m_needy = m_filter.source == 0 ? overview.needy : QList<qint64>();
    if (place >= 0 && !m_needy.contains(current)
        && overview.quest(current).activity == Activity::Idle)
        m_needy.insert(std::min(place, m_needy.size()), current);

    // The rows point into the old one until they are replaced.
    const Overview old = std::exchange(m_overview, overview);
    m_projects.clear();
    for (const Project &project : overview.projects)
        m_projects.insert(project.id, project);
    for (const Workspace &workspace : overview.workspaces)
        m_workspaces.insert(workspace.id, workspace.name);

    const QList<Row> rows = arrange();
    const auto identity = [](const Row &row) {
        return std::tuple(row.quest ? row.quest->id : 0, row.group, row.isNeedy);
    };
    if (std::ranges::equal(rows, m_rows, {}, identity, identity)) {
        m_rows = rows;
        if (!rows.isEmpty())
            emit dataChanged(index(0), index(rowCount() - 1));
    } else {
        beginResetModel();
        m_rows = rows;
        endResetModel();
    }
}

void QuestModel::setFilter(const Filter &filter)
{
    beginResetModel();
    m_filter = filter;
    m_rows = arrange();
    endResetModel();
}

void QuestModel::toggleGroup(QuestState group)
{
    if (!m_collapsed.remove(int(group)))
        m_collapsed << int(group);
    setFilter(m_filter);
}

QList<QuestModel::Row> QuestModel::arrange()
{
    const QList<Quest> &quests = m_overview.quests;
    const QStringList words = m_filter.words.toCaseFolded().split(' ', Qt::SkipEmptyParts);
    QList<Row> groups[3];
    for (qsizetype index = 0; index < quests.size(); ++index) {
        const Quest &quest = quests[index];
        const bool inScope =
            (m_filter.project == 0 || quest.project == m_filter.project)
            && (m_filter.workspace == 0
                || m_projects[quest.project].workspace == m_filter.workspace)
            && (m_filter.source == 0
                || (quest.id != m_filter.source && quest.state != QuestState::Completed));
        if (inScope && std::ranges::all_of(words, [&](const QString &word) {
                return m_overview.searchable.at(index).contains(word);
            }))
            groups[int(quest.state)] << Row{&quest, quest.state};
    }
    QList<Row> &active = groups[int(QuestState::Active)];
    QList<Row> rows;
    for (const qint64 quest : std::as_const(m_needy)) {
        const auto found =
            std::ranges::find(active, quest, [](const Row &row) { return row.quest->id; });
        if (found != active.end())
            rows << Row{active.takeAt(found - active.begin()).quest, QuestState::Active, 0, true};
    }
    m_matches = int(rows.size());
    if (!rows.isEmpty())
        rows.prepend({nullptr, QuestState::Active,
                      int(std::ranges::count_if(rows,
                                                [this](const Row &row) {
                                                    return m_overview.needy.contains(row.quest->id);
                                                })),
                      true});
    std::ranges::stable_partition(active, [this](const Row &row) {
        return row.quest->activity != Activity::Stopped
               || m_overview.setUps.contains(row.quest->id);
    });
    std::ranges::stable_sort(groups[int(QuestState::Completed)], std::greater(),
                             [](const Row &row) { return row.quest->updated; });

    for (const QuestState state :
         {QuestState::Active, QuestState::Backlog, QuestState::Completed}) {
        const QList<Row> &group = groups[int(state)];
        m_matches += int(group.size());
        // An empty group stays, as a place to drop a quest.
        if (!group.isEmpty() || (words.isEmpty() && m_filter.source == 0))
            rows << Row{nullptr, state, int(group.size())};
        if (!isCollapsed(state))
            rows += group;
    }
    return rows;
}

qint64 QuestModel::questAt(const QModelIndex &index) const
{
    const Quest *quest = rowAt(index).quest;
    return quest ? quest->id : 0;
}

QModelIndex QuestModel::indexOf(qint64 quest) const
{
    return index(
        int(std::ranges::find_if(
                m_rows, [&](const Row &row) { return row.quest && row.quest->id == quest; })
            - m_rows.begin()));
}

QModelIndex QuestModel::firstQuest() const
{
    return index(
        int(std::ranges::find_if(m_rows, [](const Row &row) { return row.quest != nullptr; })
            - m_rows.begin()));
}

QItemSelection QuestModel::selectionOf(const QSet<qint64> &quests) const
{
    const auto isAmong = [&](int row) { return quests.contains(questAt(index(row))); };
    QItemSelection selection;
    for (int row = 0; row < rowCount(); ++row) {
        if (!isAmong(row))
            continue;
        const int first = row;
        while (isAmong(row + 1))
            ++row;
        selection << QItemSelectionRange(index(first), index(row));
    }
    return selection;
}

QList<Quest> QuestModel::questsAmong(const QSet<qint64> &quests) const
{
    QList<Quest> found;
    for (const Row &row : m_rows) {
        if (row.quest && quests.contains(row.quest->id))
            found << *row.quest;
    }
    return found;
}

QSet<qint64> QuestModel::questsIn(const QItemSelection &selection) const
{
    QSet<qint64> quests;
    for (const QItemSelectionRange &range : selection) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            quests << questAt(index(row));
    }
    quests.remove(0);
    return quests;
}

QString QuestModel::detailsOf(const Quest &quest) const
{
    const Project project = m_projects.value(quest.project);
    const bool namesWorkspace =
        m_filter.source != 0 && hostOf(quest.id) == 0 && m_overview.workspaces.size() > 1;
    QStringList parts{namesWorkspace ? m_workspaces.value(project.workspace) + " › " + project.name
                                     : project.name,
                      quest.branch, Desk::agent(quest.agent).name};
    parts.removeAll(QString());
    return parts.join(" · ");
}

QString QuestModel::newsOf(const Quest &quest) const
{
    const auto glance = m_overview.glances.constFind(quest.id);
    const bool hasGlance = glance != m_overview.glances.cend();
    const Attention attention = m_overview.attentionOf(quest);
    if (attention != Attention::None && !glance->reason.isEmpty())
        return glance->reason;
    const auto pull = m_overview.pulls.constFind(quest.id);
    if (pull != m_overview.pulls.cend() && attention == Attention::None
        && quest.activity != Activity::Working)
        return describePull(*pull);
    return hasGlance ? glance->said : QString();
}

QString QuestModel::badgeOf(const Quest &quest) const
{
    if (m_overview.cycling.contains(quest.id))
        return tr("cycling");
    return deliveryLabel(m_overview.waiting.value(quest.id).delivery);
}

QVariant QuestModel::data(const QModelIndex &index, int role) const
{
    const Row row = rowAt(index);
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::AccessibleTextRole)
        return {};
    if (!row.quest)
        return role == Qt::ToolTipRole ? QVariant()
               : row.isNeedy           ? tr("Needs you")
                             : QStringList{tr("Backlog"), tr("Active"), tr("Completed")}.value(
                                   int(row.group));
    if (role == Qt::DisplayRole)
        return row.quest->title;
    QStringList lines{row.quest->title, detailsOf(*row.quest), activityText(m_overview, *row.quest),
                      newsOf(*row.quest)};
    if (m_overview.isAway(row.quest->id))
        lines << tr("Last known: %1").arg(lastActivityText(m_overview, *row.quest));
    if (m_overview.pulls.contains(row.quest->id))
        lines << describePull(m_overview.pulls[row.quest->id]);
    if (const Glance glance = m_overview.glances.value(row.quest->id); glance.files > 0)
        lines << tr("%L1 lines added and %L2 removed").arg(glance.added).arg(glance.removed);
    lines.removeAll(QString());
    lines.removeDuplicates();
    if (row.quest->activity == Activity::Stopped)
        lines << dateText(row.quest->updated);
    if (row.quest->contextPercent > 0)
        lines << tr("Context %1% full").arg(row.quest->contextPercent);
    if (const auto waiting = m_overview.waiting.find(row.quest->id);
        waiting != m_overview.waiting.end())
        lines << describeDelivery(*waiting);
    if (m_overview.cycling.contains(row.quest->id))
        lines << tr("cycling");
    return role == Qt::ToolTipRole ? plainTip(lines.join('\n')) : lines.join(", ");
}

Qt::ItemFlags QuestModel::flags(const QModelIndex &index) const
{
    const Qt::ItemFlags common =
        Qt::ItemIsDropEnabled | Qt::ItemNeverHasChildren | Qt::ItemIsEnabled;
    return rowAt(index).quest ? common | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled : common;
}

QStringList QuestModel::mimeTypes() const
{
    return {questType};
}

QMimeData *QuestModel::mimeData(const QModelIndexList &indexes) const
{
    QByteArrayList quests;
    for (const QModelIndex &index : indexes)
        quests << QByteArray::number(questAt(index));
    auto *data = new QMimeData;
    data->setData(questType, quests.join(' '));
    return data;
}

bool QuestModel::dropMimeData(const QMimeData *data, Qt::DropAction, int row, int,
                              const QModelIndex &parent)
{
    const int onto = parent.isValid() ? parent.row()
                     : row < 0        ? rowCount() - 1
                                      : std::max(row - 1, 0);
    QList<qint64> quests;
    for (const QByteArray &id : data->data(questType).split(' '))
        quests << id.toLongLong();
    emit moveRequested(quests, m_rows.value(onto).group);
    return true;
}

} // namespace sq
