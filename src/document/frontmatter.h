#pragma once

#include "base/result.h"

#include <QMap>

namespace sq {

/// A Markdown file with a YAML header of plain values.
struct Frontmatter
{
    QList<std::pair<QString, QString>> fields;
    QString body;
    QMap<QString, QStringList> lists; ///< Written after the fields, unless empty.

    /// Empty if there is no such field.
    QString value(const QString &name) const;
    QString toText() const;
    /// A text without a header is all body. A mistake is reported with its line.
    static Result<Frontmatter> parse(const QString &text);
    /// All of it, if its header has a mistake.
    static QString bodyOf(const QString &text);
};

} // namespace sq
