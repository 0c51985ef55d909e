#include "document/documentview.h"

#include "common/theme.h"
#include "common/widgets.h"
#include "document/sourceview.h"

#include <QDesktopServices>
#include <QTextBlock>

namespace sq {
namespace {

bool isCode(const QTextBlock &block)
{
    const QTextBlockFormat format = block.blockFormat();
    return format.hasProperty(QTextFormat::BlockCodeLanguage)
           || format.hasProperty(QTextFormat::BlockCodeFence);
}

} // namespace

void styleFragments(const QTextBlock &block)
{
    QList<QTextLayout::FormatRange> ranges = block.textFormats();
    for (auto range = ranges.rbegin(); range != ranges.rend(); ++range) {
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + range->start);
        cursor.setPosition(cursor.position() + range->length, QTextCursor::KeepAnchor);
        QTextCharFormat format;
        if (range->format.isImageFormat()) {
            cursor.insertText('[' + range->format.toImageFormat().name() + ']', format);
            continue;
        }
        if (range->format.fontFixedPitch() || isCode(block)
            || range->format.fontFamilies().toStringList() == fixedFont().families()) {
            format.setFontFamilies(fixedFont().families());
            format.setFontPointSize(fixedFont().pointSizeF() * 0.95);
        }
        if (range->format.isAnchor())
            format.setForeground(colour(Tone::Accent));
        cursor.mergeCharFormat(format);
    }
}

DocumentView::DocumentView(Backend &backend) : m_backend(backend)
{
    setAccessibleName(tr("Document"));
    setOpenLinks(false);
    document()->setDocumentMargin(16);
    document()->setIndentWidth(22);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl &url) {
        if (url.scheme() == "line")
            emit lineRequested(url.path());
        else if (url.scheme() == "https" || url.scheme() == "http")
            QDesktopServices::openUrl(url);
    });
}

QVariant DocumentView::loadResource(int, const QUrl &)
{
    // An invalid answer would make the document try the file itself.
    return QImage(1, 1, QImage::Format_Alpha8);
}

void DocumentView::showDocument(const QString &markdown, bool linksLines)
{
    if (markdown == m_markdown && linksLines == m_linksLines)
        return;
    m_markdown = markdown;
    m_linksLines = linksLines;
    render();
}

void DocumentView::changeEvent(QEvent *event)
{
    if (event->type() == QEvent::PaletteChange)
        render();
    QTextBrowser::changeEvent(event);
}

void DocumentView::render()
{
    document()->setMarkdown(Desk::forDisplay(m_markdown),
                            QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub)
                                | QTextDocument::MarkdownNoHTML);
    QTextCursor edit(document());
    edit.beginEditBlock();
    styleBlocks();
    markMatches();
    edit.endEditBlock();
    moveCursor(QTextCursor::Start);
    highlightCode();
}

void DocumentView::styleBlocks()
{
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        const int level = format.headingLevel();
        const bool isShaded = isCode(block) || format.hasProperty(QTextFormat::BlockQuoteLevel);
        const int gap = isShaded ? 0 : block.textList() ? 2 : 5;
        format.setTopMargin(level > 1 ? 24 - (3 * level) : gap);
        format.setBottomMargin(gap);
        format.setNonBreakableLines(false);
        if (isShaded) {
            format.setBackground(palette().alternateBase());
            format.setLeftMargin(isCode(block) ? 0 : block.textList() ? 14 : 22);
            format.setRightMargin(0);
        }
        cursor.setBlockFormat(format);
        if (level > 0) {
            QTextCharFormat heading;
            heading.setFont(scaled(font(), level == 1 ? 1.55 : level == 2 ? 1.22 : 1.0, true));
            heading.setForeground(colour(level == 2 ? Tone::Accent : Tone::Text));
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            cursor.setCharFormat(heading);
        }
        styleFragments(block);
    }
}

void DocumentView::markMatches()
{
    static const QRegularExpression reference(R"(\bL\d+(?: of part \d+)?\b)");
    for (QTextCursor found = document()->find(reference); m_linksLines && !found.isNull();
         found = document()->find(reference, found, QTextDocument::FindCaseSensitively)) {
        QTextCharFormat link;
        link.setAnchor(true);
        link.setAnchorHref("line:" + found.selectedText());
        link.setForeground(colour(Tone::Accent));
        link.setToolTip(tr("Open the conversation here"));
        found.mergeCharFormat(link);
    }
    const QString mark = QString(unverifiedMark).trimmed();
    for (QTextCursor found = document()->find(mark); !found.isNull();
         found = document()->find(mark, found)) {
        QTextCharFormat flag;
        flag.setForeground(colour(Tone::Warning));
        flag.setBackground(faded(colour(Tone::Warning), 0.15));
        flag.setToolTip(tr(
            "Neither the transcript nor the project has this path. The model may have made it up."));
        found.mergeCharFormat(flag);
    }
}

void DocumentView::highlightCode()
{
    struct Code
    {
        int firstBlock = 0;
        QString language;
        QString text;
        QList<Highlight> highlights;
    };
    QList<Code> codes;
    QString previous;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        const QString language = block.blockFormat().stringProperty(QTextFormat::BlockCodeLanguage);
        if (!language.isEmpty() && language != previous)
            codes << Code{block.blockNumber(), language};
        if (!language.isEmpty())
            codes.last().text += block.text() + '\n';
        previous = language;
    }
    constexpr qsizetype mostCodeBlocks = 30;
    m_backend.load(
        this,
        [codes = codes.mid(0, mostCodeBlocks), dark = isDark()](const Desk &) {
            QList<Code> done = codes;
            for (Code &code : done)
                code.highlights = highlight(code.text, code.language, dark);
            return Result<QList<Code>>(done);
        },
        [this](const Result<QList<Code>> &done) {
            for (const Code &code : done.value_or(QList<Code>()))
                applyHighlights(document()->findBlockByNumber(code.firstBlock), code.highlights);
        });
}

} // namespace sq
