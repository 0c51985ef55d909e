#include "search/searchdialog.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"
#include "document/documentview.h"
#include "search/journaldialog.h"

#include <QListWidget>
#include <QSplitter>

namespace sq {
namespace {

constexpr int mostResults = 200;

} // namespace

SearchDialog::SearchDialog(Backend &backend, qint64 project, QWidget *parent)
    : QDialog(parent), m_backend(backend), m_project(project), m_banner(new Banner),
      m_words(searchField(tr("Search journals and handoffs"))), m_results(new QListWidget),
      m_document(new DocumentView(backend)), m_status(hintLabel()),
      m_edit(button(tr("Edit…"), this,
                    [this] { edit(m_found.value(m_results->currentRow()).record.id); })),
      m_delete(button(tr("Delete…"), this, [this] { deleteCurrent(); }))
{
    setWindowTitle(tr("Journals and Handoffs"));
    m_results->setAccessibleName(tr("Results"));
    m_results->setWordWrap(true);
    m_results->setSpacing(3);
    m_results->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto *splitter = new QSplitter;
    splitter->addWidget(m_results);
    splitter->addWidget(m_document);
    splitter->setSizes({320, 600});
    QHBoxLayout *footer = row(
        {m_status, m_delete, m_edit, button(tr("New Journal Entry…"), this, [this] { edit(0); })});
    footer->setStretch(0, 1);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_banner);
    layout->addWidget(m_words);
    layout->addWidget(splitter, 1);
    layout->addLayout(footer);
    resize(940, 620);
    steerFrom(m_words, m_results);
    connect(m_words, &QLineEdit::textChanged, this, &SearchDialog::search);
    connect(m_results, &QListWidget::currentRowChanged, this, &SearchDialog::showCurrent);
    m_words->setFocus();
    search();
}

void SearchDialog::search()
{
    m_backend.load(
        this,
        [words = m_words->text().trimmed()](const Desk &desk) {
            return words.isEmpty() ? desk.browseJournal(mostResults)
                                   : desk.search(words, mostResults);
        },
        [this](const Result<QList<SearchHit>> &found) {
            if (m_banner->accept(found))
                showResults(*found);
        });
}

void SearchDialog::showResults(const QList<SearchHit> &found)
{
    m_results->clear();
    m_found = found;
    for (const SearchHit &one : found) {
        const QString kind = one.record.isJournal ? tr("Journal of %1") : tr("Handoff in %1");
        m_results->addItem(one.title + '\n' + kind.arg(one.project) + " · "
                           + elide(one.excerpt, 90));
    }
    m_results->setCurrentRow(0);
    showCurrent();
    if (!m_words->text().trimmed().isEmpty())
        m_status->setText(tr("%n result(s)", nullptr, int(found.size())));
    else
        m_status->setText(
            found.isEmpty()
                ? tr("The journal is empty. Write an entry, or type to search the handoffs.")
                : tr("Journal entries are never pruned."));
}

void SearchDialog::showCurrent()
{
    const SearchHit current = m_found.value(m_results->currentRow());
    m_edit->setEnabled(current.record.isJournal);
    m_delete->setEnabled(current.record.isJournal);
    m_backend.load(
        m_results,
        [current](const Desk &desk) {
            return current.file.isEmpty() ? QString() : desk.documentOf(current);
        },
        [this](const Result<QString> &text) {
            m_document->showDocument(m_banner->accept(text) ? *text : QString());
        });
}

void SearchDialog::edit(qint64 entry)
{
    connect(present(new JournalDialog(m_backend, m_project, entry, this)), &QDialog::accepted, this,
            &SearchDialog::search);
}

void SearchDialog::deleteCurrent()
{
    const SearchHit current = m_found.value(m_results->currentRow());
    confirm(this, tr("Delete the journal entry “%1”?").arg(current.title), current.file,
            tr("Delete"), [this, id = current.record.id] {
                m_backend.run(
                    this, [id](const Desk &desk) { return desk.deleteJournal(id); },
                    [this](const Result<> &done) {
                        if (m_banner->accept(done))
                            search();
                    });
            });
}

} // namespace sq
