#include "agents/screen.h"

#include <QRegularExpression>

#include "base/text.h"

namespace sq {
namespace {

struct Pen
{
    bool dim = false;
    bool grey = false;
    bool inverse = false;
    size_t colour = 0;

    void apply(const QStringList &codes)
    {
        for (qsizetype at = 0; at < codes.size(); ++at) {
            const int code = codes[at].toInt();
            if (code == 0 && !codes[at].contains(':'))
                *this = {};
            else if (code == 2 || code == 22)
                dim = code == 2;
            else if (code == 7 || code == 27)
                inverse = code == 7;
            else if (code == 38 || code == 48 || code == 58)
                at += applyColour(code, codes.mid(at + 1, 4));
            else if ((code >= 30 && code <= 39) || (code >= 90 && code <= 97))
                grey = code == 90;
            if ((code >= 30 && code <= 37) || code == 39 || (code >= 90 && code <= 97))
                colour = code == 39 ? 0 : size_t(code);
        }
    }

    /// Returns how many of the arguments the colour has.
    qsizetype applyColour(int code, const QStringList &arguments)
    {
        const bool indexed = arguments.value(0) == "5";
        const int first = arguments.value(1).toInt();
        if (code == 38 && indexed)
            grey = first == 8 || (first >= 238 && first <= 249);
        else if (code == 38)
            grey = first > 70 && first < 180 && arguments.value(1) == arguments.value(2)
                   && arguments.value(1) == arguments.value(3);
        if (code == 38)
            colour = qHash(arguments.mid(0, indexed ? 2 : 4).join(';'));
        return indexed ? 2 : 4;
    }
};

bool isRule(const QString &row)
{
    static const QRegularExpression rule(R"(\A\s?[╭╰]?[─━▀▄]{3})");
    return rule.match(row).hasMatch();
}

QString withoutSpace(QString text)
{
    return text.removeIf([](QChar c) { return c.isSpace(); });
}

/// The column after the mark that opens the row, or -1.
qsizetype afterMark(const QString &row, const QString &marks)
{
    const qsizetype at = row.startsWith(' ') ? 1 : 0;
    const bool opens = at < row.size() && marks.contains(row[at])
                       && (at + 1 == row.size() || row[at + 1].isSpace());
    return opens ? at + 2 : -1;
}

/// Whether the row is the first that shows of a box whose start has scrolled out of view.
bool followsHiddenRows(const Screen &screen, qsizetype row)
{
    const QString above = screen.rows.value(row - 1).text;
    return isRule(above) && above.contains(u'↑') && screen.rows[row].text.startsWith("  ");
}

/// The last row of the box: the one before a closing rule, or else before a gap.
qsizetype lastRowOfBox(const Screen &screen, qsizetype first)
{
    const bool ruled = first > 0 && isRule(screen.rows[first - 1].text);
    qsizetype last = screen.cursor.y();
    for (; ruled && last + 1 < screen.rows.size(); ++last) {
        if (isRule(screen.rows[last + 1].text))
            return last;
    }
    return screen.cursor.y();
}

} // namespace

Screen Screen::parse(const QString &captured, QPoint cursor, int columns)
{
    static const QRegularExpression piece(
        R"(\x1b\[([\d;:]*)m|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|([^\x00-\x1f]+))");
    Screen screen{.cursor = cursor, .columns = columns};
    Pen pen;
    for (const QString &line : captured.split('\n')) {
        const QString above = screen.rows.value(screen.rows.size() - 1).text;
        Row row{.wrapped = above.size() >= columns - 1 && !isRule(above)};
        bool afterCursor = false;
        for (const QRegularExpressionMatch &match : piece.globalMatch(line)) {
            const QString text = match.captured(2);
            if (text.isEmpty()) {
                if (match.captured().endsWith('m'))
                    pen.apply(match.captured(1).split(';'));
                continue;
            }
            const bool hint = pen.dim || pen.grey;
            // An agent that draws its own cursor does so over the first letter of a hint.
            if (hint && afterCursor)
                row.solid.back() = ' ';
            afterCursor = pen.inverse && text.size() == 1;
            row.text += text;
            row.colours.insert(row.colours.size(), text.size(), pen.colour);
            row.solid += hint ? QString(text.size(), ' ') : text;
        }
        screen.rows << row;
    }
    return screen;
}

QString Screen::text() const
{
    QStringList lines;
    for (const Row &row : rows)
        lines << row.text;
    return lines.join('\n').trimmed();
}

bool InputBox::holdsOnly(const QString &expected) const
{
    // A label that counts the characters tells a paste from any other.
    const QString counted = QString("[PastedContent%1chars]").arg(expected.toUcs4().size());
    return withoutSpace(shown) == withoutSpace(expected) || withoutSpace(shown) == counted;
}

bool InputBox::showsPasteOf(const QString &pasted) const
{
    static const QRegularExpression label(R"(\A\[Pasted[^\]]*\]\z)");
    if (holdsOnly(pasted) || label.match(withoutSpace(shown)).hasMatch())
        return true;
    // By letters, as a box that scrolls draws arrows into its rows.
    const QString visible = lettersOf(shown);
    const bool mayScroll = shown.count('\n') >= std::clamp<qsizetype>(screenRows / 7, 1, 5);
    return mayScroll && !visible.isEmpty() && lettersOf(pasted).endsWith(visible);
}

std::optional<InputBox> findInputBox(const Screen &screen, const QString &marks)
{
    qsizetype first = screen.cursor.y();
    if (first >= screen.rows.size())
        return std::nullopt;
    for (; first >= 0 && afterMark(screen.rows[first].text, marks) < 0; --first) {
        if (followsHiddenRows(screen, first))
            break;
        const QString &row = screen.rows[first].text;
        if (!screen.rows[first].wrapped && !row.startsWith("  ") && !row.trimmed().isEmpty())
            return std::nullopt;
    }
    if (first < 0)
        return std::nullopt;

    const qsizetype start = std::max<qsizetype>(afterMark(screen.rows[first].text, marks), 2);
    const qsizetype last = lastRowOfBox(screen, first);
    InputBox box;
    for (qsizetype index = first; index <= last; ++index) {
        const qsizetype from = index == first ? start : 0;
        box.text += screen.rows[index].solid.mid(from) + '\n';
        box.shown += screen.rows[index].text.mid(from) + '\n';
    }
    box.isEmpty = first == last && screen.cursor.x() == start && box.text.trimmed().isEmpty()
                  && screen.rows[first].text[start - 2] == marks.front();
    box.screenRows = screen.rows.size();
    return box;
}

} // namespace sq
