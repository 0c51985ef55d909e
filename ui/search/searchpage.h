#pragma once

#include "common/backend.h"
#include "search/resultmodel.h"

#include <QTimer>
#include <QWidget>

class QLineEdit;
class QPushButton;
class QStackedLayout;

namespace sq {

class Banner;
class EmptyPane;
class HitActions;
class HitPane;
class IndexKeeper;
class ResultList;
class SearchFilters;

/// One search over conversations, handoffs and journals. With no words it lists the journal.
class SearchPage : public QWidget
{
    Q_OBJECT

public:
    SearchPage(Backend &backend, IndexKeeper &index, Banner &banner);

    /// For when it is shown. Without `words` it keeps the last ones. New journal entries go to
    /// `project`, unless the user chooses another.
    void begin(const QString &words, qint64 project);
    /// Between the results and the chosen one.
    void switchFocus();
    HitActions *hitActions() const { return m_actions; }

signals:
    void closeRequested();
    /// The list has all that the latest words and filters find.
    void answered();

private:
    static constexpr int firstPage = 50;

    void buildLayout();
    /// For other words or filters.
    void startOver();
    /// After a change that the user has made, which may have removed the chosen hit.
    void searchAgain();
    /// After any other change. What the user is reading stays.
    void refresh();
    void showMore(ResultRow::Kind kind);
    void search();
    void findConversations(qint64 host, RecallQuery query);
    void findDocuments(qint64 host, RecallQuery query);
    QString prefixOf(qint64 host) const;
    void takeAnswer();
    void describeEmptiness();
    void showChosen();
    void writeEntry();

    Backend &m_backend;
    IndexKeeper &m_index;
    Banner &m_banner;
    QLineEdit *m_words;
    SearchFilters *m_filters;
    ResultList *m_list;
    EmptyPane *m_empty;
    QStackedLayout *m_pages;
    HitActions *m_actions;
    HitPane *m_pane;
    QPushButton *m_newEntry;
    qint64 m_project = 0;
    std::unique_ptr<QObject> m_jobs; ///< Those of the latest search.
    // By machine, each with one more than is shown if there is one.
    QMap<qint64, QList<RecallHit>> m_conversations;
    QMap<qint64, QList<DocumentHit>> m_documents;
    SearchResults m_results;
    int m_mostConversations = firstPage;
    int m_mostDocuments = firstPage;
    int m_awaited = 0; ///< Of the latest search's answers: two from each machine.
    QTimer m_preview;
    QTimer m_refresh;
};

} // namespace sq
