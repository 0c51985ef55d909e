#include "document/summary.h"

#include "base/text.h"
#include "document/frontmatter.h"
#include "document/markdown.h"

namespace sq {
namespace {

QString headOf(const Summary &summary, const QDateTime &now)
{
    return Frontmatter{{{"date", now.toLocalTime().date().toString(Qt::ISODate)},
                        {"source_quest", oneLine(summary.sourceQuest)},
                        {"generated-at", now.toUTC().toString(Qt::ISODate)},
                        {"sha", summary.commit},
                        {"branch", oneLine(summary.branch)},
                        {"writer", oneLine(summary.writer)}},
                       "# " + summary.title.text() + '\n'}
        .toText();
}

} // namespace

qsizetype Summary::roomIn(Form form) const
{
    const QString head = headOf(*this, QDateTime::currentDateTimeUtc());
    return form == Form::Document ? documentBytes - head.toUtf8().size()
                                  : noteCharacters - head.size();
}

Redacted renderDocument(const Summary &summary, const QDateTime &now)
{
    return Redactor(summary.redactor).redact(headOf(summary, now) + summary.body);
}

Redacted renderNote(const Summary &summary, const QDateTime &now)
{
    return Redactor(summary.redactor).redact(headOf(summary, now) + summary.noteBody);
}

void revise(Summary &summary, const QString &body)
{
    const markdown::Outline outline = markdown::outlineOf(body);
    const Sections before = markdown::outlineOf(summary.body).sections();
    Sections after = outline.sections();
    const Carry told = outline.toCarry();
    Carry &carry = summary.carry;
    // A list is more exact than its section's text, so it stays if the section does.
    const auto follow = [&](Part part, auto Carry::*list) {
        if (after.value(part) != before.value(part))
            carry.*list = told.*list;
    };
    follow(Part::Abstract, &Carry::abstract);
    follow(Part::Files, &Carry::filesTouched);
    follow(Part::Decisions, &Carry::decisions);
    follow(Part::Blockers, &Carry::blockers);
    follow(Part::NextSteps, &Carry::nextSteps);
    follow(Part::Threads, &Carry::openThreads);
    const QString kept = body.simplified();
    const auto isGone = [&](const QString &words) { return !kept.contains(words.simplified()); };
    carry.instructions.removeIf(isGone);
    const QString was = summary.body.simplified();
    for (const QString &line : carry.goal.split('\n')) {
        if (isGone(line)
            && (was.contains(line.simplified())
                || after.value(Part::Goals) != before.value(Part::Goals)))
            carry.goal.clear();
    }

    if (!outline.title.isEmpty())
        summary.title = summary.redactor.redact(outline.title).line(120);
    QStringList words;
    for (const QString &instruction : std::as_const(carry.instructions))
        words << "- “" + instruction.simplified() + "”";
    after[Part::Words] = (words << after.value(Part::Words)).join('\n');
    summary.noteBody = fitted(Form::Note, summary.roomIn(Form::Note), [&](int) { return after; });
}

} // namespace sq
