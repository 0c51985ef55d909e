#include "document/display.h"

#include <QRegularExpression>

namespace sq::markdown {
namespace {

/// `depth` counts the quotation marks that are open, across lines.
QString escaped(const QString &line, int &depth)
{
    static const QRegularExpression special(R"((`+).*?\1(?!`)|[“”*\[\]<~\\&`]|[\w./-]*_[\w./-]*)");
    static const QRegularExpression name(R"(\A__\w+__|[./]_|_[./]\w)");
    QString text;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : special.globalMatch(line)) {
        text += QStringView(line).sliced(end, match.capturedStart() - end);
        end = match.capturedEnd();
        QString piece = match.captured();
        if (piece == "“" || piece == "”")
            depth = std::max(depth + (piece == "“" ? 1 : -1), 0);
        else if (piece.size() == 1 && depth > 0)
            piece.prepend('\\');
        else if (!match.hasCaptured(1) && (depth > 0 || name.match(piece).hasMatch()))
            piece.replace('_', "\\_");
        text += piece;
    }
    return text + line.sliced(end);
}

bool isFence(const QString &line)
{
    static const QRegularExpression fence(R"(\A[\s>]*(?:```|~~~)[^`]*\z)");
    return fence.match(line).hasMatch();
}

/// Qt gives a bullet to each line of a quotation or code that stands within a list item.
QStringList liftedOutOfLists(const QStringList &lines)
{
    QStringList lifted;
    std::optional<qsizetype> fenceIndent;
    bool wasQuoted = false;
    for (const QString &line : lines) {
        const qsizetype indent =
            std::ranges::find_if(line, [](QChar c) { return c != ' '; }) - line.begin();
        const bool isQuoted = !fenceIndent && QStringView(line).sliced(indent).startsWith('>');
        if (std::exchange(wasQuoted, isQuoted) != isQuoted)
            lifted << QString();
        if (!isQuoted && isFence(line)) {
            fenceIndent = fenceIndent ? std::nullopt : std::optional(indent);
            lifted << line.sliced(indent);
        } else {
            lifted << line.sliced(isQuoted ? indent : std::min(indent, fenceIndent.value_or(0)));
        }
    }
    return lifted;
}

} // namespace

QString forDisplay(const QString &body)
{
    static const QRegularExpression quotedHeading(R"(\A(\s*> )#+ +\**(.*?)\**\z)");
    QStringList lines = liftedOutOfLists(body.split('\n'));
    bool isFenced = false;
    int depth = 0;
    for (QString &line : lines) {
        const bool isQuoted = line.trimmed().startsWith('>');
        depth = isQuoted ? depth : 0;
        if (isFence(line))
            isFenced = !isFenced;
        else if (!isFenced)
            line =
                escaped(line, depth).replace(quotedHeading, "\\1**\\2**") + (isQuoted ? "\n>" : "");
    }
    return lines.join('\n');
}

} // namespace sq::markdown
