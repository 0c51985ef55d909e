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

} // namespace

QString forDisplay(const QString &body)
{
    static const QRegularExpression fence(R"(\A[\s>]*(?:```|~~~)[^`]*\z)");
    static const QRegularExpression quotedHeading(R"(\A(\s*> )#+ +\**(.*?)\**\z)");
    QStringList lines = body.split('\n');
    bool isFenced = false;
    int depth = 0;
    for (QString &line : lines) {
        const bool isQuoted = line.trimmed().startsWith('>');
        depth = isQuoted ? depth : 0;
        if (fence.match(line).hasMatch())
            isFenced = !isFenced;
        else if (!isFenced)
            line =
                escaped(line, depth).replace(quotedHeading, "\\1**\\2**") + (isQuoted ? "  " : "");
    }
    return lines.join('\n');
}

} // namespace sq::markdown
