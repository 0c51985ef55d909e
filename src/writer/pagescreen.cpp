#include "document/markdown.h"
#include "writer/page.h"

namespace sq {
namespace {

/// Whole lines from the end, fenced so that nothing in them is Markdown.
QString endOf(const QString &screen, qsizetype room)
{
    QString text = screen.trimmed();
    if (text.size() > room) {
        const qsizetype start = text.indexOf('\n', text.size() - room);
        text = "[…]\n" + (start < 0 ? text.right(room) : text.mid(start + 1));
    }
    return markdown::quote(markdown::codeBlock(text, {}, {}));
}

} // namespace

QString screenGistOn(const Page &page)
{
    return (page.facts.words.isEmpty() ? QString() : requestsInBrief(page) + ' ')
           + "A custom agent worked on this. It keeps no transcript, so only its terminal's text and git tell what was done.";
}

Sections screenRecordOn(const Page &page, const Remark &screen)
{
    const QString unknown = "Not recorded. The terminal's text may show some.";
    const QString goals = goalsOn(page);
    return {
        {Part::Abstract, screenGistOn(page)},
        {Part::Goals, goals.isEmpty() ? unknown : goals},
        {Part::Words, ((page.facts.words.isEmpty() && page.inherited.goal.isEmpty()
                                && page.inherited.instructions.isEmpty()
                            ? QString()
                            : wordsOn(page, page.form == Form::Note))
                       + "\n\nWhat the user typed in the terminal itself is only in its text.")
                          .trimmed()},
        {Part::Steps, unknown},
        {Part::Files, filesOn(page)},
        {Part::Findings, page.form == Form::Note ? QString() : unknown},
        {Part::Decisions, page.inherited.decisions.isEmpty() || page.form == Form::Note
                              ? unknown
                              : decisionsOn(page)},
        {Part::Standing,
         "The end of the terminal's text (up to " + screen.where
             + "). It mixes what the user typed, the agent said and programs printed, and has not been checked:\n"
             + endOf(screen.text, page.budget.room(static_cast<const Fact &>(screen)))},
        {Part::Blockers, (inheritedBlockersOn(page) + "\n\n" + unknown).trimmed()},
        {Part::NextSteps, unknown},
        {Part::Threads, unknown},
        {Part::Context, contextOn(page)}};
}

} // namespace sq
