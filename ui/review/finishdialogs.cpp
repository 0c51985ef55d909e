#include "review/finishdialogs.h"

#include "common/banner.h"
#include "common/widgets.h"
#include "document/sourceview.h"

#include <QCheckBox>
#include <QFormLayout>

namespace sq {

CommitDialog::CommitDialog(const QString &message, QWidget *parent)
    : QDialog(parent), m_heading(hintLabel()), m_files(new QPlainTextEdit)
{
    setWindowTitle(tr("Commit"));
    auto *banner = new Banner(this);
    auto *text = new QPlainTextEdit(message);
    text->setObjectName("message");
    text->setAccessibleName(tr("The commit's message"));
    text->setPlaceholderText(text->accessibleName());
    text->setTabChangesFocus(true);
    text->selectAll();
    m_files->setReadOnly(true);
    m_files->setAccessibleName(tr("What is committed"));
    m_files->setLineWrapMode(QPlainTextEdit::NoWrap);

    auto *layout = new QVBoxLayout(this);
    layout->addWidget(text, 3);
    layout->addWidget(m_heading);
    layout->addWidget(m_files, 2);
    layout->addLayout(dialogButtons(this, tr("Commit"), [this, text, banner] {
        if (text->toPlainText().trimmed().isEmpty())
            return banner->showNews(tr("A commit needs a message."));
        banner->hide();
        text->document()->setModified(true);
        reject();
        emit submitted(text->toPlainText());
    }));
    resize(560, 400);
}

void CommitDialog::showFiles(const WorkStatus &status)
{
    constexpr qsizetype mostListed = 1000;
    m_heading->setText(
        tr("%Ln file(s) will be committed on %1:", nullptr, int(status.uncommitted.size()))
            .arg(status.branch));
    m_files->setPlainText(status.uncommitted.mid(0, mostListed).join('\n'));
}

PullDialog::PullDialog(Backend &backend, const PullDraft &draft, QWidget *parent) : QDialog(parent)
{
    setWindowTitle(tr("Create Pull Request"));
    auto *banner = new Banner(this);
    auto *title = new QLineEdit(draft.title);
    auto *base = new QLineEdit(draft.base);
    auto *isDraft = new QCheckBox(tr("As a draft"));
    auto *body = new SourceView(backend, "markdown");
    title->setObjectName("title");
    body->setAccessibleName(tr("The pull request's text"));
    body->setPlainText(draft.body);
    auto *form = new QFormLayout;
    form->addRow(tr("Title:"), title);
    form->addRow(tr("Into:"), row({base, isDraft}));

    auto *layout = new QVBoxLayout(this);
    layout->addLayout(form);
    layout->addWidget(body, 1);
    layout->addWidget(hintLabel(tr(
        "The text is drafted from the quest's handoff, and quotes the conversation. Read it over: others will. The branch is pushed first.")));
    layout->addLayout(dialogButtons(this, tr("Create Pull Request"), [=, this] {
        if (title->text().trimmed().isEmpty() || base->text().trimmed().isEmpty())
            return banner->showNews(tr("A pull request needs a title and a base branch."));
        banner->hide();
        title->setModified(true);
        reject();
        emit submitted({title->text(), body->toPlainText(), base->text(), isDraft->isChecked()});
    }));
    resize(680, 560);
}

} // namespace sq
