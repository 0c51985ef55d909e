#include "document/layout.h"

#include "digest/cutting.h"

namespace sq {
namespace {

QString headingIn(Form form, Part part)
{
    static const QMap<Part, QString> ofNote{{Part::Words, "### What the user told me"},
                                            {Part::Files, "### Files I touched"},
                                            {Part::Findings, "### What I learned"},
                                            {Part::Decisions, "### Decisions I made"},
                                            {Part::Standing, "### Where I left off"}};
    return form == Form::Note && part == Part::Abstract ? QString()
           : form == Form::Note                         ? ofNote.value(part, headingOf(part))
                                                        : headingOf(part);
}

bool has(Form form, Part part)
{
    return form == Form::Document
           || (part != Part::Goals && part != Part::Steps && part != Part::Context
               && part != Part::Edits);
}

QString layOut(Form form, const Sections &sections)
{
    QString text;
    for (int number = 0; number <= int(Part::Edits); ++number) {
        const auto part = Part(number);
        const QString body = sections.value(part);
        const bool isOptional = part == Part::Checks || part == Part::Edits
                                || (form == Form::Note && part == Part::Findings);
        if (!has(form, part) || (body.isEmpty() && isOptional))
            continue;
        if (const QString heading = headingIn(form, part); !heading.isEmpty())
            text += '\n' + heading + '\n';
        text += '\n' + (body.isEmpty() ? "None shown." : body) + '\n';
    }
    if (form == Form::Document)
        text +=
            "\nThe MCP tool `read_transcript` shows a cited line; `recall` searches past conversations.\n";
    return text;
}

bool fits(Form form, const Sections &sections, qsizetype room)
{
    const QString text = layOut(form, sections);
    return (form == Form::Document ? text.toUtf8().size() : text.size()) <= room;
}

/// The largest number in [low, high], to within a few percent, for which `holds`; or else `low`.
int largest(int low, int high, const std::function<bool(int)> &holds)
{
    if (holds(high))
        return high;
    while (high - low > std::max(1, low / 50)) {
        const int middle = std::clamp(int(std::sqrt(double(low) * high)), low + 1, high - 1);
        (holds(middle) ? low : high) = middle;
    }
    return low;
}

QString firstLines(const QString &body, qsizetype room)
{
    if (body.size() <= room)
        return body;
    const QStringList lines = body.split('\n');
    QStringList kept;
    qsizetype outsideFence = 0;
    bool isFenced = false;
    for (const QString &line : lines) {
        if ((room -= line.size() + 1) < 0) {
            if (!isFenced && room + line.size() > 80)
                kept << cutLine(line, room + line.size());
            outsideFence = isFenced ? outsideFence : kept.size();
            break;
        }
        kept << line;
        isFenced =
            isFenced != (line.trimmed().startsWith("```") || line.trimmed().startsWith("~~~"));
        outsideFence = isFenced ? outsideFence : kept.size();
    }
    return (kept.first(outsideFence).join('\n')
            + QString("\n\n[… %1 more lines left out]")
                  .arg(std::max<qsizetype>(lines.size() - outsideFence, 1)))
        .trimmed();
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
                                      "### Latest checks",
                                      "### Blockers",
                                      "### Next steps",
                                      "### Open threads",
                                      "## Key Context",
                                      "### Latest edits"};
    return headings.value(int(part));
}

Sections shrunk(Form form, const Sections &sections, qsizetype room)
{
    if (fits(form, sections, room))
        return sections;
    const auto within = [&](int each) {
        Sections cut = sections;
        for (QString &body : cut)
            body = firstLines(body, each);
        return cut;
    };
    return within(largest(1, int(std::max<qsizetype>(room, 2)),
                          [&](int each) { return fits(form, within(each), room); }));
}

QString fitted(Form form, qsizetype room, const std::function<Sections(int)> &draft)
{
    constexpr int mostGenerous = 6000;
    const int generosity =
        largest(1, mostGenerous, [&](int tried) { return fits(form, draft(tried), room); });
    return layOut(form, shrunk(form, draft(generosity), room));
}

} // namespace sq
