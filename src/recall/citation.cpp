#include "recall/citation.h"

#include "base/text.h"
#include "digest/baresecrets.h"
#include "digest/window.h"

#include <QRegularExpression>

namespace sq {
namespace {

constexpr qsizetype leastForEach = 2000;

struct Citable
{
    qint64 line = 0;
    /// Gives its speaker and its text, cut to about so many bytes.
    std::function<QString(size_t)> render;
};

/// `steps` are all those of the range's part.
Result<QString> cite(QList<Citable> steps, const LineRange &range, qsizetype room)
{
    const auto nameOf = [&](qint64 line) { return FileLine{range.first.source, line}.text(); };
    if (steps.isEmpty())
        return fail(Tr::tr("The conversation has no part %1.").arg(range.first.source + 1),
                    Error::Kind::NotFound);
    std::ranges::stable_sort(steps, {}, &Citable::line);
    const auto from = std::ranges::lower_bound(steps, range.first.line, {}, &Citable::line);
    const auto to = std::ranges::upper_bound(steps, range.last, {}, &Citable::line);
    if (from == steps.end())
        return fail(Tr::tr("There is nothing at %1: the conversation ends with %2.")
                        .arg(range.first.text(), nameOf(steps.last().line)),
                    Error::Kind::NotFound);
    if (from == to)
        return QString("[These lines hold no message, call or output. The next is at %1.]")
            .arg(nameOf(from->line));

    const auto bytes = size_t(std::max(room / (to - from), leastForEach));
    QStringList shown;
    for (auto step = from; step != to; ++step) {
        if (room <= 0 && step->line != std::prev(step)->line) {
            shown
                << QString("[Cut here for length. The rest begins at %1.]").arg(nameOf(step->line));
            break;
        }
        shown << '[' + nameOf(step->line) + "] " + step->render(bytes);
        room -= shown.last().size();
    }
    return shown.join("\n\n");
}

/// What the user took back must not pass for an instruction. An edit may still be on disk.
QString renderCited(const Conversation &conversation, const Entry &entry, Redactor &redactor,
                    size_t bytes)
{
    if (entry.has(Rewound) && entry.tool != Tool::Edit)
        return "(The user rewound this, so it is not shown.)";
    const QString remark = entry.has(Rewound)    ? " (rewound)"
                           : entry.has(SubAgent) ? " (in a sub-agent)"
                                                 : "";
    const size_t toolBytes = entry.has(Failed) ? bytes / 2 : bytes;
    return speakerOf(entry) + remark + ": "
           + renderEntry(conversation, entry, redactor, toolBytes, bytes);
}

} // namespace

Result<LineRange> LineRange::parse(const QString &text)
{
    static const QRegularExpression form(
        R"(\A\[?L?(\d{1,18})(?: ?(?:-|–|\.\.|:) ?L?(\d{1,18}))?( of part \d+)?\]?\z)",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = form.match(text.simplified());
    const Result<FileLine> first =
        FileLine::parse('L' + match.captured(1) + match.captured(3).toLower());
    const qint64 last = match.captured(match.hasCaptured(2) ? 2 : 1).toLongLong();
    if (!first || last < first->line)
        return fail(
            Tr::tr(
                "“%1” is not a range of lines. Give one such as 12, 12-40 or “12 of part 2”; lines count from 1.")
                .arg(text),
            Error::Kind::Usage);
    return LineRange{*first, last};
}

Result<QString> citedLines(const Conversation &conversation, const LineRange &range,
                           Redactor redactor, qsizetype room)
{
    QList<Citable> steps;
    const auto render = [&](const Entry &entry, size_t bytes) {
        return renderCited(conversation, entry, redactor, bytes);
    };
    for (const Entry &entry : conversation.entries()) {
        if (entry.source == range.first.source && !entry.has(Dropped))
            steps << Citable{entry.line, [&](size_t bytes) { return render(entry, bytes); }};
    }
    const QString text = TRY(cite(std::move(steps), range, room));
    learnBareSecrets(text, conversation.file(), redactor);
    return redactor.withoutKnown(text);
}

Result<QString> citedLines(const KeptConversation &conversation, const LineRange &range,
                           qsizetype room)
{
    static const QStringList speakers{"User", "Agent", "Tool call"};
    QList<Citable> steps;
    for (const IndexedText &text : conversation.texts) {
        const auto render = [&](size_t bytes) {
            return speakers[int(text.speaker)] + ": " + elide(text.text, qsizetype(bytes));
        };
        if (text.part == range.first.source)
            steps << Citable{text.line, render};
    }
    return "[The transcript has been deleted. This is what the index kept, which has no outputs.]\n\n"
           + TRY(cite(std::move(steps), range, room));
}

} // namespace sq
