#include "search/searchpage.h"

#include "common/banner.h"
#include "common/keptdialog.h"
#include "common/widgets.h"
#include "search/hitactions.h"
#include "search/hitpane.h"
#include "search/indexwidgets.h"
#include "search/journaldialog.h"
#include "search/resultlist.h"
#include "search/searchfilters.h"

#include <QApplication>
#include <QShortcut>
#include <QSplitter>
#include <QStackedLayout>

namespace sq {
namespace {

/// A hit is opened once the typing pauses.
constexpr std::chrono::milliseconds previewDelay(250);
constexpr std::chrono::milliseconds refreshDelay(1000);

/// The machines take turns, as their ranks cannot be compared. Returns whether there are more.
template <typename Hit>
bool keepMost(QList<Hit> &hits, const QMap<qint64, QList<Hit>> &found, int most)
{
    hits.clear();
    for (qsizetype rank = 0; rank <= most; ++rank) {
        for (const QList<Hit> &ofOne : found)
            hits += ofOne.mid(rank, 1);
    }
    const bool hasMore = hits.size() > most;
    hits = hits.mid(0, most);
    return hasMore;
}

} // namespace

SearchPage::SearchPage(Backend &backend, IndexKeeper &index, Banner &banner)
    : m_backend(backend), m_index(index), m_banner(banner),
      m_words(searchField(tr("Search conversations, handoffs and journals"))),
      m_filters(new SearchFilters(backend)), m_list(new ResultList), m_empty(new EmptyPane),
      m_pages(new QStackedLayout), m_actions(new HitActions(backend, index, banner)),
      m_pane(new HitPane(backend, banner, m_actions)),
      m_newEntry(button(tr("New Journal Entry…"), this, [this] { writeEntry(); }))
{
    buildLayout();
    steerFrom(m_words, m_list);
    setFocusProxy(m_words);
    new QShortcut(Qt::Key_Escape, this, this, &SearchPage::closeRequested);
    m_preview.setSingleShot(true);
    m_preview.callOnTimeout(this, &SearchPage::showChosen);
    m_refresh.setSingleShot(true);
    m_refresh.callOnTimeout(this, &SearchPage::refresh);

    connect(m_words, &QLineEdit::textChanged, this, &SearchPage::startOver);
    connect(m_words, &QLineEdit::returnPressed, m_list, &ResultList::activateCurrent);
    connect(m_filters, &SearchFilters::changed, this, &SearchPage::startOver);
    connect(m_list, &ResultList::moreRequested, this, &SearchPage::showMore);
    connect(m_list, &ResultList::chosenChanged, this, [this](bool byUser) {
        m_preview.start(byUser ? std::chrono::milliseconds(0) : previewDelay);
    });
    connect(m_list, &ResultList::hitActivated, this, [this] {
        showChosen();
        m_pane->focusText();
    });
    connect(m_actions, &HitActions::hitChanged, this, &SearchPage::searchAgain);
    connect(&index, &IndexKeeper::changedByUser, this, &SearchPage::searchAgain);
    const auto refreshSoon = [this] {
        if (isVisible() && !m_refresh.isActive())
            m_refresh.start(refreshDelay);
    };
    connect(&backend, &Backend::changed, this, refreshSoon);
    connect(&index, &IndexKeeper::contentChanged, this, &SearchPage::refresh);
    connect(&index, &IndexKeeper::statusChanged, this, [this, refreshSoon] {
        if (m_index.percent())
            refreshSoon();
    });
}

void SearchPage::buildLayout()
{
    QPushButton *back = button(tr("Back"), this, [this] { emit closeRequested(); });
    back->setIcon(icon("back"));
    back->setToolTip(QKeySequence(Qt::Key_Escape).toString(QKeySequence::NativeText));
    m_newEntry->setIcon(icon("add"));
    m_pages->addWidget(m_list);
    m_pages->addWidget(m_empty);
    auto *column = new QVBoxLayout;
    column->addWidget(new IndexOffer(m_index, m_banner, this));
    column->addLayout(m_pages, 1);
    auto *status = new IndexLine(m_index);
    status->setContentsMargins(space::inset, 0, space::inset, 0);
    column->addWidget(status);
    column->setContentsMargins(space::tight, space::gap, space::tight, space::gap);
    flatten(m_list);
    m_pane->setContentsMargins(space::margin, space::inset, space::margin, space::inset);
    auto *splitter = new QSplitter;
    splitter->addWidget(surface(Tone::List, column));
    splitter->addWidget(m_pane);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({420, 830});

    auto *header = new QVBoxLayout;
    header->setContentsMargins(space::inset, space::inset, space::inset, space::inset);
    header->addLayout(row({back, m_words, m_newEntry}));
    header->addWidget(m_filters);
    QVBoxLayout *layout = sq::column({surface(Tone::Pane, header, Qt::BottomEdge), splitter});
    layout->setStretch(1, 1);
    setLayout(layout);
}

void SearchPage::begin(const QString &words, qint64 project)
{
    m_project = project;
    m_index.update();
    if (!words.isEmpty()) {
        m_filters->clear();
        m_words->setText(words);
    }
    searchAgain();
    m_words->selectAll();
    m_words->setFocus();
}

void SearchPage::switchFocus()
{
    if (m_pane->isAncestorOf(QApplication::focusWidget()))
        m_list->setFocus();
    else
        m_pane->focusText();
}

void SearchPage::startOver()
{
    m_mostConversations = firstPage;
    m_mostDocuments = firstPage;
    m_results.foldsDocuments = true;
    m_conversations = {{0, m_conversations.value(0)}};
    m_documents = {{0, m_documents.value(0)}};
    m_preview.stop();
    m_list->startOver();
    search();
}

void SearchPage::searchAgain()
{
    m_list->releaseChoice();
    search();
}

void SearchPage::refresh()
{
    if (!isVisible())
        return;
    // A search that is under way has yet to choose its hit.
    if (m_awaited == 0)
        m_list->holdChoice();
    search();
}

void SearchPage::showMore(ResultRow::Kind kind)
{
    if (kind == ResultRow::Kind::MoreConversations)
        m_mostConversations *= 2;
    else if (!std::exchange(m_results.foldsDocuments, false) || m_results.conversations.isEmpty())
        m_mostDocuments *= 2;
    search();
}

void SearchPage::search()
{
    m_refresh.stop();
    m_newEntry->setEnabled(!m_backend.overview().projects.isEmpty());
    RecallQuery query = m_filters->query();
    query.words = m_words->text().trimmed();
    QList<qint64> machines{0};
    for (const HostStatus &status : m_backend.overview().hosts) {
        if (status.isReachable())
            machines << status.host.id;
    }
    if (query.project != 0)
        machines = {hostOf(query.project)};
    for (const qint64 host : m_conversations.keys() + m_documents.keys()) {
        if (!machines.contains(host)) {
            m_conversations.remove(host);
            m_documents.remove(host);
        }
    }
    m_jobs = std::make_unique<QObject>();
    m_awaited = 2 * int(machines.size());
    for (const qint64 host : std::as_const(machines)) {
        findConversations(host, query);
        findDocuments(host, query);
    }
}

void SearchPage::findConversations(qint64 host, RecallQuery query)
{
    query.limit = m_mostConversations + 1;
    const bool isWanted = m_filters->wantsConversations() && !query.words.isEmpty();
    m_backend.run(
        m_jobs.get(),
        [host, query, isWanted](const Desk &desk) {
            return isWanted ? desk.on(host).recall(query) : Result<QList<RecallHit>>();
        },
        [this, host](const Result<QList<RecallHit>> &found) {
            m_banner.accept(found);
            for (RecallHit &hit : m_conversations[host] = found.value_or(QList<RecallHit>()))
                hit.project.prepend(prefixOf(host));
            takeAnswer();
        });
}

void SearchPage::findDocuments(qint64 host, RecallQuery query)
{
    query.limit = m_mostDocuments + 1;
    m_backend.run(
        m_jobs.get(),
        [host, query, kinds = m_filters->documentKinds()](const Desk &desk) {
            return kinds ? desk.on(host).findDocuments(query, *kinds)
                         : Result<QList<DocumentHit>>();
        },
        [this, host, isJournal = query.words.isEmpty()](const Result<QList<DocumentHit>> &found) {
            m_banner.accept(found);
            m_results.isJournal = isJournal;
            for (DocumentHit &hit : m_documents[host] = found.value_or(QList<DocumentHit>()))
                hit.found.project.prepend(prefixOf(host));
            takeAnswer();
        });
}

QString SearchPage::prefixOf(qint64 host) const
{
    return host == 0 ? QString() : m_backend.overview().hostWith(idOn(host, 0)).host.name + ':';
}

void SearchPage::takeAnswer()
{
    --m_awaited;
    m_results.hasMoreConversations =
        keepMost(m_results.conversations, m_conversations, m_mostConversations);
    m_results.hasMoreDocuments = keepMost(m_results.documents, m_documents, m_mostDocuments);
    m_list->showResults(m_results);
    const bool isEmpty = m_list->results().rowCount() == 0;
    if (!isEmpty)
        m_pages->setCurrentWidget(m_list);
    if (m_awaited > 0)
        return;
    if (isEmpty) {
        describeEmptiness();
        m_pages->setCurrentWidget(m_empty);
    }
    emit answered();
}

void SearchPage::describeEmptiness()
{
    if (m_words->text().trimmed().isEmpty())
        m_empty->describe(
            tr("Type what you remember"),
            tr("Words that you or an agent said, a command, or part of a name. Until then, your journal's entries are listed here."));
    else if (m_filters->isNarrowed())
        m_empty->describe(tr("Nothing matches"), tr("Try fewer words, or fewer filters."),
                          tr("Clear Filters"), [this] { m_filters->clear(); });
    else
        m_empty->describe(tr("Nothing matches"), tr("Try fewer words."));
}

void SearchPage::showChosen()
{
    m_preview.stop();
    m_pane->showHit(m_list->chosen(), m_words->text().simplified());
}

void SearchPage::writeEntry()
{
    presentKept(this, "entry", [this] {
        auto *dialog = new JournalDialog(m_backend, m_project, 0, this);
        connect(dialog, &QDialog::accepted, this, &SearchPage::startOver);
        return dialog;
    });
}

} // namespace sq
