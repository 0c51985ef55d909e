#include "digest/title.h"

#include "base/text.h"
#include "digest/baresecrets.h"
#include "digest/cues.h"
#include "digest/prose.h"

#include <QRegularExpression>

namespace sq {
namespace {

constexpr qsizetype longest = 80;
/// A shorter request, such as "/review", is the same in many sessions.
constexpr qsizetype tooShortAlone = 20;
constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;

/// Without the courtesies before the request, and with paths and links cut to their ends.
QString gistOf(QString line)
{
    static const QRegularExpression courtesy(
        R"(\A(?:(?:hi|hey|hello|ok(?:ay)?|so|please|pls|(?:can|could|would) (?:you|we)|i(?:['’]d| would) like (?:you )?to|i (?:want|need) (?:you )?to|let['’]?s|help me(?: to)?|you are the)[\s,!.:]+)+(?=\S))",
        anyCase);
    static const QRegularExpression closing(R"(,?(?: please)? *\?\z)");
    static const QRegularExpression link(R"(https?://\S+/([^/\s]+/[^/\s?#]+)/?(?:[?#]\S*)?)");
    static const QRegularExpression path(
        R"((?<!\S)(?:@[\w./-]*|['"]?[\w.~-]*(?:/[\w.@-]+)+)/([\w@-]+\.[\w.]+))");
    line.remove("`").remove("**").remove("[image]").replace(link, "\\1").replace(path, "\\1");
    line = line.simplified();
    // Without its "can you", a request is no question.
    if (const qsizetype length = courtesy.match(line).capturedLength(); length > 0)
        line.remove(0, length).remove(closing);
    return line;
}

/// With a plain greeting in place of one that calls the agent by its name.
QString withoutAddress(QString text, const QString &agent)
{
    static const QRegularExpression address(
        R"(\A\s*(?:(?:hi|hey|hello|ok(?:ay)?|so)[\s,!.:]+)?(\w+)[\s,!.:]+(?=\S))", anyCase);
    const QRegularExpressionMatch match = address.match(text);
    return match.captured(1).toLower() == agent ? text.replace(0, match.capturedLength(), "Hi ")
                                                : text;
}

QString capitalized(QString text)
{
    static const QRegularExpression plainWord(R"(\A\p{Ll}+[ ,])");
    return plainWord.match(text).hasMatch() ? text.replace(0, 1, text[0].toUpper()) : text;
}

QString endingWell(QString text)
{
    static const QRegularExpression clause(
        R"([,;:，；：](?= |\p{Han})| [—–-] | \(| (?:and|but|so|because|since|which|while|if|before|after|instead|without|using)\b)",
        anyCase);
    static const QRegularExpression dangling(
        R"((?: (?:the|a|an|to|of|in|on|for|with|that|and|or|is|are|we|i|it|at|by|from|as))*[\s,;:]*…\z)",
        anyCase);
    static const QRegularExpression pointsAhead(R"(\b(?:this|these|following)\b[\w ]{0,15}:\z)",
                                                anyCase);
    static const QRegularExpression stop(R"([\s.:,;。：]+\z)");
    static const QRegularExpression setting(
        R"(\A(?:while|when|since|now that|before|after|as)\b[^,]{5,100}, (?=.{20})(?!.{0,60}\b(?:it|them)\b))",
        anyCase);
    if (text.size() > longest)
        text = gistOf(text.remove(setting));
    if (text.size() > longest) {
        qsizetype end = 0;
        for (const QRegularExpressionMatch &match : clause.globalMatch(text.left(longest + 10))) {
            const QStringView before = QStringView(text).first(match.capturedStart());
            if (pointsAhead.match(text.left(match.capturedEnd())).hasMatch())
                end = 0;
            else if (before.size() <= longest && before.count('(') == before.count(')')
                     && before.count('"') % 2 == 0)
                end = before.size();
        }
        text = end >= longest / 3
                   ? text.left(end)
                   : QString(text.lastIndexOf(' ', longest - 1) > tooShortAlone
                                 ? text.left(text.lastIndexOf(' ', longest - 1)) + u'…'
                                 : elide(text, longest))
                         .replace(dangling, "…");
    }
    return text.remove(stop);
}

/// Its first sentence, and more while that says too little.
QString openingOf(const QString &text)
{
    static const QRegularExpression generic(R"(\b(?:the following|as follows|below|this)\W*\z)",
                                            anyCase);
    QString opening;
    for (const Block &block : blocksOf(text)) {
        const QString line =
            block.type == Block::Type::Code ? block.text.section('\n', 1, 1) : block.bare();
        for (const QStringView sentence : sentencesOf(line)) {
            // A role that the agent is given is the same in many sessions.
            const bool isRole =
                sentence.startsWith(u"You are a") && sentence.size() + 40 < text.size();
            if (opening.isEmpty() && (isRole || cues::has(Cue::Filler, sentence.toString())))
                continue;
            opening += (opening.isEmpty() ? "" : " ") + gistOf(sentence.toString());
            if (opening.size() >= longest
                || (opening.size() >= tooShortAlone && !opening.endsWith(':')
                    && !generic.match(opening).hasMatch()))
                return endingWell(opening);
        }
    }
    return endingWell(opening);
}

} // namespace

QString uncheckedTitle(const SessionFile &file, Redactor &redactor)
{
    const auto redacted = [&](const QString &text) -> QString {
        const std::string whole = cues::withoutDeliveryNotes(withoutControls(text.toStdString()));
        return redactor.excerpt(whole, std::string_view(whole).substr(0, 1200));
    };
    if (const QString own = oneLine(redacted(file.title), 400); !own.isEmpty())
        return endingWell(own);
    QString title;
    for (const OpeningPrompt &prompt : file.openingPrompts) {
        const QString text = withoutAddress(redacted(prompt.text), file.format->id());
        const QString opening = prompt.isPlan ? planTitle(text.section('\n', 1)) : openingOf(text);
        if (opening.isEmpty())
            continue;
        title = title.isEmpty() ? capitalized(opening) : endingWell(title + ": " + opening);
        if (!title.startsWith('/') || title.size() >= tooShortAlone)
            break;
    }
    const bool namesWork =
        !file.branch.isEmpty() && !QStringList{"main", "master", "HEAD"}.contains(file.branch);
    if (title.isEmpty())
        title = Tr::tr("%1 session").arg(file.format->name());
    static const QRegularExpression pointer(
        R"(\b(?:this|the|our|current|local) (?:branch|pr|build|changes|failing)\b)", anyCase);
    const bool needsBranch =
        title.size() < tooShortAlone
        || (title.size() + file.branch.size() < longest && pointer.match(title).hasMatch());
    return namesWork && needsBranch ? title + " (" + oneLine(redacted(file.branch), 55) + ')'
                                    : title;
}

QString planTitle(const QString &plan)
{
    static const QRegularExpression label(
        R"(\A(?:(?:implementation|fix) )?plan\s*[:：—-]\s*|\s*(?:[:—-] )?\b(?:implementation )?plan\z)",
        anyCase);
    const QList<Block> blocks = blocksOf(plan.left(1200));
    if (blocks.isEmpty())
        return {};
    const QString heading = blocks.first().bare().remove('`').remove(label);
    return blocks.first().type == Block::Type::Heading && heading.size() > 8 ? endingWell(heading)
           : blocks.size() > 1 && blocks.first().type == Block::Type::Heading
               ? planTitle(joined(blocks.sliced(1)))
               : openingOf(joined(blocks));
}

Redacted sessionTitle(const SessionFile &file, Redactor &redactor)
{
    QString title = uncheckedTitle(file, redactor);
    while (learnBareSecrets(title + '\n' + file.branch, file, redactor))
        title = uncheckedTitle(file, redactor);
    return redactor.redact(title);
}

} // namespace sq
