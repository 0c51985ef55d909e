#include "document/highlight.h"

#include "base/files.h"
#include "base/process.h"

#include <QRegularExpression>
#include <QTemporaryDir>

#ifdef SIDEQUEST_KF6
#include <KSyntaxHighlighting/AbstractHighlighter>
#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Format>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/State>
#include <KSyntaxHighlighting/Theme>
#endif

namespace sq {
namespace {

constexpr qsizetype longest = 300'000;

/// One of the two is given.
struct Syntax
{
    QString name;
    QString file;
};

QString themeName(bool dark)
{
    return dark ? "Breeze Dark" : "Breeze Light";
}

/// Breeze's darkest colours are too dim on a tinted line.
QList<Highlight> legible(QList<Highlight> spans, bool dark)
{
    constexpr float dimmest = 0.68F;
    for (Highlight &span : spans) {
        if (QColor &ink = span.colour; dark && ink.isValid() && ink.lightnessF() < dimmest)
            ink.setHslF(ink.hslHueF(), ink.hslSaturationF(), dimmest);
    }
    return spans;
}

QString syntaxName(const QString &language)
{
    static const QHash<QString, QString> names{{"sh", "Bash"},       {"shell", "Bash"},
                                               {"console", "Bash"},  {"cpp", "C++"},
                                               {"js", "JavaScript"}, {"javascript", "JavaScript"},
                                               {"ts", "TypeScript"}, {"typescript", "TypeScript"},
                                               {"py", "Python"},     {"json", "JSON"},
                                               {"yaml", "YAML"},     {"yml", "YAML"},
                                               {"toml", "TOML"},     {"sql", "SQL"},
                                               {"html", "HTML"},     {"css", "CSS"},
                                               {"xml", "XML"},       {"cmake", "CMake"}};
    return names.value(language.toLower(), language.left(1).toUpper() + language.mid(1).toLower());
}

#ifdef SIDEQUEST_KF6

class Collector : public KSyntaxHighlighting::AbstractHighlighter
{
public:
    QList<Highlight> collect(const QString &text)
    {
        KSyntaxHighlighting::State state;
        for (const QString &line : text.split('\n')) {
            state = highlightLine(line, state);
            ++m_line;
        }
        return m_found;
    }

protected:
    void applyFormat(int offset, int length, const KSyntaxHighlighting::Format &format) override
    {
        if (!format.isDefaultTextStyle(theme()))
            m_found << Highlight{m_line, offset, length, format.textColor(theme()),
                                 format.isBold(theme())};
    }

private:
    QList<Highlight> m_found;
    int m_line = 0;
};

QList<Highlight> highlightAs(const QString &text, const Syntax &syntax, const QString &theme)
{
    const KSyntaxHighlighting::Repository repository;
    Collector collector;
    collector.setDefinition(syntax.file.isEmpty() ? repository.definitionForName(syntax.name)
                                                  : repository.definitionForFileName(syntax.file));
    collector.setTheme(repository.theme(theme));
    return collector.collect(text);
}

#else

/// Where the library is not built for Qt 6, its own program does the work.
QList<Highlight> highlightAs(const QString &text, const Syntax &syntax, const QString &theme)
{
    static const QRegularExpression piece(R"re(<span style="([^"]*)">([^<]*)</span>|([^<]+))re");
    static const QRegularExpression entity("&\\w+;");
    static const QRegularExpression textColour("(?:^|;)color:(#\\w{6})");
    QStringList arguments{"-f", "html", "-t", theme};
    std::optional<QTemporaryDir> folder;
    if (syntax.file.isEmpty()) {
        arguments << "--stdin" << "-s" << syntax.name;
    } else {
        arguments << folder.emplace().filePath(syntax.file);
        if (!folder->isValid() || !writeFile(arguments.last(), text.toUtf8()))
            return {};
    }
    const Result<Finished> program = run({.program = "kate-syntax-highlighter",
                                          .arguments = arguments,
                                          .input = folder ? QByteArray() : text.toUtf8()});
    const QString html = QString::fromUtf8(program.value_or(Finished()).output)
                             .section("<pre>\n", 1)
                             .section("</pre>", 0, 0);
    QList<Highlight> found;
    int line = 0;
    for (const QString &markup : html.split('\n')) {
        int column = 0;
        for (const QRegularExpressionMatch &match : piece.globalMatch(markup)) {
            const int length =
                int(QString(match.captured(2) + match.captured(3)).replace(entity, "&").size());
            if (const QString style = match.captured(1); !style.isEmpty())
                found << Highlight{line, column, length,
                                   QColor(textColour.match(style).captured(1)),
                                   style.contains("bold")};
            column += length;
        }
        ++line;
    }
    return found;
}

#endif

} // namespace

QList<Highlight> highlight(const QString &text, const QString &language, bool dark)
{
    if (text.size() > longest || language.isEmpty() || !language.front().isLetter())
        return {};
    return legible(highlightAs(text, {.name = syntaxName(language)}, themeName(dark)), dark);
}

QList<Highlight> highlightFile(const QString &text, const QString &name, bool dark)
{
    if (text.size() > longest || text.isEmpty())
        return {};
    return legible(highlightAs(text, {.file = name.section('/', -1)}, themeName(dark)), dark);
}

} // namespace sq
