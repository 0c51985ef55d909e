#pragma once

#include "desk/views.h"

namespace sq {

struct DiffRow
{
    enum class Kind { Code, Fold, Comment };

    Kind kind = Kind::Code;
    /// Code: the lines on either side, or -1; in one column both are the same. A fold: its first
    /// and last line. A comment: its place among the comments, and its line.
    int left = -1;
    int right = -1;
};

struct DiffArrangement
{
    bool isSideBySide = false;
    QList<int> commentLines; ///< For each comment its line, or -1 if that has gone.
    QSet<int> unfolded;      ///< A line of each fold that was opened.
};

/// The changed and the commented lines with a few around them, and the rest in folds.
QList<DiffRow> arrangeRows(const FileDiff &diff, const DiffArrangement &arrangement);

} // namespace sq
