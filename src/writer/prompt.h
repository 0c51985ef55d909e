#pragma once

#include "document/summary.h"

namespace sq {

/// About what the instructions and the fences add to the facts and the conversation.
constexpr qsizetype promptOverhead = 2200;

QString promptInstructions();

/// The heaviest items that fit in `limit` characters, under their headings.
QString promptFacts(const QList<Item> &items, qsizetype limit);

/// The one user message: everything fenced as data, which cannot close its own fence.
QString promptMaterial(const QString &window, const QString &facts, const QString &focus);

/// An answer without the code fence or frontmatter that some models put around it.
QString unwrapped(const QString &answer);

} // namespace sq
