#include "search/hitpane.h"

#include "base/text.h"
#include "common/banner.h"
#include "common/widgets.h"
#include "conversation/conversationview.h"
#include "document/documentview.h"
#include "search/hitactions.h"
#include "search/resultdelegate.h"

#include <QStackedLayout>

namespace sq {
namespace {

constexpr qsizetype mostMarks = 300;

} // namespace

HitPane::HitPane(Backend &backend, Banner &banner, HitActions *actions)
    : m_backend(backend), m_banner(banner), m_title(headingLabel({}, 1.25)), m_details(hintLabel()),
      m_actions(actions), m_remark(plainLabel()), m_pages(new QStackedLayout),
      m_conversation(new ConversationView(backend)), m_document(new DocumentView(backend)),
      m_back(button(tr("Back to the Handoff"), this, [this] {
          m_pages->setCurrentWidget(m_document);
          focusText();
      }))
{
    auto *words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(m_title);
    words->addWidget(m_details);
    auto *column = new QVBoxLayout;
    column->setSpacing(8);
    column->addLayout(words);
    column->addWidget(m_actions);
    column->addWidget(m_remark);
    column->addLayout(m_pages, 1);
    m_pages->addWidget(m_conversation);
    m_pages->addWidget(m_document);
    m_content = widgetOf(column);
    setLayout(row({m_content}));
    m_content->hide();
    connect(m_conversation, &ConversationView::handOffRequested, m_actions, &HitActions::handOff);
    m_conversation->addToBar(m_back);
    connect(m_document, &DocumentView::lineRequested, this, [this](const QString &where) {
        m_pages->setCurrentWidget(m_conversation);
        m_conversation->showConversation({.session = m_hit.document.session}, where);
        focusText();
    });
}

void HitPane::showHit(const ResultRow &hit, const QString &words)
{
    const QStringList marked = words.split(' ', Qt::SkipEmptyParts);
    const bool isSame = hit.key == m_hit.key && marked == m_words
                        && hit.conversation.isDeleted == m_hit.conversation.isDeleted;
    const bool isEdited = hit.time != m_hit.time;
    m_hit = hit;
    m_words = marked;
    m_actions->showHit(hit);
    m_title->setText(elide(hit.title, 110));
    m_details->setText(hit.time > 0 ? hit.details + " · " + dateText(hit.time) : hit.details);
    m_remark->setText(m_actions->remark());
    m_remark->setVisible(!m_remark->text().isEmpty());
    m_content->setVisible(hit.isHit());
    m_back->setVisible(hit.kind == ResultRow::Kind::Document);
    if (isSame && !isEdited)
        return;
    if (hit.kind == ResultRow::Kind::Conversation)
        showConversation();
    else
        m_conversation->clear();
    if (hit.kind == ResultRow::Kind::Document)
        loadDocument();
}

void HitPane::focusText()
{
    if (m_hit.isHit())
        m_pages->currentWidget()->setFocus();
}

void HitPane::showConversation()
{
    const RecallHit &hit = m_hit.conversation;
    m_pages->setCurrentWidget(m_conversation);
    m_conversation->showConversation({.transcript = hit.conversation, .host = hit.host}, hit.where,
                                     m_words);
}

void HitPane::loadDocument()
{
    m_document->showDocument({});
    m_pages->setCurrentWidget(m_document);
    m_backend.load(
        this, [found = m_hit.document.found](const Desk &desk) { return desk.textOf(found); },
        [this](const Result<QString> &text) {
            m_document->showDocument(m_banner.accept(text) ? *text : QString(),
                                     m_hit.document.session != 0);
            markDocument();
        });
}

void HitPane::markDocument()
{
    QTextCharFormat format;
    format.setBackground(markColour());
    QList<QTextEdit::ExtraSelection> marks;
    const QTextDocument *document = m_document->document();
    for (const QString &word : std::as_const(m_words)) {
        for (QTextCursor found = document->find(word); !found.isNull() && marks.size() < mostMarks;
             found = document->find(word, found))
            marks << QTextEdit::ExtraSelection{found, format};
    }
    m_document->setExtraSelections(marks);
    if (marks.isEmpty())
        return;
    QTextCursor first = marks.first().cursor;
    first.clearSelection();
    m_document->setTextCursor(first);
}

} // namespace sq
