#include "store/grams.h"

#include <bitset>

namespace sq {
namespace {

bool isAscii(QChar unit)
{
    return unit.unicode() < 0x80;
}

/// From 1 to 36 for a folded letter or a digit of ASCII, and else 0.
int codeOf(QChar unit)
{
    const int value = unit.unicode();
    if (value >= 'a' && value <= 'z')
        return value - 'a' + 1;
    return value >= '0' && value <= '9' ? value - '0' + 27 : 0;
}

bool isOfWord(QChar unit)
{
    return codeOf(unit) != 0 || !isAscii(unit);
}

bool isSign(QChar unit)
{
    return unit.unicode() > ' ' && !isOfWord(unit);
}

std::string tokenOfSign(QChar sign)
{
    return "sign" + std::to_string(sign.unicode());
}

struct Gram
{
    QStringView text;
    int characters = 0;

    /// Nearly every text has it.
    bool isOneLetter() const { return characters == 1 && isAscii(text.front()); }
};

/// It ends early where its word does.
Gram gramAt(QStringView text, qsizetype start)
{
    qsizetype end = start;
    int count = 0;
    for (; count < 3 && end < text.size() && isOfWord(text[end]); ++count)
        end += text[end].isHighSurrogate() && end + 1 < text.size() ? 2 : 1;
    return {text.sliced(start, end - start), count};
}

bool startsGram(QChar unit)
{
    return isOfWord(unit) && !unit.isLowSurrogate();
}

constexpr size_t codes = 37;
/// Of the grams of ASCII.
using GramSet = std::bitset<codes * codes * codes>;

size_t placeOf(int first, int second, int third)
{
    return (((first * codes) + second) * codes) + third;
}

/// These signs, and these last two letters of a word, are in so many texts that the index leaves
/// them out: a search for one finds enough in the first few that it reads.
constexpr std::string_view commonSigns = ".,-/:";
constexpr std::string_view commonEndings =
    "al an as at ce ch ck de ed en er es et ge he in is it ld le ll ly me nd ne ng ns nt of om on or ow re rs rt ry se ss st te th to ts ut ve ";

bool isCommonEnding(QStringView gram)
{
    return gram.size() == 2 && commonEndings.contains(gram.toString().toStdString() + ' ');
}

const GramSet &commonSet()
{
    static const GramSet set = [] {
        GramSet made;
        for (size_t at = 0; at < commonEndings.size(); at += 3)
            made.set(placeOf(codeOf(commonEndings[at]), codeOf(commonEndings[at + 1]), 0));
        return made;
    }();
    return set;
}

constexpr std::string_view characters = " abcdefghijklmnopqrstuvwxyz0123456789";

/// It follows a gram of three characters of ASCII. FTS5's hash takes those to so few values that
/// writing would be a third slower.
char spreaderOf(int first, int second, int third)
{
    return third == 0
               ? ' '
               : characters[1 + (((placeOf(first, second, third) * 0x9E3779B1U) >> 16) % 36)];
}

QString tokenOf(QStringView gram)
{
    if (gram.size() < 3 || !std::ranges::all_of(gram, isAscii))
        return gram.toString();
    return gram.toString() + spreaderOf(codeOf(gram[0]), codeOf(gram[1]), codeOf(gram[2]));
}

/// A text's grams. It spots repeats among those of ASCII, which are most.
class GramList
{
public:
    explicit GramList(qsizetype length) { m_bytes.reserve(4 * length); }

    /// By codeOf(). The third is 0 at the end of a word.
    void addAscii(int first, int second, int third)
    {
        auto wasSeen = m_seen[placeOf(first, second, third)];
        if (wasSeen)
            return;
        wasSeen = true;
        for (const char byte : {characters[first], characters[second], characters[third],
                                spreaderOf(first, second, third), ' '})
            m_bytes.push_back(byte);
    }
    void addSign(QChar sign)
    {
        if (!std::exchange(m_signs.at(sign.unicode()), true)
            && !commonSigns.contains(sign.toLatin1()))
            (m_bytes += tokenOfSign(sign)) += ' ';
    }
    void add(QStringView gram) { (m_bytes += tokenOf(gram).toStdString()) += ' '; }
    QByteArray bytes() const { return QByteArray::fromStdString(m_bytes); }

private:
    GramSet m_seen = commonSet();
    std::array<bool, 0x80> m_signs{};
    std::string m_bytes;
};

} // namespace

QString caseFolded(QString text)
{
    // Qt looks each character up, which takes ten times as long.
    bool hasOthers = false;
    QChar *const units = text.data();
    for (qsizetype at = 0, size = text.size(); at < size; ++at) {
        const char16_t unit = units[at].unicode();
        units[at] = char16_t(unit >= 'A' && unit <= 'Z' ? unit - 'A' + 'a' : unit);
        if (unit >= 0x80 && (QChar::isSurrogate(unit) || QChar::toCaseFolded(unit) != unit))
            hasOthers = true;
    }
    return hasOthers ? std::move(text).toCaseFolded() : text;
}

QByteArray gramsOf(const QString &text)
{
    const QString folded = caseFolded(text) + "  ";
    GramList grams(text.size());
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QChar unit = folded[at];
        const int code = codeOf(unit);
        if (code != 0 && isAscii(folded[at + 1]) && isAscii(folded[at + 2])) {
            if (const int next = codeOf(folded[at + 1]); next != 0)
                grams.addAscii(code, next, codeOf(folded[at + 2]));
        } else if (startsGram(unit)) {
            if (const Gram gram = gramAt(folded, at); !gram.isOneLetter())
                grams.add(gram.text);
        } else if (isSign(unit)) {
            grams.addSign(unit);
        }
    }
    return grams.bytes();
}

QString queryForGrams(const QStringList &terms)
{
    constexpr qsizetype mostWhole = 10;
    constexpr qsizetype mostPrefixes = 2; // Each costs as much as all the grams that begin with it.
    const QString folded = terms.join(' ').toCaseFolded();
    QStringList whole;
    QStringList prefixes;
    for (qsizetype at = 0; at < folded.size(); ++at) {
        if (isSign(folded[at]) && !commonSigns.contains(folded[at].toLatin1()))
            whole << QString::fromStdString(tokenOfSign(folded[at]));
        if (!startsGram(folded[at]))
            continue;
        const Gram gram = gramAt(folded, at);
        if (isCommonEnding(gram.text))
            continue;
        const QString quoted = '"' + tokenOf(gram.text) + '"';
        const bool isWord = at == 0 || !isOfWord(folded[at - 1]);
        if (gram.characters == 3)
            whole << quoted;
        else if (isWord && !gram.isOneLetter())
            prefixes.insert(isAscii(folded[at]) ? prefixes.size() : 0, quoted + '*');
    }
    whole.removeDuplicates();
    prefixes.removeDuplicates();
    // Two letters rule out little that a few whole grams leave.
    if (whole.size() > 2)
        prefixes.removeIf(
            [](const QString &prefix) { return std::ranges::all_of(prefix, isAscii); });
    QStringList chosen = prefixes.mid(0, mostPrefixes);
    for (qsizetype index = 0; index < whole.size(); index += 1 + (whole.size() / mostWhole))
        chosen << whole[index];
    return chosen.join(" AND ");
}

} // namespace sq
