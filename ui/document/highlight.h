#pragma once

#include <QColor>
#include <QList>

namespace sq {

struct Highlight
{
    int line = 0;
    int column = 0;
    int length = 0;
    QColor colour;
    bool bold = false;
};

/// By KSyntaxHighlighting, whose name for the `language` may be in any letter case. Blocks.
/// Empty for a language that it does not know, or a very long text.
QList<Highlight> highlight(const QString &text, const QString &language, bool dark);
/// The same in the language of a file of this name.
QList<Highlight> highlightFile(const QString &text, const QString &name, bool dark);

} // namespace sq
