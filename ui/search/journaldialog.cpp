#include "search/journaldialog.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "document/sourceview.h"

#include <QFormLayout>

namespace sq {

JournalDialog::JournalDialog(Backend &backend, qint64 project, qint64 entry, QWidget *parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Journal Entry"));
    auto *banner = new Banner(this);
    auto *title = new QLineEdit;
    auto *summary = new QLineEdit;
    auto *tags = new QLineEdit;
    auto *projects = new QComboBox;
    auto *body = new SourceView(backend, "markdown");
    title->setObjectName("title");
    tags->setPlaceholderText(tr("Separated by commas"));
    body->setAccessibleName(tr("Text"));
    for (const Project &one : backend.overview().projects)
        projects->addItem(one.name, one.id);
    selectData(projects, project);

    const auto save = [=, this, &backend] {
        const JournalEntry typed{m_entry.id,
                                 projects->currentData().toLongLong(),
                                 title->text(),
                                 summary->text(),
                                 tags->text().split(','),
                                 m_entry.file};
        backend.run(
            this,
            [typed, text = body->toPlainText()](const Desk &desk) {
                return desk.writeJournal(typed, text);
            },
            [this, banner](const Result<JournalEntry> &saved) {
                if (banner->accept(saved))
                    accept();
            });
    };
    auto *form = new QFormLayout;
    form->addRow(tr("Title:"), title);
    form->addRow(tr("Summary:"), summary);
    form->addRow(tr("Tags:"), tags);
    form->addRow(tr("Project:"), projects);
    auto *layout = new QVBoxLayout(this);
    layout->addLayout(form);
    layout->addWidget(body, 1);
    layout->addLayout(dialogButtons(this, tr("Save"), save));
    resize(640, 500);
    title->setFocus();
    if (entry == 0)
        return;

    using Loaded = std::pair<JournalEntry, QString>;
    const auto load = [entry](const Desk &desk) { return desk.journalEntry(entry); };
    backend.run(this, load, [=, this](const Result<Loaded> &loaded) {
        if (!banner->accept(loaded))
            return;
        m_entry = loaded->first;
        title->setText(m_entry.title);
        summary->setText(m_entry.summary);
        tags->setText(m_entry.tags.join(", "));
        selectData(projects, m_entry.project);
        body->setPlainText(loaded->second);
    });
}

} // namespace sq
