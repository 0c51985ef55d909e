#include "history/conversationdialog.h"

#include "common/theme.h"
#include "common/widgets.h"

#include <QTextBrowser>

namespace sq {
namespace {

void append(QTextCursor &cursor, const Passage &passage, bool isFocus)
{
    QTextBlockFormat block;
    if (isFocus || passage.byUser)
        block.setBackground(faded(colour(isFocus ? Tone::Warning : Tone::Accent), 0.14));
    QTextCharFormat speaker;
    speaker.setFontWeight(QFont::Bold);
    QTextCharFormat link;
    link.setAnchor(true);
    link.setAnchorHref("line:" + passage.where);
    link.setAnchorNames({isFocus ? "focus" : passage.where});
    link.setForeground(colour(Tone::Accent));
    QTextCharFormat body;
    if (passage.isToolTraffic) {
        body.setFont(fixedFont());
        body.setForeground(colour(Tone::Muted));
    }
    block.setTopMargin(12);
    cursor.atStart() ? cursor.setBlockFormat(block) : cursor.insertBlock(block);
    cursor.insertText(passage.speaker + "  ", speaker);
    cursor.insertText(passage.where, link);
    block.setTopMargin(0);
    cursor.insertBlock(block);
    cursor.insertText(passage.text, body);
}

} // namespace

void ConversationDialog::openFor(Backend &backend, qint64 session, const QString &where,
                                 QWidget *parent)
{
    auto *dialog = new ConversationDialog(backend, session, parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->show();
    dialog->load(where);
}

ConversationDialog::ConversationDialog(Backend &backend, qint64 session, QWidget *parent)
    : QDialog(parent), m_backend(backend), m_session(session),
      m_search(searchField(tr("Search the conversation"))), m_text(new QTextBrowser),
      m_status(hintLabel())
{
    setWindowTitle(tr("Conversation"));
    m_text->setAccessibleName(tr("Conversation"));
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(14);
    auto *layout = new QVBoxLayout(this);
    layout->addWidget(m_search);
    layout->addWidget(m_text);
    layout->addWidget(m_status);
    resize(820, 640);
    m_pause.setSingleShot(true);
    m_pause.callOnTimeout(this, [this] { load({}); });
    connect(m_search, &QLineEdit::textEdited, this, [this] { m_pause.start(250); });
    connect(m_text, &QTextBrowser::anchorClicked, this, [this](const QUrl &url) {
        m_search->clear();
        load(url.path());
    });
}

void ConversationDialog::load(const QString &where)
{

    m_status->setText(tr("Reading…"));
    const QString search = m_search->text().trimmed();
    m_backend.load(
        this,
        [session = m_session, where, search](const Desk &desk) {
            return desk.conversation(session, where, search);
        },
        [this, search](const Result<Excerpt> &excerpt) {
            excerpt ? showExcerpt(*excerpt, search) : m_status->setText(excerpt.error().message);
        });
}

void ConversationDialog::showExcerpt(const Excerpt &excerpt, const QString &search)
{
    m_text->clear();
    QTextCursor cursor(m_text->document());
    cursor.beginEditBlock();
    for (qsizetype index = 0; index < excerpt.passages.size(); ++index)
        append(cursor, excerpt.passages[index], index == excerpt.focus);
    QTextCharFormat match;
    match.setBackground(faded(colour(Tone::Warning), 0.4));
    for (QTextCursor found = m_text->document()->find(search); !found.isNull();
         found = m_text->document()->find(search, found))
        found.mergeCharFormat(match);
    cursor.endEditBlock();
    excerpt.focus >= 0 ? m_text->scrollToAnchor("focus") : m_text->moveCursor(QTextCursor::End);

    const int count = int(excerpt.passages.size() + excerpt.leftOut);
    const QString total = search.isEmpty() ? tr("%n message(s).", nullptr, count)
                                           : tr("%n match(es).", nullptr, count);
    m_status->setText(total + ' '
                      + (excerpt.leftOut > 0 || !search.isEmpty()
                             ? tr("Click a line number to read around it.")
                             : tr("Secrets are hidden.")));
}

} // namespace sq
