#pragma once

#include "document/summary.h"

/// Writing foreign text into Markdown so that it cannot change a document's structure, and
/// reading a document back into its parts.
namespace sq::markdown {

QString quote(const QString &text);
QString code(const QString &text);
QString codeBlock(const QString &text, const QString &indent = {});

struct Outline
{
    QString title;
    QList<Item> items; ///< Without weights. Text before any known heading is the abstract.

    /// The items of a part as plain lines, without those that say "none".
    QStringList list(Part part) const;
    /// The lists and the abstract, as far as the text tells them.
    Carry toCarry() const;
};

Outline outlineOf(const QString &body);

/// Whether a paragraph says no more than "none".
bool saysNothing(const QString &text);

} // namespace sq::markdown
