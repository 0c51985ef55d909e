#include "document/highlight.h"

#include "base/process.h"

#include <QRegularExpression>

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

QList<Highlight> highlightAs(const QString &text, const QString &syntax, const QString &theme)
{
    const KSyntaxHighlighting::Repository repository;
    Collector collector;
    collector.setDefinition(repository.definitionForName(syntax));
    collector.setTheme(repository.theme(theme));
    return collector.collect(text);
}

#else

/// Where the library is not built for Qt 6, its own program does the work.
QList<Highlight> highlightAs(const QString &text, const QString &syntax, const QString &theme)
{
    static const QRegularExpression piece(R"re(<span style="([^"]*)">([^<]*)</span>|([^<]+))re");
    static const QRegularExpression entity("&\\w+;");
    static const QRegularExpression textColour("(?:^|;)color:(#\\w{6})");
    const Result<Finished> program =
        run({.program = "kate-syntax-highlighter",
             .arguments = {"--stdin", "-s", syntax, "-f", "html", "-t", theme},
             .input = text.toUtf8()});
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
    constexpr qsizetype longest = 300'000;
    if (text.size() > longest || language.isEmpty() || !language.front().isLetter())
        return {};
    return highlightAs(text, syntaxName(language), dark ? "Breeze Dark" : "Breeze Light");
}

} // namespace sq
