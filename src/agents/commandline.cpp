#include "agents/commandline.h"

#include <QDir>
#include <QRegularExpression>

namespace sq {
namespace {

QRegularExpressionMatch placeholderIn(const QString &word)
{
    static const QRegularExpression whole(R"(\A(-[\w-]+=|@)?\{prompt(-file)?\}\z)");
    return whole.match(word);
}

std::unexpected<Error> needsShell(const QString &sign)
{
    return fail(
        Tr::tr(
            "No shell runs the command, so “%1” has no effect in it. Put it in single quotes, or write: sh -c 'your command \"$1\"' sh {prompt}")
            .arg(sign));
}

} // namespace

Result<QStringList> wordsOfCommand(const QString &line)
{
    static const QRegularExpression piece(
        R"re((*UCP)(?s)(?<gap>\s+)|'(?<single>[^']*)'|"(?<double>(?:[^"\\]|\\.)*)"|\\(?<escaped>.)|(?<plain>[^\s'"\\|&;<>$`]+)|.)re");
    static const QRegularExpression expansion(R"((?<!\\)[$`])");
    static const QRegularExpression escape(R"(\\([\\"$`]))");
    QStringList words;
    bool isInWord = false;
    for (const QRegularExpressionMatch &match : piece.globalMatch(line)) {
        if (match.hasCaptured(u"gap")) {
            isInWord = false;
            continue;
        }
        const QString sign = match.captured();
        if (match.lastCapturedIndex() == 0 && QStringView(u"'\"\\").contains(sign))
            return fail(Tr::tr("The command has a %1 that nothing closes.").arg(sign));
        if (match.lastCapturedIndex() == 0)
            return needsShell(sign);
        if (const auto inner = expansion.match(match.captured(u"double")); inner.hasMatch())
            return needsShell(inner.captured());
        QString plain = match.captured(u"plain");
        if (!isInWord && (plain == "~" || plain.startsWith("~/")))
            plain.replace(0, 1, QDir::homePath());
        if (!std::exchange(isInWord, true))
            words << QString();
        words.last() += plain + match.captured(u"single") + match.captured(u"escaped")
                        + match.captured(u"double").replace(escape, "\\1");
    }
    return words;
}

Result<> checkPlaceholders(const QStringList &words)
{
    static const QRegularExpression any(R"((?i)\{prompt(?:[-_]?file)?\})");
    for (const QString &word : words) {
        if (word.contains(any) && !placeholderIn(word).hasMatch())
            return fail(
                Tr::tr(
                    "In “%1”, write {prompt} or {prompt-file} as an argument of its own, or as in --message={prompt}. For a script: sh -c 'your command \"$1\"' sh {prompt}")
                    .arg(word));
    }
    return {};
}

bool takesPrompt(const QStringList &words)
{
    return std::ranges::any_of(words,
                               [](const QString &word) { return placeholderIn(word).hasMatch(); });
}

QStringList withPrompt(QStringList words, const QString &prompt, const QString &file)
{
    for (QString &word : words) {
        if (const QRegularExpressionMatch match = placeholderIn(word); match.hasMatch())
            word = match.captured(1) + (match.hasCaptured(2) ? file : prompt);
    }
    return words;
}

} // namespace sq
