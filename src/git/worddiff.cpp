#include "git/worddiff.h"

namespace sq {
namespace {

using Kind = ShownLine::Kind;
using Spans = QList<ShownLine::Span>;

/// Runs of letters and digits, and every other character alone. A script without spaces has one
/// for each character.
QList<QStringView> wordsOf(QStringView text)
{
    const auto joins = [](QChar letter) {
        return (letter.isLetterOrNumber() && letter.script() != QChar::Script_Han) || letter == '_'
               || letter.isSurrogate();
    };
    QList<QStringView> words;
    for (qsizetype start = 0, end = 1; start < text.size(); start = end++) {
        while (end < text.size() && joins(text[start]) && joins(text[end]))
            ++end;
        words << text.sliced(start, end - start);
    }
    return words;
}

void extend(Spans &spans, const QString &line, QStringView word)
{
    const int start = int(word.data() - line.constData());
    const int end = spans.isEmpty() ? 0 : spans.last().start + spans.last().length;
    if (!spans.isEmpty() && QStringView(line).sliced(end, start - end).trimmed().isEmpty())
        spans.last().length = start + int(word.size()) - spans.last().start;
    else
        spans.append({start, int(word.size())});
}

/// By their longest common subsequence. Returns false, and marks nothing, if they are not alike.
bool compare(ShownLine &before, ShownLine &after, qint64 &budget)
{
    constexpr qsizetype mostCells = 100'000;
    const QList<QStringView> old = wordsOf(before.text);
    const QList<QStringView> now = wordsOf(after.text);
    const qsizetype width = now.size() + 1;
    const qsizetype cells = (old.size() + 1) * width;
    budget -= std::min(cells, mostCells);
    if (cells > mostCells)
        return false;
    std::vector<int> common(cells);
    const auto at = [&](qsizetype a, qsizetype b) -> int & { return common[(a * width) + b]; };
    for (qsizetype a = old.size(); a-- > 0;) {
        for (qsizetype b = now.size(); b-- > 0;)
            at(a, b) =
                old[a] == now[b] ? at(a + 1, b + 1) + 1 : std::max(at(a + 1, b), at(a, b + 1));
    }

    Spans gone;
    Spans come;
    qsizetype kept = 0;
    for (qsizetype a = 0, b = 0; a < old.size() || b < now.size();) {
        if (a < old.size() && b < now.size() && old[a] == now[b]) {
            kept += old[a++].trimmed().size();
            ++b;
        } else if (b == now.size() || (a < old.size() && at(a + 1, b) >= at(a, b + 1))) {
            extend(gone, before.text, old[a++]);
        } else {
            extend(come, after.text, now[b++]);
        }
    }
    const auto inked = [](const QString &text) { return text.size() - text.count(' '); };
    if (kept * 2 < std::min(inked(before.text), inked(after.text)))
        return false;
    before.words = gone;
    after.words = come;
    return true;
}

} // namespace

void markChangedWords(QList<ShownLine> &lines)
{
    constexpr qsizetype furthestAhead = 4;
    qint64 budget = 20'000'000; // Of comparisons, so that a huge change opens as soon.
    const auto endOf = [&](qsizetype index, Kind kind) {
        while (index < lines.size() && lines[index].kind == kind)
            ++index;
        return index;
    };
    for (qsizetype start = 0, end = 0; start < lines.size(); start = std::max(end, start + 1)) {
        const qsizetype firstAdded = endOf(start, Kind::Removed);
        end = endOf(firstAdded, Kind::Added);
        for (qsizetype old = start, next = firstAdded; old < firstAdded && budget > 0; ++old) {
            for (qsizetype now = next; now < std::min(end, next + furthestAhead); ++now) {
                if (compare(lines[old], lines[now], budget)) {
                    next = now + 1;
                    break;
                }
            }
        }
    }
}

} // namespace sq
