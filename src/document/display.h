#pragma once

#include <QString>

namespace sq::markdown {

/// A document as a Markdown renderer must get it for quotations to read as they were typed: what
/// stands in “ ” has no markup but code, `__init__.py` keeps its underscores, and the lines of a
/// block quotation stay lines, none of them a heading.
QString forDisplay(const QString &body);

} // namespace sq::markdown
