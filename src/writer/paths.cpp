#include "writer/paths.h"

#include "document/summary.h"
#include "transcript/lines.h"

#include <QDir>

namespace sq {
namespace {

/// The path is group 1; a line number and a closing backtick belong to the match.
const QRegularExpression &pathPattern()
{
    static const QRegularExpression pattern(
        R"((?<![\w/:.@~-])((?:~|\.{0,2})/?(?:[\w.@-]+/)+[\w.@-]*\w\.[A-Za-z]\w{0,7})"
        R"(|(?<=`)(?:(?:[\w.-]+/){2,}[\w.-]*(?=`)|[\w-][\w.-]*\.(?:[ch](?:pp)?|cc|cs|css|go|html|java|jsx?|json|kt|md|php|py|rb|rs|sh|sql|swift|toml|tsx?|txt|xml|ya?ml)(?=[`:]))))"
        R"((?![\w/])(?::\d+(?:[-:]\d+)?)?`?)",
        QRegularExpression::UseUnicodePropertiesOption);
    return pattern;
}

void dropThoseInProject(QSet<QString> &paths, const QString &directory)
{
    const QStringList tracked = Repository(directory)
                                    .paths({"ls-files", "-z", "-co", "--exclude-standard"})
                                    .value_or(QStringList());
    paths.removeIf([&](const QString &path) {
        return (!directory.isEmpty() && QDir(directory).exists(path))
               || std::ranges::any_of(
                   tracked, [&](const QString &file) { return file.endsWith('/' + path); });
    });
}

void dropThoseInFile(QSet<QString> &paths, const SessionFile &file)
{
    QByteArrayList wanted;
    for (const QString &path : paths)
        wanted << path.toUtf8();
    LineReader lines(file.format->open(file.path), 0, file.size);
    for (std::optional<Line> line = lines.next(); line && !wanted.isEmpty(); line = lines.next()) {
        wanted.removeIf([&](const QByteArray &path) {
            return memmem(line->text.data(), line->text.size(), path.constData(), path.size())
                   && paths.remove(path);
        });
    }
}

/// The part that an absolute form of the path has too.
QString withoutDots(QString path)
{
    static const QRegularExpression start(R"(\A(?:(?:~|\.\.?)/)+)");
    return path.remove(start);
}

} // namespace

void flagUnknownPaths(QList<markdown::Item> &prose, const Facts &facts, const QString &shown)
{
    constexpr qsizetype mostChecked = 200;
    // A terminal's screen breaks lines in the middle of a path.
    static const QRegularExpression lineBreak(R"(\n *)");
    const QString unbroken = QString(shown).remove(lineBreak);
    QSet<QString> unknown;
    for (const markdown::Item &item : prose) {
        for (const QRegularExpressionMatch &match : pathPattern().globalMatch(item.markdown)) {
            if (const QString path = withoutDots(match.captured(1));
                unknown.size() < mostChecked && !unbroken.contains(path))
                unknown << path;
        }
    }
    if (unknown.isEmpty())
        return;
    dropThoseInProject(unknown, facts.directory);
    for (const SessionFile &file : facts.sources)
        dropThoseInFile(unknown, file);

    for (markdown::Item &item : prose) {
        qsizetype added = 0;
        for (const QRegularExpressionMatch &match :
             pathPattern().globalMatch(QString(item.markdown))) {
            if (unknown.contains(withoutDots(match.captured(1)))) {
                item.markdown.insert(match.capturedEnd() + added, unverifiedMark);
                added += unverifiedMark.size();
            }
        }
    }
}

} // namespace sq
