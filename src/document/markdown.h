#pragma once

#include "document/carry.h"
#include "document/layout.h"

/// Writing foreign text into Markdown so that it cannot change a document's structure, and
/// reading a document back into its parts.
namespace sq::markdown {

/// It ends the Abstract of a record, and is no part of what that says.
inline constexpr QStringView recordLegend =
    u"This is a dated record: L is a line of the transcript, later lines override earlier ones, […] marks a cut, and what the agent is quoted as saying has not been checked.";

QString quote(const QString &text, const QString &indent = {});
QString code(const QString &text);
QString codeBlock(const QString &text, const QString &indent, const QString &language);

/// A paragraph or list item of a document.
struct Item
{
    Part part = Part::Abstract;
    QString markdown;
};

struct Outline
{
    QString title;
    QList<Item> items; ///< Text before any known heading is the abstract.

    /// Whether no item says anything.
    bool isEmpty() const;
    Sections sections() const;
    /// The items of a part as plain lines, without those that say "none".
    QStringList list(Part part) const;
    /// The lists and the abstract, as far as the text tells them.
    Carry toCarry() const;
};

Outline outlineOf(const QString &body);

/// Whether a paragraph says "none", in whichever way.
bool saysNothing(const QString &text);

} // namespace sq::markdown
