#include "document/summary.h"

#include "base/text.h"
#include "document/frontmatter.h"

#include <QRegularExpression>

#include <numeric>

namespace sq {
namespace {

using Layout = QList<std::pair<Part, QString>>;
using Measure = qsizetype (*)(const QString &);

/// Room for the line that says what was left out.
constexpr qsizetype omissionRoom = 170;

Frontmatter headerOf(const Summary &summary, const QString &sourceQuest, const QDateTime &now)
{
    Frontmatter header{{{"date", now.toLocalTime().date().toString(Qt::ISODate)},
                        {"source_quest", oneLine(sourceQuest)},
                        {"generated-at", now.toUTC().toString(Qt::ISODate)},
                        {"sha", summary.commit},
                        {"branch", oneLine(summary.branch)},
                        {"writer", oneLine(summary.writer)}}};
    header.body = "# " + summary.title + '\n';
    return header;
}

QString omissionLine(int words, int others)
{
    QStringList counts;
    if (words > 0)
        counts << QString("%1 of the user's messages (filler and routine first)").arg(words);
    if (others > 0)
        counts << QString("%1 lesser item%2").arg(others).arg(others == 1 ? "" : "s");
    return counts.isEmpty()
               ? ""
               : "\nLeft out: " + counts.join(" and ") + ". The transcript has them.\n";
}

bool isListItem(const QString &markdown)
{
    static const QRegularExpression mark(R"(\A(?:[-*]|\d+\.) )");
    return mark.match(markdown).hasMatch();
}

/// Lays out the heaviest items that fit in `room`, in their own order.
QString fit(const QList<Item> &items, const Layout &layout, int wordsLeftOut, qsizetype room,
            Measure measure)
{
    const QString nothing = "None recorded.";
    room -= omissionRoom;
    for (const auto &[part, heading] : layout)
        room -= measure(heading) + (heading.startsWith("###") ? measure(nothing) + 4 : 2);

    std::vector<qsizetype> byWeight(items.size());
    std::iota(byWeight.begin(), byWeight.end(), 0);
    std::ranges::stable_sort(byWeight, std::greater(),
                             [&](qsizetype index) { return items[index].weight; });
    std::vector<bool> kept(items.size());
    int othersLeftOut = 0;
    for (const qsizetype index : byWeight) {
        const qsizetype size = measure(items[index].markdown) + 2;
        kept[index] = size <= room;
        if (kept[index])
            room -= size;
        else
            ++(items[index].part == Part::Words ? wordsLeftOut : othersLeftOut);
    }

    QString text;
    for (const auto &[part, heading] : layout) {
        text += heading.isEmpty() ? "" : '\n' + heading + '\n';
        const Item *previous = nullptr;
        for (qsizetype index = 0; index < items.size(); ++index) {
            if (!kept[index] || items[index].part != part)
                continue;
            const bool continuesList =
                previous && isListItem(previous->markdown) && isListItem(items[index].markdown);
            text += (continuesList ? "" : "\n") + items[index].markdown + '\n';
            previous = &items[index];
        }
        if (!previous && heading.startsWith("###"))
            text += '\n'
                    + (std::ranges::count(items, part, &Item::part) > 0 ? QString("Left out.")
                                                                        : nothing)
                    + '\n';
    }
    return text + omissionLine(wordsLeftOut, othersLeftOut);
}

} // namespace

QString headingOf(Part part)
{
    static const QStringList headings{"## Abstract",
                                      "## Initial Goals",
                                      "### In the user's words",
                                      "## Steps Taken",
                                      "### Files touched",
                                      "## Findings & Insights",
                                      "### Decisions",
                                      "## Where things stand right now",
                                      "### Blockers",
                                      "### Next steps",
                                      "### Open threads",
                                      "## Key Context"};
    return headings.value(int(part));
}

QString renderDocument(const Summary &summary, const QString &sourceQuest, const QDateTime &now)
{
    Layout layout;
    for (int part = 0; part <= int(Part::Context); ++part)
        layout.append({Part(part), headingOf(Part(part))});
    const Measure bytes = [](const QString &text) { return text.toUtf8().size(); };
    const QString head = headerOf(summary, sourceQuest, now).toText();
    return head
           + fit(summary.items, layout, summary.wordsLeftOut, documentBytes - bytes(head), bytes);
}

QString renderNote(const Summary &summary, const QString &sourceQuest, const QDateTime &now)
{
    const Layout layout{{Part::Abstract, ""},
                        {Part::Words, "### What the user told me"},
                        {Part::Files, "### Files I touched"},
                        {Part::Decisions, "### Decisions I made"},
                        {Part::Findings, "### What I learned"},
                        {Part::Standing, "### Where I left off"},
                        {Part::Blockers, headingOf(Part::Blockers)},
                        {Part::NextSteps, headingOf(Part::NextSteps)},
                        {Part::Threads, headingOf(Part::Threads)}};
    constexpr qsizetype longestItem = 900;
    QList<Item> items{{Part::Abstract, summary.firstPerson, 100}};
    for (const QString &instruction : summary.carry.instructions)
        items << Item{Part::Words, "- “" + instruction.simplified() + "”",
                      97 - double(items.size()) / 4};
    for (Item item : summary.items) {
        const auto isIn = [&](const QString &instruction) {
            return item.markdown.contains(instruction.simplified());
        };
        // A constraint is often said without any word that marks it as one.
        if (item.part == Part::Words && isListItem(item.markdown)
            && std::ranges::none_of(summary.carry.instructions, isIn))
            items << Item{item.part, item.markdown, item.weight - 8};
        if (item.part <= Part::Steps || item.part == Part::Context)
            continue;
        if (item.part == Part::Standing)
            item = {item.part, elide(item.markdown, longestItem), item.weight - 15};
        items << item;
    }
    const Measure characters = [](const QString &text) { return text.size(); };
    const QString head = headerOf(summary, sourceQuest, now).toText();
    return head + fit(items, layout, 0, noteCharacters - head.size(), characters);
}

} // namespace sq
