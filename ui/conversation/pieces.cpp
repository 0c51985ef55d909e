#include "conversation/pieces.h"

#include "desk/desk.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace sq {
namespace {

using Style = Piece::Style;

constexpr qsizetype mostCharacters = 2400;
constexpr qsizetype mostLines = 40;

/// Where the first piece of a text ends: after a paragraph, a line or a word, if it can.
qsizetype endOfPiece(QStringView text)
{
    qsizetype limit = std::min(text.size(), mostCharacters);
    for (qsizetype at = 0, lines = 0; at < limit; ++at) {
        if (text[at] == '\n' && ++lines == mostLines)
            limit = at + 1;
    }
    if (limit == text.size())
        return limit;
    for (const QStringView gap : {QStringView(u"\n\n"), QStringView(u"\n"), QStringView(u" ")}) {
        if (const qsizetype at = text.first(limit).lastIndexOf(gap); at > limit / 4)
            return at + gap.size();
    }
    return text[limit].isLowSurrogate() ? limit - 1 : limit;
}

/// Keeps the line breaks that a terminal would show, and the numbers of a list that goes on.
QString forQt(const QString &markdown)
{
    constexpr auto multiline = QRegularExpression::MultilineOption;
    static const QRegularExpression number(R"(^(\d+)\. )", multiline);
    static const QRegularExpression lineBreak(R"(^((?:[^\s\d|>#*+-]|\*\*).*)\n(?=[^\s|=-]))",
                                              multiline);
    // With a line ahead of it, a leading rule is not taken for a document's header.
    QString text = Desk::forDisplay('\n' + markdown).replace(lineBreak, "\\1  \n");
    if (const QRegularExpressionMatch first = number.match(text);
        first.hasMatch() && first.captured(1) != "1")
        text.replace(number, "\n\\1\\. ");
    return text;
}

void add(QList<Piece> &pieces, Style style, QStringView text, const QString &language = {})
{
    if (text.trimmed().isEmpty())
        return;
    for (bool isFirst = true; !text.isEmpty(); isFirst = false) {
        const qsizetype end = endOfPiece(text);
        const QString part = text.first(text[end - 1] == '\n' ? end - 1 : end).toString();
        pieces << Piece{style, style == Style::Markdown ? forQt(part) : part, language,
                        isFirst || style == Style::Markdown};
        text = text.sliced(end);
    }
}

qsizetype indentOf(QStringView line)
{
    return std::ranges::find_if(line, [](QChar c) { return c != ' '; }) - line.begin();
}

/// Fenced code gets pieces of its own.
void addMarkdown(QList<Piece> &pieces, const QString &markdown)
{
    static const QRegularExpression opening(R"(\A *(`{3,}|~{3,}) *([^\s`]*)[^`]*\z)");
    QString text;
    QString fence;
    QString language;
    qsizetype indent = 0;
    const auto flush = [&] {
        add(pieces, fence.isEmpty() ? Style::Markdown : Style::Code, std::exchange(text, {}),
            std::exchange(language, {}));
    };
    for (const QString &line : markdown.split('\n')) {
        const QRegularExpressionMatch match = opening.match(line);
        const bool closes = match.captured(1).startsWith(fence) && match.captured(2).isEmpty();
        if (match.hasMatch() && (fence.isEmpty() || closes)) {
            flush();
            fence = fence.isEmpty() ? match.captured(1) : QString();
            language = match.captured(2);
            indent = fence.isEmpty() ? 0 : indentOf(line);
        } else {
            text += line.sliced(std::min(indent, indentOf(line))) + '\n';
        }
    }
    flush();
}

QString languageOfFile(const QString &path)
{
    static const QHash<QString, QString> bySuffix{
        {"h", "cpp"},   {"hpp", "cpp"},     {"cc", "cpp"},     {"rs", "rust"},
        {"rb", "ruby"}, {"md", "markdown"}, {"kt", "kotlin"},  {"tsx", "ts"},
        {"jsx", "js"},  {"mjs", "js"},      {"txt", QString()}};
    const QString suffix = QFileInfo(path).suffix().toLower();
    return bySuffix.value(suffix, suffix);
}

} // namespace

QList<Piece> piecesOf(const Passage &passage)
{
    QList<Piece> pieces;
    switch (passage.shape) {
    case Passage::Shape::Plain:
        add(pieces, Style::Plain, passage.text);
        break;
    case Passage::Shape::Markdown:
        addMarkdown(pieces, passage.text);
        break;
    case Passage::Shape::Command:
        add(pieces, Style::Code, passage.text, "sh");
        break;
    case Passage::Shape::Diff:
        add(pieces, Style::Diff, passage.text, languageOfFile(passage.file));
        break;
    }
    add(pieces, Style::Output, passage.output);
    return pieces;
}

} // namespace sq
