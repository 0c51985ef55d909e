#include "firstrun/foundmodel.h"

#include "common/theme.h"
#include "common/widgets.h"

namespace sq {
namespace {

QString endedText(const FoundSession &session)
{
    return session.file.ended.toLocalTime().toString("yyyy-MM-dd HH:mm");
}

/// A session's index holds its project's row, counted from 1.
bool isProject(const QModelIndex &index)
{
    return index.internalId() == 0;
}

} // namespace

void FoundModel::setSessions(const QList<FoundSession> &sessions)
{
    beginResetModel();
    m_items.clear();
    for (const FoundSession &session : sessions) {
        const QStringList words{session.title,       session.project.name, session.file.directory,
                                session.file.branch, session.agent,        endedText(session)};
        m_items << Item{session, words.join('\n').toCaseFolded(), session.isRecent};
    }
    arrange();
    endResetModel();
    emit countsChanged();
}

void FoundModel::setFilter(const QString &words)
{
    beginResetModel();
    m_words = words.toCaseFolded().split(' ', Qt::SkipEmptyParts);
    arrange();
    endResetModel();
    emit countsChanged();
}

void FoundModel::arrange()
{
    m_groups.clear();
    QHash<QString, qsizetype> rows;
    for (qsizetype number = 0; number < m_items.size(); ++number) {
        const Item &item = m_items.at(number);
        if (!std::ranges::all_of(
                m_words, [&](const QString &word) { return item.searchable.contains(word); }))
            continue;
        const QString &project = item.session.project.path;
        if (!rows.contains(project)) {
            rows.insert(project, m_groups.size());
            m_groups.emplaceBack();
        }
        m_groups[rows.value(project)] << number;
    }
}

void FoundModel::tickAll(bool ticked)
{
    for (int group = 0; group < m_groups.size(); ++group) {
        for (const qsizetype number : m_groups.at(group))
            m_items[number].isTicked = ticked;
        announceTicks(group);
    }
    emit countsChanged();
}

void FoundModel::announceTicks(int group)
{
    const QModelIndex project = index(group, Title);
    emit dataChanged(project, index(group, Becomes));
    emit dataChanged(index(0, Title, project), index(rowCount(project) - 1, Becomes, project));
}

FoundModel::Counts FoundModel::counts() const
{
    Counts counts;
    for (const Item &item : m_items)
        (item.session.isRecent ? counts.active : counts.completed) += int(item.isTicked);
    counts.hidden = counts.active + counts.completed;
    for (const QList<qsizetype> &group : m_groups) {
        for (const qsizetype number : group)
            counts.hidden -= int(m_items[number].isTicked);
    }
    return counts;
}

ImportChoice FoundModel::choice() const
{
    ImportChoice choice{.completesOld = true};
    for (const Item &item : m_items)
        (item.isTicked ? choice.sessions : choice.passedOver) << item.session.file;
    return choice;
}

QList<qsizetype> FoundModel::itemsAt(const QModelIndex &index) const
{
    if (isProject(index))
        return m_groups[index.row()];
    return {m_groups[index.parent().row()][index.row()]};
}

const FoundSession &FoundModel::sessionAt(const QModelIndex &index) const
{
    return m_items[itemsAt(index).constFirst()].session;
}

QModelIndex FoundModel::index(int row, int column, const QModelIndex &parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, quintptr(parent.row() + 1))
                                         : QModelIndex();
}

QModelIndex FoundModel::parent(const QModelIndex &child) const
{
    return isProject(child) ? QModelIndex() : createIndex(int(child.internalId() - 1), Title);
}

int FoundModel::rowCount(const QModelIndex &parent) const
{
    if (!parent.isValid())
        return int(m_groups.size());
    return isProject(parent) && parent.column() == Title ? int(m_groups[parent.row()].size()) : 0;
}

QVariant FoundModel::headerData(int section, Qt::Orientation, int role) const
{
    if (role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Session"), tr("Agent"), tr("Ended"), tr("Becomes")}.value(section);
}

Qt::CheckState FoundModel::stateAt(const QModelIndex &index) const
{
    const QList<qsizetype> numbers = itemsAt(index);
    const auto ticked =
        std::ranges::count_if(numbers, [&](qsizetype number) { return m_items[number].isTicked; });
    if (ticked == 0)
        return Qt::Unchecked;
    return ticked == numbers.size() ? Qt::Checked : Qt::PartiallyChecked;
}

QString FoundModel::textAt(const QModelIndex &index) const
{
    const FoundSession &session = sessionAt(index);
    if (isProject(index)) {
        if (index.column() == Title)
            return QString("%1  (%2)").arg(session.project.name, QString::number(rowCount(index)));
        const bool isMade = session.project.id == 0 && stateAt(index) != Qt::Unchecked;
        return index.column() == Becomes && isMade ? tr("a project") : QString();
    }
    switch (index.column()) {
    case Title:
        return session.title;
    case Agent:
        return session.agent;
    case Ended:
        return endedText(session);
    default:
        if (stateAt(index) == Qt::Unchecked)
            return {};
        return session.isRecent ? tr("active") : tr("completed");
    }
}

QVariant FoundModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    if (role == Qt::DisplayRole)
        return textAt(index);
    if (index.column() != Title)
        return role == Qt::ForegroundRole ? colour(Tone::Muted) : QVariant();
    if (role == Qt::CheckStateRole)
        return int(stateAt(index));
    if (role == Qt::ToolTipRole)
        return plainTip(isProject(index) ? sessionAt(index).project.path : sessionAt(index).title);
    return role == Qt::FontRole && isProject(index) ? scaled(QFont(), 1, true) : QVariant();
}

bool FoundModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (!index.isValid() || role != Qt::CheckStateRole)
        return false;
    for (const qsizetype number : itemsAt(index))
        m_items[number].isTicked = value.toInt() == Qt::Checked;
    announceTicks(isProject(index) ? index.row() : index.parent().row());
    emit countsChanged();
    return true;
}

Qt::ItemFlags FoundModel::flags(const QModelIndex &index) const
{
    const Qt::ItemFlags usual = QAbstractItemModel::flags(index);
    return index.column() == Title ? usual | Qt::ItemIsUserCheckable : usual;
}

} // namespace sq
