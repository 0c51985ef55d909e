#include "digest/prose.h"

#include "base/pattern.h"
#include "base/text.h"

#include <numeric>

namespace sq {
namespace {

constexpr int boldHeadingLevel = 7;

bool isUnspaced(QChar c)
{
    return c.unicode() >= 0x2E80 && c.unicode() < 0xA000;
}

bool endsSentence(QStringView line, qsizetype at)
{
    const QChar c = line[at];
    if (c == u'。' || c == u'！' || c == u'？')
        return true;
    if ((c != '.' && c != '!' && c != '?') || at == 0 || at + 1 == line.size()
        || line[at + 1] != ' ')
        return false;
    const QStringView word = line.first(at).sliced(line.first(at).lastIndexOf(' ') + 1);
    const bool isLabel = word.size() <= 4 && at <= 8 && !word.isEmpty() && word.back().isDigit();
    return c != '.'
           || !(isLabel || word.endsWith(u"e.g") || word.endsWith(u"i.e") || word == u"vs");
}

qsizetype listMarkLength(QStringView line)
{
    if (line.startsWith(u"- ") || line.startsWith(u"* ") || line.startsWith(u"• "))
        return 2;
    const qsizetype digits =
        std::ranges::find_if_not(line, [](QChar c) { return c.isDigit(); }) - line.begin();
    const QStringView mark = line.sliced(digits).left(2);
    return digits > 0 && digits < 4 && (mark == u". " || mark == u") ") ? digits + 2 : 0;
}

bool isRuler(QStringView line)
{
    return std::ranges::all_of(line,
                               [](QChar c) { return QStringView(u" \t`─═━=_*|:-").contains(c); });
}

Block blockOf(QStringView line)
{
    const QStringView words = line.trimmed();
    const int indent = int(words.data() - line.data());
    const qsizetype level =
        std::ranges::find_if(words, [](QChar c) { return c != '#'; }) - words.begin();
    if (level > 0 && words.sliced(level).startsWith(' '))
        return {Block::Type::Heading, words.toString().simplified(), int(level)};
    const QString text = words.toString().simplified();
    const qsizetype boldEnd = text.startsWith("**") ? text.indexOf("**", 2) : -1;
    if (indent == 0 && boldEnd > 0 && boldEnd < 100
        && boldEnd + 2 + (text.endsWith(':') ? 1 : 0) >= text.size())
        return {Block::Type::Heading, text, boldHeadingLevel};
    const Block::Type type = text.startsWith('|')       ? Block::Type::Row
                             : listMarkLength(text) > 0 ? Block::Type::Item
                                                        : Block::Type::Paragraph;
    return {type, QString(std::min(indent, 8), ' ') + text, indent};
}

bool isMachineOutput(QStringView line)
{
    static const Pattern logged(
        R"(^\W{0,2}(?:\d{4}[-/]\d\d[-/]\d\d|\d\d:\d\d:\d\d|(?:ERROR|WARN(?:ING)?|INFO|DEBUG|TRACE|FATAL|FAIL(?:ED)?)\b|(?i:error|warning)(?:\[\w+\])?:|at \S+(?: ?\(|$)|File ".*", line|\S+\.\w+:\d+:))");
    qsizetype prose = 0;
    for (const QStringView token : line.tokenize(u' ', Qt::SkipEmptyParts)) {
        const auto letters = std::ranges::count_if(token, [](QChar c) { return c.isLetter(); });
        const bool isWord = letters + 2 >= token.size() && letters > 0 && token.size() < 20;
        prose += isWord || std::ranges::any_of(token, isUnspaced) ? token.size() + 1 : 0;
    }
    return (2 * prose < line.size() && listMarkLength(line) == 0)
           || logged.matches(line.left(80).toString());
}

/// Calls `visit(line, isOutput, isFenced)` for each line that is not blank.
template <typename Visit>
void forEachLine(const QString &message, Visit visit)
{
    bool isFenced = false;
    for (const QStringView line : QStringView(message).tokenize(u'\n')) {
        const QStringView text = line.trimmed();
        if (text.startsWith(u"```") && text.count(u"```") == 1)
            isFenced = !isFenced;
        else if (!text.isEmpty())
            visit(text, isMachineOutput(text), isFenced);
    }
}

} // namespace

QList<QStringView> sentencesOf(QStringView line)
{
    QList<QStringView> sentences;
    qsizetype start = 0;
    bool inCode = false;
    for (qsizetype at = 0; at < line.size(); ++at) {
        inCode = inCode != (line[at] == '`');
        if (at + 1 == line.size() || (!inCode && endsSentence(line, at))) {
            sentences << line.sliced(start, at + 1 - start).trimmed();
            start = at + 1;
        }
    }
    return sentences;
}

QSet<size_t> wordsOf(QStringView text, qsizetype shortest)
{
    QSet<size_t> words;
    size_t word = 0;
    qsizetype length = 0;
    for (qsizetype at = 0; at <= text.size(); ++at) {
        const QChar c = at < text.size() ? text[at] : QChar();
        if (c.isLetter() && !isUnspaced(c)) {
            word = (word * 131) + c.toLower().unicode();
            ++length;
            continue;
        }
        if (length >= shortest)
            words << word;
        if (at > 0 && c.isLetter() && isUnspaced(text[at - 1]))
            words << qHash(text.sliced(at - 1, 2));
        word = length = 0;
    }
    return words;
}

bool Block::isNumbered() const
{
    static const Pattern series(
        R"((?i)^(?:\d+[.):]|[a-z]+ #?\d{1,2}:|(?:option|step|phase|task|part|pr|stage|commit|approach) #?\w{1,3}\b))");
    if (type == Type::Item)
        return QStringView(text).trimmed().front().isDigit();
    return (type == Type::Heading || text.startsWith("**"))
           && series.matches(QString(text).remove('#').remove("**").trimmed().left(24));
}

bool Block::isLeadIn() const
{
    // "It is done. Here is how:" says something of its own.
    return type == Type::Paragraph && text.size() < 120
           && (text.endsWith(':') || text.endsWith(u'：'))
           && (sentencesOf(text).size() == 1 || sentencesOf(text).first().size() < 25);
}

QString Block::bare() const
{
    const QString line = text.trimmed();
    const qsizetype mark = type == Type::Heading && line.startsWith('#') ? line.indexOf(' ') + 1
                                                                         : listMarkLength(line);
    return line.sliced(mark).remove("**");
}

QList<Block> blocksOf(const QString &text)
{
    QList<Block> blocks;
    bool isFenced = false;
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        const bool isFence = line.trimmed().startsWith(u"```") && line.count(u"```") == 1;
        if (isFence && !isFenced)
            blocks << Block{Block::Type::Code, line.trimmed().toString()};
        else if (isFenced && !line.trimmed().isEmpty())
            blocks.last().text += '\n' + (isFence ? line.trimmed() : line).toString();
        else if (!isFenced && !isRuler(line))
            blocks << blockOf(line);
        isFenced = isFenced != isFence;
    }
    if (isFenced)
        blocks.last().text += "\n```";
    // A message that is nearly all one fence is prose that was fenced to be copied.
    for (qsizetype index = 0; index < blocks.size(); ++index) {
        if (const QString code = blocks[index].text;
            blocks[index].type == Block::Type::Code
            && code.size() > std::max<qsizetype>(600, text.size() * 4 / 5))
            return blocks.first(index) + blocksOf(code.section('\n', 1, -2).remove("```"))
                   + blocks.sliced(index + 1);
    }
    return blocks;
}

QString joined(const QList<Block> &blocks)
{
    QStringList lines;
    for (const Block &block : blocks)
        lines << block.text;
    return lines.join('\n');
}

QString withoutPastes(const QString &message)
{
    constexpr qsizetype neverShrunk = 400;
    constexpr qsizetype longestPastedLine = 180;
    constexpr int keptLines = 2;
    if (message.size() <= neverShrunk)
        return message;
    QStringList lines;
    int run = 0;
    forEachLine(message, [&](QStringView line, bool isOutput, bool) {
        run = isOutput ? run + 1 : 0;
        if (run <= keptLines)
            lines << (isOutput && message.contains('\n') ? elide(line.toString(), longestPastedLine)
                                                         : line.toString());
        else if (run == keptLines + 1)
            lines << "[…]";
    });
    // The indented end of a paste would read as the user's own conclusion.
    const QString last = message.trimmed().section('\n', -1);
    if (lines.contains("[…]") && last.startsWith("    ") && listMarkLength(last.trimmed()) == 0)
        lines.last() = "[…]";
    return lines.join('\n');
}

QStringList typedLines(const QString &message)
{
    QStringList lines;
    const bool isOneLine = !message.contains('\n');
    forEachLine(message, [&](QStringView line, bool isOutput, bool isFenced) {
        if (!isFenced && !line.startsWith('>') && (!isOutput || (isOneLine && line.size() < 100)))
            lines << line.sliced(listMarkLength(line)).toString();
    });
    return lines;
}

void Novelty::add(const QSet<size_t> &words, int times)
{
    for (const size_t word : words)
        m_uses[word] += times;
}

double Novelty::of(const QSet<size_t> &words) const
{
    constexpr size_t counted = 8;
    std::vector<double> rarities;
    for (const size_t word : words)
        rarities.push_back(1.0 / std::max(m_uses.value(word), 1));
    std::ranges::sort(rarities, std::greater());
    rarities.resize(counted);
    return std::accumulate(rarities.begin(), rarities.end(), 0.0);
}

} // namespace sq
