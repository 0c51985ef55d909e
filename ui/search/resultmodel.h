#pragma once

#include "desk/views.h"

#include <QAbstractListModel>

namespace sq {

struct ResultRow
{
    enum class Kind { None, Heading, Conversation, Document, MoreConversations, MoreDocuments };

    Kind kind = Kind::None;
    QString title;
    QString excerpt;
    QList<Mark> marks;
    QString details;
    qint64 time = 0;
    QString key; ///< The same for the same hit in another search. Only a hit has one.
    RecallHit conversation;
    DocumentHit document;

    bool isHit() const { return !key.isEmpty(); }
};

/// What a search has found so far. Its two halves arrive apart.
struct SearchResults
{
    QList<DocumentHit> documents;
    QList<RecallHit> conversations;
    bool hasMoreDocuments = false;
    bool hasMoreConversations = false;
    bool foldsDocuments = true; ///< Above conversations, only the first few are listed.
    bool isJournal = false;     ///< No words were given.
};

/// The results in two groups, each under a heading. Documents are few, and come first.
class ResultModel : public QAbstractListModel
{
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    void setResults(const SearchResults &results);
    ResultRow rowAt(const QModelIndex &index) const { return m_rows.value(index.row()); }
    QModelIndex indexOf(const QString &key) const;
    QModelIndex firstHit() const;

    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

private:
    void addHeading(const QString &title, qsizetype count, bool hasMore);
    void addDocuments(const SearchResults &results);
    void addConversations(const SearchResults &results);

    QList<ResultRow> m_rows;
};

} // namespace sq
