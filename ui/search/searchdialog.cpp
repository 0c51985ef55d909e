#include "search/searchdialog.h"

#include "base/files.h"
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

Result<QList<Found>> listJournal(const Context &context)
{
    TRY(refreshJournals(context));
    QList<Found> found;
    for (const JournalEntry &entry :
         TRY(context.db().select<JournalEntry>("ORDER BY id DESC LIMIT ?", {mostResults})))
        found << Found{{{true, entry.id}, entry.title, entry.summary},
                       entry.file,
                       context.db().get<Project>(entry.project).value_or(Project()).name};
    return found;
}

} // namespace

SearchDialog::SearchDialog(Backend &backend, qint64 project, QWidget *parent)
    : QDialog(parent), m_backend(backend), m_project(project), m_banner(new Banner),
      m_words(searchField(tr("Search journals and handoffs"))), m_results(new QListWidget),
      m_document(new DocumentView(backend)), m_status(hintLabel()),
      m_edit(button(tr("Edit…"), this,
                    [this] { edit(m_found.value(m_results->currentRow()).hit.record.id); })),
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
        [words = m_words->text().trimmed()](const Context &context) {
            return words.isEmpty() ? listJournal(context) : sq::search(context, words, mostResults);
        },
        [this](const Result<QList<Found>> &found) {
            if (m_banner->accept(found))
                showResults(*found);
        });
}

void SearchDialog::showResults(const QList<Found> &found)
{
    m_results->clear();
    m_found = found;
    for (const Found &one : found) {
        const QString kind = one.hit.record.isJournal ? tr("Journal of %1") : tr("Handoff in %1");
        m_results->addItem(one.hit.title + '\n' + kind.arg(one.project) + " · "
                           + elide(one.hit.excerpt, 90));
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
    const Found current = m_found.value(m_results->currentRow());
    m_edit->setEnabled(current.hit.record.isJournal);
    m_delete->setEnabled(current.hit.record.isJournal);
    m_backend.load(
        m_results,
        [file = current.file](const Context &) {
            return file.isEmpty() ? QString() : readText(file);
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
    const Found current = m_found.value(m_results->currentRow());
    confirm(this, tr("Delete the journal entry “%1”?").arg(current.hit.title), current.file,
            tr("Delete"), [this, id = current.hit.record.id] {
                m_backend.run(
                    this, [id](const Context &context) { return deleteJournal(context, id); },
                    [this](const Result<> &done) {
                        if (m_banner->accept(done))
                            search();
                    });
            });
}

} // namespace sq
