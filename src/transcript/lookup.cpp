#include "transcript/lookup.h"

#include "base/files.h"
#include "base/text.h"

#include <QThread>

#include <cstring>
#include <future>
#include <ranges>
#include <unordered_set>

namespace sq {
namespace {

constexpr size_t reach = 240;
constexpr size_t recordReach = 2000;
constexpr size_t longestWord = 200;

/// Where so many bytes of the word are least like prose, and so are seldom met.
size_t rarestStart(std::string_view word, size_t length)
{
    const auto rarity = [&](size_t start) {
        return std::ranges::count_if(word.substr(start, length), [](char c) {
            return (c < 'a' || c > 'z') && c != '_' && c != '/';
        });
    };
    return std::ranges::max(std::views::iota(size_t(0), word.size() - length + 1), {}, rarity);
}

/// Samples four bytes at every few places. Any stretch of a word that is three bytes longer than
/// the stride has one whole sample.
class WordFinder
{
public:
    explicit WordFinder(const std::vector<std::string> &words) : m_words(words)
    {
        const size_t shortest = std::ranges::min(words, {}, &std::string::size).size();
        m_stride = shortest > 10 ? 8 : std::min<size_t>(shortest, 8) - 3;
        for (size_t word = 0; word < words.size(); ++word) {
            const size_t start = rarestStart(words[word], m_stride + 3);
            for (size_t offset = start; offset < start + m_stride; ++offset) {
                const quint32 sample = sampleAt(&words[word][offset]);
                m_mayMatch[slotOf(sample)] = 1;
                m_places[slotOf(sample) % m_places.size()].push_back({sample, word, offset});
            }
        }
    }

    /// Calls `visit` with a word's index and where it starts.
    void find(std::string_view text, const auto &visit) const
    {
        // With a stride that the compiler knows, it takes a third less time.
        if (m_stride == 8)
            findEvery<8>(text, visit);
        else if (m_stride == 5)
            findEvery<5>(text, visit);
        else if (m_stride == 4)
            findEvery<4>(text, visit);
        else
            findEvery<3>(text, visit);
    }

private:
    struct Place
    {
        quint32 sample = 0;
        size_t word = 0;
        size_t offset = 0;
    };

    template <size_t Stride>
    void findEvery(std::string_view text, const auto &visit) const
    {
        // A branch for each sample would take twice the time.
        constexpr size_t batch = 8 * Stride;
        size_t start = 0;
        for (; start + batch + 4 <= text.size(); start += batch) {
            unsigned mayMatch = 0;
#pragma GCC unroll 8
            for (size_t offset = 0; offset < batch; offset += Stride)
                mayMatch |= m_mayMatch[slotOf(sampleAt(&text[start + offset]))];
            for (size_t offset = 0; mayMatch != 0 && offset < batch; offset += Stride)
                findAt(text, start + offset, visit);
        }
        for (; start + 4 <= text.size(); start += Stride)
            findAt(text, start, visit);
    }

    void findAt(std::string_view text, size_t at, const auto &visit) const
    {
        const quint32 here = sampleAt(&text[at]);
        if (m_mayMatch[slotOf(here)] == 0)
            return;
        for (const auto &[sample, word, offset] : m_places[slotOf(here) % m_places.size()]) {
            if (sample == here && offset <= at
                && text.substr(at - offset).starts_with(m_words[word]))
                visit(word, at - offset);
        }
    }

    static quint32 sampleAt(const char *bytes)
    {
        quint32 sample = 0;
        std::memcpy(&sample, bytes, sizeof sample);
        return sample;
    }
    static size_t slotOf(quint32 sample) { return (sample * 0x9E3779B1U) >> 17; }

    const std::vector<std::string> &m_words;
    size_t m_stride = 1;
    std::array<quint8, 1 << 15> m_mayMatch{};
    std::array<std::vector<Place>, 1 << 10> m_places;
};

std::string unescaped(std::string_view json)
{
    std::string text;
    for (size_t at = 0; at < json.size(); ++at) {
        if (json[at] != '\\' || at + 1 == json.size()) {
            text += json[at];
        } else if (const char kind = json[++at]; kind == 'u' && at + 4 < json.size()) {
            const QChar unit(QByteArray(&json[at + 1], 4).toUShort(nullptr, 16));
            text += QString(unit).toStdString();
            at += 4;
        } else {
            text += kind == 'n' ? '\n' : kind == 't' ? '\t' : kind == 'r' ? '\r' : kind;
        }
    }
    return withoutControls(text);
}

/// The passage ends where the string does that holds the word, or its name if that is a field's.
std::string_view passageAround(std::string_view block, size_t at, size_t length)
{
    // By hand, as rfind() calls memcmp() for each byte.
    const auto isBoundary = [&](size_t place) {
        return block[place] == '\n'
               || (block[place] == '"'
                   && (block.substr(place).starts_with("\",\"")
                       || block.substr(place).starts_with("\", \"")));
    };
    size_t start = at;
    while (start > 0 && at - start < reach && !isBoundary(start - 1))
        --start;
    const size_t word = at - start;
    std::string_view passage = block.substr(start, word + length + reach);
    passage = passage.substr(0, passage.find('\n', word));
    return passage.substr(
        0, std::min({passage.find("\",", word), passage.find("\"}", word), passage.size()}) + 1);
}

Sighting sightingAt(std::string_view block, size_t at, size_t word, size_t length,
                    std::string_view passage)
{
    const std::string_view before = block.substr(0, at);
    const std::string_view after = block.substr(at + length);
    const bool isAlone = (before.ends_with("\":\"") || before.ends_with("\": \""))
                         && (after.starts_with('"') || after.starts_with("\\n\""));
    return {word, unescaped(passage), isAlone,
            std::string(before.substr(at - std::min(at, isAlone ? recordReach : reach)))};
}

std::vector<Sighting> lookInRange(const SessionFile &file, const std::vector<std::string> &words,
                                  const WordFinder &finder, qint64 from, qint64 to, size_t most)
{
    constexpr qint64 blockSize = qint64(256) * 1024;
    constexpr qint64 overlap = recordReach + longestWord;
    std::vector<Sighting> sightings;
    std::vector<std::unordered_set<size_t>> seen(words.size());
    const std::unique_ptr<QIODevice> device = file.format->open(file.path);
    std::string buffer(blockSize + (2 * overlap), '\0');
    for (qint64 start = from; device && start < to; start += blockSize) {
        const qint64 lead = std::min(start, overlap);
        const qint64 count =
            device->seek(start - lead) ? device->read(buffer.data(), std::ssize(buffer)) : 0;
        const std::string_view block(buffer.data(), std::max<qint64>(count, 0));
        finder.find(block, [&](size_t word, size_t at) {
            if (qint64(at) < lead || qint64(at) >= lead + blockSize || seen[word].size() >= most)
                return;
            const std::string_view passage = passageAround(block, at, words[word].size());
            if (seen[word].insert(std::hash<std::string_view>()(passage)).second)
                sightings.push_back(sightingAt(block, at, word, words[word].size(), passage));
        });
    }
    return sightings;
}

} // namespace

std::vector<Sighting> lookUp(const SessionFile &file, const std::vector<std::string> &words,
                             size_t most)
{
    if (words.empty())
        return {};
    const WordFinder finder(words);
    const qint64 share =
        std::max((file.size / std::clamp(QThread::idealThreadCount(), 1, 8)) + 1, 4 * megabyte);
    std::vector<std::future<std::vector<Sighting>>> parts;
    for (qint64 from = 0; from < file.size; from += share) {
        const std::launch policy =
            from == 0 ? std::launch::deferred : std::launch::async | std::launch::deferred;
        parts.push_back(std::async(policy, lookInRange, std::cref(file), std::cref(words),
                                   std::cref(finder), from, std::min(from + share, file.size),
                                   most));
    }
    std::vector<Sighting> sightings;
    for (auto &part : parts)
        std::ranges::move(part.get(), std::back_inserter(sightings));
    return sightings;
}

} // namespace sq
