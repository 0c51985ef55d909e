#include "search/resultmodel.h"

#include "search/searchfilters.h"

namespace sq {
namespace {

constexpr qsizetype foldedDocuments = 2;

QString joinedDetails(QStringList details)
{
    details.removeAll(QString());
    return details.join(" · ");
}

QString agentNameOf(const QString &id)
{
    return id.isEmpty() ? id : Desk::agent(id).name;
}

ResultRow rowOf(const DocumentHit &hit)
{
    const Indexed record = hit.found.record;
    const QString kind = record.isJournal ? Tr::tr("Journal entry") : Tr::tr("Handoff");
    return {.kind = ResultRow::Kind::Document,
            .title = hit.found.title,
            .excerpt = hit.found.excerpt,
            .marks = hit.marks,
            .details = joinedDetails({kind, hit.found.project, agentNameOf(hit.agent)}),
            .time = hit.time,
            .key = (record.isJournal ? "journal " : "handoff ") + QString::number(record.id),
            .document = hit};
}

ResultRow rowOf(const RecallHit &hit)
{
    const QString fate = hit.isDeleted ? Tr::tr("transcript deleted") : QString();
    return {.kind = ResultRow::Kind::Conversation,
            .title = hit.title,
            .excerpt = hit.excerpt,
            .marks = hit.marks,
            .details = joinedDetails(
                {speakerLabel(hit.speaker), hit.project, agentNameOf(hit.agent), fate}),
            .time = hit.time,
            .key = QString("%1 %2 %3 ").arg(hit.host).arg(hit.line).arg(int(hit.speaker))
                   + hit.transcript,
            .conversation = hit};
}

} // namespace

void ResultModel::setResults(const SearchResults &results)
{
    beginResetModel();
    m_rows.clear();
    addDocuments(results);
    addConversations(results);
    endResetModel();
}

void ResultModel::addHeading(const QString &title, qsizetype count, bool hasMore)
{
    m_rows << ResultRow{.kind = ResultRow::Kind::Heading,
                        .title = title,
                        .details = QLocale().toString(count) + (hasMore ? "+" : "")};
}

void ResultModel::addDocuments(const SearchResults &results)
{
    const qsizetype count = results.documents.size();
    if (count == 0)
        return;
    addHeading(results.isJournal ? tr("Journal") : tr("Handoffs and journal"), count,
               results.hasMoreDocuments);
    const bool isFolded =
        results.foldsDocuments && !results.conversations.isEmpty() && count > foldedDocuments + 1;
    for (const DocumentHit &hit : results.documents.first(isFolded ? foldedDocuments : count))
        m_rows << rowOf(hit);
    if (isFolded || results.hasMoreDocuments)
        m_rows << ResultRow{.kind = ResultRow::Kind::MoreDocuments, .title = tr("Show more")};
}

void ResultModel::addConversations(const SearchResults &results)
{
    if (results.conversations.isEmpty())
        return;
    addHeading(tr("Conversations"), results.conversations.size(), results.hasMoreConversations);
    for (const RecallHit &hit : results.conversations)
        m_rows << rowOf(hit);
    if (results.hasMoreConversations)
        m_rows << ResultRow{.kind = ResultRow::Kind::MoreConversations, .title = tr("Show more")};
}

QModelIndex ResultModel::indexOf(const QString &key) const
{
    const auto found = std::ranges::find(m_rows, key, &ResultRow::key);
    return key.isEmpty() ? QModelIndex() : index(int(found - m_rows.begin()));
}

QModelIndex ResultModel::firstHit() const
{
    return index(int(std::ranges::find_if(m_rows, &ResultRow::isHit) - m_rows.begin()));
}

int ResultModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

QVariant ResultModel::data(const QModelIndex &index, int role) const
{
    if (role == Qt::DisplayRole)
        return rowAt(index).title;
    if (role != Qt::AccessibleDescriptionRole)
        return {};
    const ResultRow row = rowAt(index);
    return joinedDetails({row.excerpt, row.details});
}

Qt::ItemFlags ResultModel::flags(const QModelIndex &index) const
{
    return rowAt(index).kind == ResultRow::Kind::Heading ? Qt::NoItemFlags
                                                         : QAbstractListModel::flags(index);
}

} // namespace sq
