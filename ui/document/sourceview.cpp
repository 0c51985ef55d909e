#include "document/sourceview.h"

#include "common/theme.h"

#include <QTextBlock>

namespace sq {

void applyHighlights(const QTextBlock &first, const QList<Highlight> &highlights)
{
    QMap<int, QList<QTextLayout::FormatRange>> byLine;
    for (const Highlight &span : highlights) {
        QTextCharFormat format;
        if (span.colour.isValid())
            format.setForeground(span.colour);
        if (span.bold)
            format.setFontWeight(QFont::Bold);
        byLine[span.line] << QTextLayout::FormatRange{span.column, span.length, format};
    }
    QTextDocument *document = QTextCursor(first).document();
    for (const auto &[line, formats] : byLine.asKeyValueRange()) {
        if (const QTextBlock block = document->findBlockByNumber(first.blockNumber() + line);
            block.isValid())
            block.layout()->setFormats(formats);
    }
    document->markContentsDirty(0, document->characterCount());
}

SourceView::SourceView(Backend &backend, QString language)
    : m_backend(backend), m_language(std::move(language))
{
    setFont(fixedFont());
    setTabChangesFocus(true);
    m_pause.setSingleShot(true);
    m_pause.setInterval(150);
    m_pause.callOnTimeout(this, &SourceView::rehighlight);
    connect(document(), &QTextDocument::contentsChange, &m_pause, qOverload<>(&QTimer::start));
}

void SourceView::mark(const QString &text)
{
    m_marked = text;
}

void SourceView::showMarks()
{
    QTextCharFormat format;
    format.setBackground(palette().highlight());
    format.setForeground(palette().highlightedText());
    QList<QTextEdit::ExtraSelection> marks;
    for (QTextCursor found;
         !(found = document()->find(m_marked, found, QTextDocument::FindCaseSensitively)).isNull();)
        marks.append({found, format});
    setExtraSelections(marks);
}

void SourceView::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        m_pause.start();
    QPlainTextEdit::changeEvent(event);
}

void SourceView::rehighlight()
{
    if (!m_marked.isEmpty())
        showMarks();
    m_backend.load(
        this,
        [text = toPlainText(), language = m_language, dark = isDark()](const Desk &) {
            return Result<QList<Highlight>>(highlight(text, language, dark));
        },
        [this](const Result<QList<Highlight>> &highlights) {
            if (!highlights || m_pause.isActive())
                return;
            const QSignalBlocker quiet(document());
            for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
                block.layout()->clearFormats();
            applyHighlights(document()->begin(), *highlights);
        });
}

} // namespace sq
