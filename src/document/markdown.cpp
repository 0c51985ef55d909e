#include "document/markdown.h"

#include <QRegularExpression>

namespace sq::markdown {
namespace {

QString longerRunOfBackticks(const QString &text, qsizetype shortest)
{
    QString run(shortest, '`');
    while (text.contains(run))
        run += '`';
    return run;
}

std::optional<Part> partNamed(const QString &heading)
{
    const auto letters = [](const QString &text) {
        static const QRegularExpression other("[^a-z]");
        return text.toLower().replace(" and ", "").remove(other);
    };
    for (int part = 0; part <= int(Part::Edits); ++part) {
        if (letters(headingOf(Part(part))) == letters(heading))
            return Part(part);
    }
    return std::nullopt;
}

const QRegularExpression &listMark()
{
    static const QRegularExpression mark(R"(\A(?:[-*]|\d+\.) +)");
    return mark;
}

} // namespace

QString quote(const QString &text, const QString &indent)
{
    QStringList lines;
    for (const QString &line : text.trimmed().split('\n')) {
        if (!line.trimmed().isEmpty())
            lines << "> " + line;
        else if (!lines.endsWith(">"))
            lines << ">";
    }
    return indent + lines.join('\n' + indent);
}

QString code(const QString &text)
{
    const QString ticks = longerRunOfBackticks(text, 1);
    const QString padding = text.contains('`') ? " " : "";
    return ticks + padding + QString(text).replace('\n', ' ') + padding + ticks;
}

QString codeBlock(const QString &text, const QString &indent, const QString &language)
{
    const QString fence = longerRunOfBackticks(text, 3);
    return indent
           + QString(fence + language + '\n' + text + '\n' + fence).replace('\n', '\n' + indent);
}

bool saysNothing(const QString &text)
{
    static const QRegularExpression nothing(
        R"(\A[\W_]*(?:(?:n/?a|tbd|empty|left out|unknown|unavailable|not (?:available|applicable|provided|specified|known))?[\W_]*\z)"
        R"(|(?:none|nothing)(?:[\W_]*\z|[.;:,(—–*_]| [—–(-]| (?:known|shown|recorded|noted|identified|stated|so far|currently|at present|at the moment|outstanding|open|pending|remain|to report|that |for now|in the )))"
        R"(|(?:there (?:is|are|were) )?no (?:(?:known|current|open|active|further|relevant|remaining) )*(?:information|data|content|details|blockers?|threads?|next steps?|questions?|decisions?)(?: (?:is|are|was|were))?(?: (?:available|provided|found|recorded|known|remain|shown|identified|made|given))?(?:[\W_]*\z|[.;]))"
        R"(|(?:i['’]m sorry|sorry, |i apologi[sz]e|i (?:cannot|can['’]t|am unable to) (?:help|assist|provide|summari|produce|write))|无[。\s]*\z|暂无))",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    return nothing.match(text).hasMatch();
}

Outline outlineOf(const QString &body)
{
    static const QRegularExpression heading(R"(\A(#{1,6}) +(.*))");
    static const QRegularExpression fenceMark(R"(\A\s*(`{3,}(?=[^`]*\z)|~{3,}))");
    Outline outline;
    Part part = Part::Abstract;
    QString fence;
    bool isOpen = false;
    for (const QString &line : body.split('\n')) {
        const QString mark = fenceMark.match(line).captured(1);
        const QRegularExpressionMatch title = heading.match(line);
        QString text = line;
        if (!fence.isEmpty()) {
            fence = mark.startsWith(fence) ? QString() : fence;
        } else if (!mark.isEmpty()) {
            fence = mark;
        } else if (title.hasMatch()) {
            isOpen = false;
            if (const std::optional<Part> named = partNamed(title.captured(2))) {
                part = *named;
                continue;
            }
            if (title.capturedLength(1) == 1 && outline.title.isEmpty()) {
                outline.title = title.captured(2).trimmed();
                continue;
            }
            text = "**" + title.captured(2).trimmed() + "**";
        } else if (line.trimmed().isEmpty()) {
            isOpen = false;
            continue;
        } else if (listMark().match(line).hasMatch()) {
            isOpen = false;
        }
        if (std::exchange(isOpen, true))
            outline.items.last().markdown += '\n' + text;
        else
            outline.items << Item{part, text};
    }
    if (!fence.isEmpty())
        outline.items.last().markdown += '\n' + fence;
    return outline;
}

bool Outline::isEmpty() const
{
    return std::ranges::all_of(items, saysNothing, &Item::markdown);
}

Sections Outline::sections() const
{
    Sections sections;
    bool wasListed = false;
    for (const Item &item : items) {
        QString &body = sections[item.part];
        const bool isListed = listMark().match(item.markdown).hasMatch();
        body += (body.isEmpty() ? "" : isListed && wasListed ? "\n" : "\n\n") + item.markdown;
        wasListed = isListed;
    }
    return sections;
}

QStringList Outline::list(Part part) const
{
    QStringList lines;
    for (const Item &item : items) {
        if (item.part == part && !saysNothing(item.markdown))
            lines << QString(item.markdown).remove(listMark()).remove("```").simplified();
    }
    return lines;
}

Carry Outline::toCarry() const
{
    static const QRegularExpression quotedRequest(R"(\AFirst request \(.*?\): > “?(.*?)”?\z)");
    QStringList abstract = list(Part::Abstract);
    abstract.removeAll(recordLegend);
    Carry carry{.goal = list(Part::Goals).value(0).replace(quotedRequest, "\\1"),
                .abstract = abstract.join(' ').remove("**"),
                .decisions = list(Part::Decisions),
                .nextSteps = list(Part::NextSteps),
                .openThreads = list(Part::Threads)};
    QString folder;
    for (const QString &line : sections().value(Part::Files).split('\n')) {
        const QString name = line.section('`', 1, 1);
        if (line.startsWith("- In `"))
            folder = name;
        else if (line.trimmed().startsWith("- `"))
            carry.filesTouched << (line.startsWith(' ') ? folder + name : name);
    }
    for (const QString &line : list(Part::Blockers))
        carry.blockers << Blocker{line};
    return carry;
}

} // namespace sq::markdown
