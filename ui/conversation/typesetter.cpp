#include "conversation/typesetter.h"

#include "common/theme.h"
#include "common/widgets.h"
#include "document/documentview.h"
#include "document/sourceview.h"

#include <QTextBlock>
#include <QTextTable>

namespace sq {
namespace {

using Style = Piece::Style;

constexpr qsizetype mostDocuments = 160;
constexpr qsizetype mostUnhighlighted = 12;

/// Loads nothing that its text names.
class ClosedDocument : public QTextDocument
{
protected:
    QVariant loadResource(int, const QUrl &) override
    {
        return QImage(1, 1, QImage::Format_Alpha8);
    }
};

void styleProse(const QTextBlock &block, const QFont &font)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const bool isHeading = format.headingLevel() > 0;
    const bool isInTable = cursor.currentTable() != nullptr;
    format.setTopMargin(isInTable ? 0 : isHeading ? 10 : block.textList() ? 2 : 6);
    format.setBottomMargin(0);
    format.setNonBreakableLines(false);
    if (format.hasProperty(QTextFormat::BlockQuoteLevel)) {
        format.setBackground(faded(colour(Tone::Muted), 0.1));
        format.setLeftMargin(14);
        format.setRightMargin(0);
    }
    cursor.setBlockFormat(format);
    if (isHeading) {
        QTextCharFormat heading;
        heading.setFont(scaled(font, format.headingLevel() <= 2 ? 1.12 : 1.0, true));
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.setCharFormat(heading);
    }
    styleFragments(block);
}

void styleTable(QTextTable &table)
{
    QTextTableFormat format = table.format();
    format.setBorderCollapse(true);
    format.setBorder(1);
    format.setBorderBrush(colour(Tone::Line));
    format.setCellSpacing(0);
    format.setCellPadding(4);
    format.setTopMargin(6);
    table.setFormat(format);
}

void setProse(QTextDocument &document, const QString &markdown)
{
    document.setIndentWidth(22);
    document.setMarkdown(markdown,
                         QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub)
                             | QTextDocument::MarkdownNoHTML);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
        styleProse(block, document.defaultFont());
    for (QTextFrame *frame : document.rootFrame()->childFrames()) {
        if (auto *table = qobject_cast<QTextTable *>(frame))
            styleTable(*table);
    }
}

void tintChangedLines(QTextDocument &document)
{
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        const bool isAdded = block.text().startsWith('+');
        if (!isAdded && !block.text().startsWith('-'))
            continue;
        QTextBlockFormat format;
        format.setBackground(faded(colour(isAdded ? Tone::Accent : Tone::Danger), 0.15));
        QTextCursor(block).mergeBlockFormat(format);
    }
}

std::unique_ptr<QTextDocument> typeset(const Piece &piece, const QFont &font)
{
    auto document = std::make_unique<ClosedDocument>();
    const bool isProse = piece.style == Style::Plain || piece.style == Style::Markdown;
    document->setUndoRedoEnabled(false);
    document->setDocumentMargin(0);
    document->setDefaultFont(isProse ? font : scaled(fixedFont(), 0.95));
    if (piece.style == Style::Markdown)
        setProse(*document, piece.text);
    else
        document->setPlainText(piece.text);
    if (piece.style == Style::Diff)
        tintChangedLines(*document);
    return document;
}

/// Without a diff's marks, which are no part of the language.
QString codeOf(const Piece &piece)
{
    static const QRegularExpression mark("^[+-]", QRegularExpression::MultilineOption);
    return piece.style == Style::Diff ? QString(piece.text).replace(mark, " ") : piece.text;
}

} // namespace

QList<Mark> marksIn(const QString &text, const QStringList &words)
{
    constexpr qsizetype most = 100;
    QList<Mark> marks;
    for (const QString &word : words) {
        for (qsizetype at = text.indexOf(word, 0, Qt::CaseInsensitive);
             at >= 0 && !word.isEmpty() && marks.size() < most;
             at = text.indexOf(word, at + word.size(), Qt::CaseInsensitive))
            marks << Mark{at, word.size()};
    }
    return marks;
}

Typesetter::Typesetter(Backend &backend, QWidget *view)
    : QObject(view), m_backend(backend), m_view(view), m_sets(mostDocuments)
{
    m_pause.setSingleShot(true);
    m_pause.callOnTimeout(this, &Typesetter::highlightNext);
}

void Typesetter::clear()
{
    m_sets.clear();
    m_unhighlighted.clear();
    m_job.reset();
}

QTextDocument &Typesetter::documentOf(Spot spot, const Piece &piece, int width)
{
    const Key key(spot.row, spot.piece);
    if (!m_sets.contains(key))
        m_sets.insert(key, new Set{typeset(piece, m_view->font())});
    QTextDocument &document = *m_sets.object(key)->document;
    if (int(document.textWidth()) != width)
        document.setTextWidth(width);
    return document;
}

void Typesetter::highlightLater(Spot spot, const Piece &piece)
{
    const Key key(spot.row, spot.piece);
    const Set *set = m_sets.object(key);
    if (piece.language.isEmpty() || !set || set->isHighlighted)
        return;
    m_unhighlighted.removeIf([&](const auto &waiting) { return waiting.first == key; });
    m_unhighlighted.append({key, piece});
    if (m_unhighlighted.size() > mostUnhighlighted)
        m_unhighlighted.removeFirst();
    m_pause.start(80);
}

void Typesetter::highlightNext()
{
    if (m_job || m_unhighlighted.isEmpty())
        return;
    const std::pair<Key, Piece> next = m_unhighlighted.takeLast();
    m_job = std::make_unique<QObject>();
    const auto work = [piece = next.second, dark = isDark()](const Desk &) {
        return Result<QList<Highlight>>(highlight(codeOf(piece), piece.language, dark));
    };
    m_backend.run(
        m_job.get(), work, [this, key = next.first](const Result<QList<Highlight>> &found) {
            m_job.reset();
            m_unhighlighted.removeIf([&](const auto &waiting) { return waiting.first == key; });
            if (Set *set = m_sets.object(key)) {
                set->isHighlighted = true;
                applyHighlights(set->document->begin(), found.value_or(QList<Highlight>()));
                emit highlighted();
            }
            m_pause.start(0);
        });
}

} // namespace sq
