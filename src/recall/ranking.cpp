#include "recall/ranking.h"

#include "base/text.h"
#include "store/grams.h"

#include <cmath>

namespace sq {
namespace {

// What a text scores for.
constexpr double forWholeWords = 4;
constexpr double forPhrase = 3;
constexpr double forCloseness = 1;
constexpr double forEachDoublingOfLength = -0.15;

constexpr qsizetype mostOccurrences = 100;

/// Chinese and its neighbours put no space between words.
bool joins(QChar one, QChar next)
{
    constexpr char16_t firstUnspaced = 0x0e00;
    const auto isOfWord = [](QChar unit) {
        return unit.unicode() < firstUnspaced && unit.isLetterOrNumber();
    };
    return isOfWord(one) && isOfWord(next);
}

/// 2 for a word, 1 for the start or the end of one or a part of a camel-cased name, and else 0.
int wholenessAt(const QString &text, qsizetype start, qsizetype length)
{
    const auto edgeAt = [&](qsizetype at) {
        if (at == 0 || at >= text.size() || !joins(text[at - 1], text[at]))
            return 2;
        return text[at - 1].isLower() && text[at].isUpper() ? 1 : 0;
    };
    return (edgeAt(start) + edgeAt(start + length)) / 2;
}

/// Several times quicker than indexOf(), which has no vector search for more than one character.
qsizetype find(QStringView folded, QStringView term, qsizetype from = 0)
{
    // By its rarest character, as far as that can be told without counting.
    constexpr QStringView commonest = u"etaoinsrlcdhum";
    const auto rarity = [&](QChar unit) { return size_t(commonest.indexOf(unit)); };
    const qsizetype lead = std::ranges::max_element(term, {}, rarity) - term.begin();
    qsizetype at = folded.indexOf(term[lead], from + lead);
    while (at >= 0
           && !(at - lead + term.size() <= folded.size() && folded[at - lead] == term.front()
                && folded.sliced(at - lead, term.size()) == term))
        at = folded.indexOf(term[lead], at + 1);
    return at < 0 ? at : at - lead;
}

/// The places of a term, of which only the most whole count.
struct Occurrences
{
    QVarLengthArray<qsizetype, 16> starts;
    int wholeness = 0;
};

Occurrences occurrencesOf(const QString &term, const QString &text, const QString &folded)
{
    Occurrences found;
    for (qsizetype at = find(folded, term); at >= 0 && found.starts.size() < mostOccurrences;
         at = find(folded, term, at + term.size())) {
        const int wholeness = wholenessAt(text, at, term.size());
        if (wholeness > found.wholeness)
            found = {.wholeness = wholeness};
        if (wholeness == found.wholeness)
            found.starts << at;
    }
    return found;
}

/// The shortest stretch that has one occurrence of each term.
Mark closestOf(const QList<Occurrences> &all, const QStringList &terms)
{
    QVarLengthArray<qsizetype, 16> next(all.size());
    std::ranges::fill(next, 0);
    for (Mark best{0, std::numeric_limits<qsizetype>::max()};;) {
        qsizetype first = 0;
        qsizetype end = 0;
        for (qsizetype term = 0; term < all.size(); ++term) {
            const qsizetype start = all[term].starts[next[term]];
            first = start < all[first].starts[next[first]] ? term : first;
            end = std::max(end, start + terms[term].size());
        }
        if (const qsizetype start = all[first].starts[next[first]]; end - start < best.length)
            best = {start, end - start};
        if (++next[first] == all[first].starts.size())
            return best;
    }
}

/// Whether the terms follow each other from there, with only spaces and signs between them.
bool isPhraseAt(QStringView folded, qsizetype at, const QStringList &terms)
{
    for (const QString &term : terms) {
        while (at < folded.size() && !folded[at].isLetterOrNumber()
               && !folded.sliced(at).startsWith(term))
            ++at;
        if (!folded.sliced(at).startsWith(term))
            return false;
        at += term.size();
    }
    return true;
}

} // namespace

Terms::Terms(const QString &words)
    : m_typed(oneLine(words, 100'000).toCaseFolded().split(' ', Qt::SkipEmptyParts)),
      m_terms(m_typed)
{
    m_terms.removeDuplicates();
}

std::optional<Terms::Match> Terms::match(const QString &text) const
{
    const QString folded = caseFolded(text);
    QList<Occurrences> all;
    double wholeness = 0;
    qsizetype letters = -1;
    for (const QString &term : m_terms) {
        all << occurrencesOf(term, text, folded);
        if (all.last().starts.isEmpty())
            return std::nullopt;
        wholeness += all.last().wholeness / 2.0;
        letters += term.size() + 1;
    }
    const Mark closest = closestOf(all, m_terms);
    Match match{.start = closest.start};
    match.score = (forWholeWords * wholeness / double(m_terms.size()))
                  + (forCloseness * std::min(double(letters) / double(closest.length), 1.0))
                  + (forEachDoublingOfLength * std::log2(1 + (double(text.size()) / 100)));
    for (const qsizetype start : std::as_const(all.first().starts)) {
        if (isPhraseAt(folded, start, m_typed))
            return Match{match.score + forPhrase, start};
    }
    return match;
}

std::pair<QString, QList<Mark>> Terms::excerpt(const QString &text, qsizetype start) const
{
    constexpr qsizetype lead = 40;
    constexpr qsizetype length = 240;
    qsizetype from = text.size() <= length / 2 ? 0 : std::max<qsizetype>(start - lead, 0);
    // From the start of a word, if one begins before the match.
    if (const qsizetype space = text.indexOf(' ', from); from > 0 && space >= 0 && space < start)
        from = space + 1;
    if (from > 0 && text[from].isLowSurrogate())
        --from;
    const QString line = (from > 0 ? "…" : "") + oneLine(text.mid(from, 4 * length), length);

    const QString folded = line.toCaseFolded();
    QList<Mark> found;
    for (const QString &term : m_terms) {
        for (const qsizetype at : occurrencesOf(term, line, folded).starts)
            found << Mark{at, term.size()};
    }
    std::ranges::sort(found, {}, &Mark::start);
    QList<Mark> marks;
    for (const Mark &mark : std::as_const(found)) {
        if (Mark *last = marks.isEmpty() ? nullptr : &marks.last();
            last && mark.start <= last->start + last->length)
            last->length = std::max(last->length, mark.start + mark.length - last->start);
        else
            marks << mark;
    }
    return {line, marks};
}

} // namespace sq
