#include "digest/replies.h"

#include "digest/cutting.h"

#include <QRegularExpression>

namespace sq {
namespace {

bool asks(const QString &text)
{
    static const QRegularExpression notProse(R"(`[^`]*`|https?:\S+|"[^"]*"|“[^”]*”)");
    static const QRegularExpression mark(R"(\?(?:[\s*)]|\z)|？)");
    return mark.match(QString(text).remove(notProse)).hasMatch();
}

QStringList labelsIn(const QString &reply)
{
    static const QRegularExpression bare(
        R"(\A(?i:(?:ok|yes|please|do|option|and|go with|let'?s do)\b|[\s,.&+!]|\b[1-9a-h]\b)+\z)");
    static const QRegularExpression label(R"(\b([1-9a-hA-H])\b)");
    static const QRegularExpression named(
        R"((?:\b(?i:option) ([1-9a-hA-H])\b|(?:\A|\b(?i:do|with|pick|try|think|prefer) )([1-9A-D])(?=\z|\.\z|[,!)]| (?i:please|but|then|sounds|seems|for now|and [a-z]{2,}|does seem|is (?:the )?(?:right|best|better|fine|good))\b)))");
    QStringList labels;
    for (const QRegularExpressionMatch &match : bare.match(reply).hasMatch()
                                                    ? label.globalMatch(reply)
                                                    : named.globalMatch(reply.left(80)))
        labels << match.captured(match.lastCapturedIndex());
    return labels;
}

/// What a short option is an answer to, if the line above its list says so.
QString leadInOf(const QList<Block> &message, qsizetype option)
{
    constexpr qsizetype speaksForItself = 70;
    const auto isSibling = [&](const Block &block) {
        return block.type == Block::Type::Item && block.depth >= message[option].depth
               && block.isNumbered() == message[option].isNumbered();
    };
    qsizetype first = option;
    while (first > 0 && isSibling(message[first - 1]))
        --first;
    const QString lead = message.value(first - 1).bare();
    const bool tells =
        lead.size() > 15 && lead.size() < 140 && (lead.endsWith(':') || lead.endsWith('?'));
    if (!tells || !isSibling(message[option]) || message[option].text.size() > speaksForItself)
        return {};
    return lead + (first < option ? " […] " : " ");
}

} // namespace

QString questionIn(const QList<Block> &message)
{
    qsizetype start = message.size() - 1;
    while (start > 0 && (message[start].isListed() || message[start].type == Block::Type::Code))
        --start;
    // A line such as "Let me know." can follow it.
    if (start > 0 && start + 1 == message.size() && !asks(message[start].text)
        && message[start].text.size() < 80 && message[start - 1].type == Block::Type::Paragraph)
        --start;
    QStringList lines;
    for (const Block &block : message.mid(std::max<qsizetype>(start, 0))) {
        if (block.type != Block::Type::Code)
            lines << QString(block.text).remove("**").trimmed();
    }
    if (std::ranges::none_of(lines, asks))
        return {};
    // Of a long paragraph, only what leads up to the question.
    QList<QStringView> sentences = sentencesOf(lines.first());
    while (sentences.size() > 1 && !asks(sentences.first().toString())
           && lines.first().constEnd() - sentences.first().begin() > 240 && asks(lines.first()))
        sentences.removeFirst();
    lines.first() = QStringView(sentences.first().begin(), lines.first().constEnd()).toString();
    const QString asked = lines.join(' ');
    const bool leansOnLast = asked.size() < 50 && start > 0
                             && message[start - 1].type == Block::Type::Paragraph
                             && message[start - 1].text.size() < 300;
    return leansOnLast ? message[start - 1].bare() + ' ' + asked : asked;
}

QString optionPicked(const QString &reply, const QList<Block> &message)
{
    static const QRegularExpression negation(R"(\?|\b(?:not|no|don'?t|except|skip|without)\b)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression severalAnswers(R"(\n\s*\w[.)] )");
    if (negation.match(reply).hasMatch() || severalAnswers.match(reply).hasMatch())
        return {};
    QStringList picked;
    for (const QString &label : labelsIn(reply).mid(0, 3)) {
        const QRegularExpression start(QString(R"(\A[-*| ]*(option )?\(?%1[.):*])").arg(label),
                                       QRegularExpression::CaseInsensitiveOption);
        QList<qsizetype> named;
        QList<qsizetype> numbered;
        for (qsizetype at = 0; at < message.size(); ++at) {
            if (const QRegularExpressionMatch match = start.match(message[at].text);
                match.hasMatch())
                (match.hasCaptured(1) ? named : numbered) << at;
        }
        const QList<qsizetype> &found = named.isEmpty() ? numbered : named;
        if (found.size() != 1)
            return {};
        const Block &option = message[found.first()];
        const Block next =
            option.type == Block::Type::Heading ? message.value(found.first() + 1) : Block();
        picked << cutLine(
            QString((picked.isEmpty() ? leadInOf(message, found.first()) : QString())
                    + (option.text.trimmed().startsWith("- ") ? option.bare() : option.text)
                    + (next.type == Block::Type::Paragraph ? ' ' + next.text : QString()))
                .remove("**")
                .replace(" | ", ": ")
                .remove('|'),
            240);
    }
    return picked.join(" […] ");
}

bool takesYesOrNo(const QString &question)
{
    static const QRegularExpression open(
        R"(\bor\b[^.]*\?|\? +or\b|\b(?:which|what|how|where|why|who)\b[^.]*\?|还是|哪|什么|\?.*\w.*[?)]|\? +(?:-|\d))",
        QRegularExpression::CaseInsensitiveOption);
    return !question.isEmpty() && !open.match(question).hasMatch();
}

} // namespace sq
