#include "digest/cutting.h"

#include "base/text.h"
#include "digest/cues.h"

namespace sq {
namespace {

const QString gap = QStringLiteral("[…]");

QString flattened(const QString &text)
{
    return QString(text).remove("```").simplified();
}

/// Closes what a cut left open, so that the rest of the document is not read as code or bold.
QString balanced(QString text)
{
    if (text.count('`') % 2 != 0)
        text += '`';
    return text.count("**") % 2 != 0 ? text + "**" : text;
}

qsizetype endIn(const QString &line, QStringView part)
{
    return part.end() - line.constData();
}

/// Moves a cut between sentences past a short one that takes back what came before.
qsizetype pastObjection(const QString &line, qsizetype end)
{
    constexpr qsizetype longest = 160;
    const QStringView next = sentencesOf(QStringView(line).mid(end, longest + 1)).value(0);
    const bool objects = !next.isEmpty() && endIn(line, next) - end <= longest
                         && cues::has(Cue::Caveat, next.toString());
    return objects ? endIn(line, next) : end;
}

/// The first sentences of a block, until they say something.
QString openingOf(const Block &block, qsizetype enough)
{
    if (block.type == Block::Type::Code || block.type == Block::Type::Row)
        return block.text;
    for (const QStringView sentence : sentencesOf(block.text)) {
        const qsizetype end = endIn(block.text, sentence);
        if (end > 3 * enough + 60)
            return QString(block.text)
                .replace(block.text.trimmed(), cutLine(block.text, 3 * enough));
        if (const qsizetype cut = end > enough ? pastObjection(block.text, end) : 0; cut > 0)
            return cut + 20 < block.text.size() ? balanced(block.text.left(cut)) + ' ' + gap
                                                : block.text;
    }
    return block.text;
}

} // namespace

QString cutLine(const QString &text, qsizetype room)
{
    constexpr qsizetype notWorthCutting = 20;
    const QString line = flattened(text.left(4 * room + 400));
    if (line.size() <= room + notWorthCutting && text.size() <= 4 * room + 400)
        return line;
    qsizetype end = 0;
    for (const QStringView sentence : sentencesOf(line)) {
        if (endIn(line, sentence) <= room)
            end = endIn(line, sentence);
    }
    end = end <= room / 2 ? line.lastIndexOf(' ', room) : pastObjection(line, end);
    if (end == line.size() && text.size() <= 4 * room + 400)
        return line;
    // Half of a path or a number reads as another, so such a cut shows in the word itself.
    if (end <= room / 3)
        return balanced(elide(line + ' ', room));
    const QString start = line.left(end);
    return start.endsWith(gap) ? balanced(start) : balanced(start) + ' ' + gap;
}

QString cutMiddle(const QString &text, qsizetype room, const QStringList &kept)
{
    // A document is fitted by many trials, so the middle that none of them shows is not read.
    const qsizetype head = text.indexOf(' ', (2 * room) + 200);
    const qsizetype tail = text.lastIndexOf(' ', std::max<qsizetype>(text.size() - room - 200, 0));
    const QString ends =
        head > 0 && tail > head + room ? text.left(head) + ' ' + gap + text.mid(tail) : text;
    const QString line = flattened(ends);
    if (line.size() <= room + 40)
        return line;
    const qsizetype forEnd = room * 2 / 5;
    const QString lastLine = flattened(ends.trimmed().section('\n', -1));
    qsizetype endSize = lastLine.size() <= forEnd ? lastLine.size() : 0;
    for (const QStringView sentence : sentencesOf(lastLine)) {
        if (const qsizetype rest = lastLine.constEnd() - sentence.begin(); rest <= forEnd)
            endSize = std::max(endSize, rest);
    }
    if (endSize == 0 && line.size() > 3 * room) {
        const qsizetype from = line.size() - (forEnd * 2 / 3);
        const qsizetype space = line.indexOf(' ', from);
        endSize =
            line.size() - (space >= 0 ? space + 1 : from + (line[from].isLowSurrogate() ? 1 : 0));
    }
    const QString end = line.right(endSize);
    QString cut = cutLine(line.chopped(endSize), room - endSize);
    for (const QString &sentence : kept) {
        if (!cut.contains(sentence) && !end.contains(sentence) && cut.size() < 2 * room)
            cut += ' ' + sentence + ' ' + gap;
    }
    return QString(cut + ' ' + (end.count('`') % 2 != 0 ? '`' + end : end))
        .replace(gap + ' ' + gap, gap)
        .trimmed();
}

/// Walks through the blocks, and says what each is worth and what it cannot stand without.
class Cuttable::Appraiser
{
public:
    explicit Appraiser(const QList<Block> &blocks) : m_blocks(blocks) {}

    QList<Offer> offers()
    {
        for (m_at = 0; m_at < m_blocks.size(); ++m_at) {
            const Block &block = m_blocks[m_at];
            const bool opensTable = block.type == Block::Type::Row
                                    && (m_at == 0 || m_blocks[m_at - 1].type != Block::Type::Row);
            if (block.type == Block::Type::Heading && !isLast())
                enterSection(block);
            else if ((block.isLeadIn() || opensTable) && !isLast())
                leadIn();
            else
                offer(block);
        }
        std::ranges::stable_sort(m_offers, std::greater(), &Offer::worth);
        return m_offers;
    }

private:
    bool isLast() const { return m_at + 1 == m_blocks.size(); }

    void enterSection(const Block &heading)
    {
        while (!m_headings.isEmpty() && m_blocks[m_headings.last()].depth >= heading.depth)
            m_headings.removeLast();
        if (heading.isNumbered())
            m_offers << Offer{1.2, m_at, heading.text, m_headings};
        m_headings << m_at;
        m_sectionWorth = cues::has(Cue::Conclusion, heading.text) && !heading.isNumbered()
                             ? 1.5
                             : 1 / (1 + (m_sections / 20.0));
        // The opening section says what the whole is about.
        m_sectionWorth = cues::has(Cue::Trouble, heading.text) ? 0.7
                         : m_offers.isEmpty()                  ? 1.6
                                                               : m_sectionWorth;
        ++m_sections;
        m_leadIns.clear();
        m_outer = m_previous = m_code = -1;
        m_place = 0;
        m_isInTrouble = false;
    }

    void leadIn()
    {
        if (!m_leadIns.isEmpty() && m_leadIns.last() != m_at - 1)
            m_leadIns.clear();
        m_leadIns << m_at;
    }

    bool leansOnPrevious(const Block &block) const
    {
        return m_place > 0 && cues::has(Cue::LeaningOn, block.bare());
    }

    bool isCaveat(const Block &block) const
    {
        return cues::has(Cue::Caveat, block.bare())
               || (!m_leadIns.isEmpty() && m_leadIns.last() == m_at - 1
                   && cues::has(Cue::Caveat, m_blocks[m_at - 1].bare()));
    }

    double worthOf(const Block &block, bool isNested, bool isFiller) const
    {
        double worth = m_sectionWorth / (1 + (m_place / (block.isListed() ? 8.0 : 3.0)));
        if (isLast() && !block.isListed())
            worth = std::max(worth, 1.25);
        if (isCaveat(block))
            worth = std::max(worth, leansOnPrevious(block) ? 1.2 : 1.45);
        if (m_isInTrouble)
            worth = std::min(worth, 0.7);
        if (block.type == Block::Type::Code)
            return worth * (block.text.size() < 120 ? 0.7 : 0.3);
        return isNested || isFiller ? worth * 0.45 : worth;
    }

    void offer(const Block &block)
    {
        const bool isCode = block.type == Block::Type::Code;
        const bool isNested = block.depth >= 2 && m_outer >= 0;
        const bool isFiller = block.text.size() < 30 && !block.isListed() && !isCode;
        const bool isParagraph = block.type == Block::Type::Paragraph;
        const bool leansOn = isParagraph && leansOnPrevious(block);
        const bool isFree = m_place > 0 && !isNested && !isCode && !leansOnPrevious(block);
        const bool standsAlone = isFree && isLast() && isParagraph;
        // A label in bold does for a paragraph and its list what a heading does for a section.
        if (isParagraph && block.text.startsWith("**")) {
            m_isInTrouble = cues::has(Cue::Trouble, block.text.section("**", 1, 1));
            m_outer = -1;
            m_place = std::min(m_place, 1);
        }
        if (!m_leadIns.isEmpty() && !block.isListed() && !isNested && m_leadIns.last() != m_at - 1)
            m_leadIns.clear();
        const QList<qsizetype> brings = standsAlone ? m_leadIns : m_headings + m_leadIns;
        const qsizetype follows = standsAlone || (isFree && isCaveat(block)) ? -1
                                  : isCode || leansOn ? std::max(m_previous, m_code)
                                  : isNested          ? m_previous
                                                      : m_outer;
        const double worth = worthOf(block, isNested, isFiller);
        // A numbered list is often the work itself, so each item is named before any is explained.
        if (block.isNumbered() && !isNested)
            m_offers << Offer{std::max(worth, m_sectionWorth), m_at, openingOf(block, 45), brings,
                              follows};
        m_offers << Offer{worth, m_at, openingOf(block, 90), brings, follows};
        m_offers << Offer{worth * 0.75, m_at, block.text, brings, follows};
        m_code = isCode ? m_at : m_code;
        if (isCode || isFiller)
            return;
        m_previous = m_at;
        m_outer = isNested ? m_outer : m_at;
        m_place += isNested ? 0 : 1;
    }

    const QList<Block> &m_blocks;
    QList<Offer> m_offers;
    QList<qsizetype> m_headings;
    QList<qsizetype> m_leadIns;
    qsizetype m_at = 0;
    qsizetype m_outer = -1;    ///< The section's latest block that is not nested.
    qsizetype m_previous = -1; ///< Its latest of any depth.
    qsizetype m_code = -1;
    int m_place = 0;
    int m_sections = 0;
    bool m_isInTrouble = false;
    double m_sectionWorth = 1.6;
};

qsizetype Cuttable::size() const
{
    qsizetype size = 0;
    for (const Block &block : m_blocks)
        size += block.text.size() + 3;
    return size;
}

QString Cuttable::within(qsizetype room) const
{
    constexpr qsizetype notWorthCutting = 60;
    if (size() <= room + notWorthCutting)
        return joined(m_blocks);
    if (!m_offers)
        m_offers = Appraiser(m_blocks).offers();
    QStringList kept(m_blocks.size());
    qsizetype left = room;
    // Twice, since an offer may have had to wait for the block that it follows.
    for (int pass = 0; pass < 2; ++pass) {
        for (const Offer &offer : *m_offers) {
            qsizetype cost = offer.text.size() - kept[offer.block].size();
            if (cost <= 0 || (offer.follows >= 0 && kept[offer.follows].isEmpty()))
                continue;
            for (const qsizetype brought : offer.brings)
                cost += kept[brought].isEmpty() ? m_blocks[brought].text.size() + 3 : 0;
            if (cost + 3 > left)
                continue;
            left -= cost + 3;
            kept[offer.block] = offer.text;
            for (const qsizetype brought : offer.brings)
                kept[brought] = m_blocks[brought].text;
        }
    }
    if (left == room)
        return cutLine(joined(m_blocks), room);
    completeLists(kept, room);
    return withGaps(kept);
}

/// A list of options or steps that lacks its last few misleads, so it may go over the room.
void Cuttable::completeLists(QStringList &kept, qsizetype room) const
{
    qsizetype spare = 100 + (room / 3);
    for (qsizetype at = 0; at < kept.size(); ++at) {
        if (kept[at].isEmpty() || !m_blocks[at].isListed() || m_blocks[at].depth > 0)
            continue;
        const bool isNumbered = m_blocks[at].isNumbered();
        QHash<qsizetype, QString> missing;
        qsizetype cost = 0;
        for (; at + 1 < kept.size() && m_blocks[at + 1].isListed(); ++at) {
            if (kept[at + 1].isEmpty() && m_blocks[at + 1].depth == 0)
                cost += (missing[at + 1] = openingOf(m_blocks[at + 1], 45)).size();
        }
        if (cost > (isNumbered ? spare : std::min<qsizetype>(spare, 90)))
            continue;
        spare -= cost;
        for (const auto &[block, text] : missing.asKeyValueRange())
            kept[block] = text;
    }
}

QString Cuttable::withGaps(const QStringList &kept) const
{
    QString text = kept.first().isEmpty() ? gap + '\n' : QString();
    for (qsizetype at = 0; at < kept.size(); ++at) {
        if (kept[at].isEmpty())
            continue;
        const Block &block = m_blocks[at];
        int siblingsCut = 0;
        qsizetype next = at + 1;
        for (; next < kept.size() && kept[next].isEmpty() && m_blocks[next].isListed(); ++next)
            siblingsCut += block.isListed() && m_blocks[next].depth == 0 ? 1 : 0;
        text += kept[at];
        if (siblingsCut > 0)
            text += QString("\n[… %1 more in this list]").arg(siblingsCut);
        else if (at + 1 < kept.size() && kept[at + 1].isEmpty() && !kept[at].endsWith(gap))
            text += (block.type == Block::Type::Code ? '\n' : ' ') + gap;
        text += '\n';
    }
    return text.chopped(1);
}

} // namespace sq
