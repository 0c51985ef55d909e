#include "review/diffrows.h"

namespace sq {
namespace {

std::vector<bool> linesToShow(const FileDiff &diff, const DiffArrangement &arrangement)
{
    constexpr int context = 3;
    constexpr int shortestFold = 3;
    const int count = int(diff.lines.size());
    std::vector<bool> shown(count);
    const auto showAround = [&](int line) {
        for (int near = std::max(line - context, 0); near < std::min(line + context + 1, count);
             ++near)
            shown[near] = true;
    };
    for (int line = 0; line < count; ++line) {
        if (diff.lines[line].kind != ShownLine::Kind::Same)
            showAround(line);
    }
    for (const int line : arrangement.commentLines) {
        if (line >= 0)
            showAround(line);
    }
    for (int first = 0, end = 0; first < count; first = end + 1) {
        bool opens = false;
        for (end = first; end < count && !shown[end]; ++end)
            opens = opens || arrangement.unfolded.contains(end);
        if (opens || end - first < shortestFold)
            std::fill(shown.begin() + first, shown.begin() + end, true);
    }
    return shown;
}

} // namespace

QList<DiffRow> arrangeRows(const FileDiff &diff, const DiffArrangement &arrangement)
{
    const int count = int(diff.lines.size());
    const std::vector<bool> shown = linesToShow(diff, arrangement);
    QList<DiffRow> rows;
    const auto addComments = [&](int line) {
        for (int index = 0; index < arrangement.commentLines.size(); ++index) {
            if (arrangement.commentLines[index] == line)
                rows << DiffRow{DiffRow::Kind::Comment, index, line};
        }
    };
    const auto addCode = [&](int left, int right) {
        rows << DiffRow{DiffRow::Kind::Code, left, right};
        if (left >= 0)
            addComments(left);
        if (right >= 0 && right != left)
            addComments(right);
    };
    const auto endOf = [&](int line, ShownLine::Kind kind) {
        while (line < count && diff.lines[line].kind == kind)
            ++line;
        return line;
    };

    addComments(-1);
    for (int line = 0; line < count;) {
        const int first = line;
        if (!shown[line]) {
            line = int(std::find(shown.begin() + line, shown.end(), true) - shown.begin());
            rows << DiffRow{DiffRow::Kind::Fold, first, line - 1};
        } else if (!arrangement.isSideBySide || diff.lines[line].kind == ShownLine::Kind::Same) {
            addCode(first, first);
            ++line;
        } else {
            const int added = endOf(first, ShownLine::Kind::Removed);
            line = endOf(added, ShownLine::Kind::Added);
            for (int step = 0; first + step < added || added + step < line; ++step)
                addCode(first + step < added ? first + step : -1,
                        added + step < line ? added + step : -1);
        }
    }
    return rows;
}

} // namespace sq
