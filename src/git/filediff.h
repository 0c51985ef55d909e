#pragma once

#include "git/changelist.h"

namespace sq {

struct ShownLine
{
    enum class Kind : quint8 { Same, Added, Removed };
    struct Span
    {
        int start = 0;
        int length = 0;
        bool operator==(const Span &) const = default;
    };

    Kind kind = Kind::Same;
    int oldNumber = 0; ///< 0 for an added line.
    int newNumber = 0;
    QString text;
    QList<Span> words; ///< Those that differ from the line that it replaces, or is replaced by.
};

/// Every line of a file, as it was and as it is.
struct FileDiff
{
    QList<ShownLine> lines;
    QString remark; ///< What the lines cannot show, as sentences.

    /// The line of this text that is nearest to the number, or -1.
    qsizetype find(int number, bool isRemoved, const QString &text) const;
};

/// `top` is at the top of its working tree.
Result<FileDiff> diffOf(const Repository &top, const ChangedFile &file);

} // namespace sq
