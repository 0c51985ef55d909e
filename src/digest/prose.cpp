#include "digest/prose.h"

#include "base/text.h"

#include <numeric>
#include <ranges>

namespace sq {
namespace {

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

/// Calls `visit(hash, length)` for each word, without its case and digits. Each character of a
/// script without spaces counts as a word.
template <typename Visit>
void forEachWord(std::string_view text, Visit visit)
{
    quint64 word = 0;
    size_t length = 0;
    const auto flush = [&] {
        if (length > 0)
            visit(word, length);
        word = length = 0;
    };
    for (const unsigned char c : text) {
        const bool isLetter = c >= 0x80 || unsigned((c | 0x20) - 'a') < 26;
        if (c >= 0xE0 || (!isLetter && !isDigit(char(c))))
            flush();
        if (isLetter) {
            word = word * 131 + (c < 0x80 ? c | 0x20 : c);
            ++length;
        }
    }
    flush();
}

template <typename Visit>
void forEachPair(std::string_view text, Visit visit)
{
    quint64 previous = 0;
    forEachWord(text, [&](quint64 word, size_t) {
        if (previous != 0)
            visit(previous * 0x9E3779B97F4A7C15 + word);
        previous = word;
    });
}

/// Where the line's first sentence ends.
size_t sentenceEnd(std::string_view line)
{
    bool inCode = false;
    for (size_t at = 0; at + 1 < line.size(); ++at) {
        const char c = line[at];
        inCode = inCode != (c == '`');
        if (c & 0x80) {
            const std::string_view character = line.substr(at, 3);
            if (character == "。" || character == "！" || character == "？")
                return at + 3;
        } else if (!inCode && (c == '.' || c == '!' || c == '?') && line[at + 1] == ' ') {
            const std::string_view before = line.substr(0, at);
            if (!before.ends_with("e.g") && !before.ends_with("i.e") && !before.ends_with(" vs"))
                return at + 1;
        }
    }
    return line.size();
}

size_t listMarkLength(std::string_view line)
{
    if (line.starts_with("- ") || line.starts_with("* "))
        return 2;
    const size_t digits = std::ranges::find_if_not(line, isDigit) - line.begin();
    return digits > 0 && digits < 3
                   && (line.substr(digits, 2) == ". " || line.substr(digits, 2) == ") ")
               ? digits + 2
               : 0;
}

} // namespace

std::vector<Sentence> sentencesOf(std::string_view text)
{
    std::vector<Sentence> sentences;
    bool inFence = false;
    int number = 0;
    for (const auto range : std::views::split(text, '\n')) {
        std::string_view line = trimmed({range.begin(), range.end()});
        const bool isFence = line.starts_with("```");
        inFence = inFence != isFence;
        if (inFence || isFence || line.starts_with('|') || line.starts_with("---"))
            continue;
        const size_t mark = listMarkLength(line);
        const bool isHeading =
            line.starts_with('#')
            || (line.starts_with("**") && (line.ends_with("**") || line.ends_with("**:")));
        line.remove_prefix(
            std::min(line.size(), line.starts_with('#') ? line.find_first_not_of("# ") : mark));
        for (++number; !line.empty();) {
            const size_t end = sentenceEnd(line);
            sentences.push_back({line.substr(0, end), number, mark > 0, isHeading});
            line = trimmed(line.substr(end));
        }
    }
    return sentences;
}

QString condense(std::string_view text, size_t limit,
                 const std::function<bool(std::string_view)> &matters, Redactor &redactor)
{
    if (text.size() <= limit)
        return redactor.redact(text);
    std::vector<Sentence> sentences = sentencesOf(text);
    if (sentences.size() < 2)
        return redactor.headAndTail(text, limit * 2 / 3, limit / 3);

    std::vector<size_t> wanted{0, sentences.size() - 1};
    for (size_t index = 1; index + 1 < sentences.size(); ++index) {
        if (matters(sentences[index].text))
            wanted.push_back(index);
    }
    const size_t important = wanted.size();
    for (size_t index = 1; index + 1 < sentences.size(); ++index)
        wanted.push_back(index);

    std::set<size_t> kept;
    size_t room = limit;
    for (size_t rank = 0; rank < wanted.size(); ++rank) {
        std::string_view &sentence = sentences[wanted[rank]].text;
        if (kept.contains(wanted[rank]))
            continue;
        if (rank < 2)
            sentence =
                rank == 0 ? sentence.substr(0, limit / 2)
                          : sentence.substr(sentence.size() - std::min(sentence.size(), limit / 3));
        if (sentence.size() + 8 <= room) {
            room -= sentence.size() + 8;
            kept.insert(wanted[rank]);
        } else if (rank >= important) {
            break;
        }
    }

    // Neighbours are copied with what stands between them, unless that is a block of code.
    constexpr qsizetype longestJoint = 12;
    QStringList runs;
    for (auto index = kept.begin(); index != kept.end();) {
        const char *begin = sentences[*index].text.begin();
        if (begin - text.begin() <= longestJoint)
            begin = text.begin();
        const char *end = sentences[*index].text.end();
        while (++index != kept.end() && kept.contains(*index - 1)
               && sentences[*index].text.begin() - end <= longestJoint)
            end = sentences[*index].text.end();
        runs << redactor.excerpt(text, {begin, end});
    }
    return runs.join(" […] ");
}

int sharedWords(std::string_view a, std::string_view b)
{
    constexpr size_t shortest = 5;
    QSet<quint64> words;
    forEachWord(a, [&](quint64 word, size_t length) {
        if (length >= shortest)
            words << word;
    });
    int shared = 0;
    forEachWord(b, [&](quint64 word, size_t) { shared += words.remove(word) ? 1 : 0; });
    return shared;
}

void Novelty::add(std::string_view text, int times)
{
    m_texts += times;
    forEachPair(text, [&](quint64 pair) { m_counts[pair] += times; });
    forEachWord(text, [&](quint64 word, size_t) { m_counts[word] += times; });
}

double Novelty::of(std::string_view text) const
{
    // A rule that had to be repeated a few times is still no routine.
    const int rare = 4 + std::min(m_texts / 200, 4);
    int pairs = 0;
    int rarePairs = 0;
    forEachPair(text, [&](quint64 pair) {
        ++pairs;
        rarePairs += m_counts.value(pair) <= rare ? 1 : 0;
    });
    if (pairs == 0)
        return 0.5;
    // A routine sentence with other nouns in its slots has new pairs, but no new word.
    int rareWords = 0;
    forEachWord(text,
                [&](quint64 word, size_t) { rareWords += m_counts.value(word) <= rare ? 1 : 0; });
    const double wordiness = std::min(1.0, rareWords / (0.3 * (pairs + 1)));
    return double(rarePairs) / pairs * (0.4 + (0.6 * wordiness));
}

} // namespace sq
