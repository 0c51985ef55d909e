#include "document/frontmatter.h"

#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

namespace sq {
namespace {

/// Quoted unless every YAML reader takes it for the same string, or it is a date.
QString scalar(const QString &value, bool isTime)
{
    static const QRegularExpression plain(
        R"(\A(?:\p{L}|\d(?=[0-9a-f]*[acdf]))(?:[\p{L}\p{N} _./()+-]*[\p{L}\p{N})])?\z)");
    static const QRegularExpression reserved(R"(\A(?:y|n|yes|no|on|off|true|false|null)\z)",
                                             QRegularExpression::CaseInsensitiveOption);
    if (isTime || (plain.match(value).hasMatch() && !reserved.match(value).hasMatch()))
        return value;
    QString quoted = "\"";
    for (const QChar c : value) {
        if (c == '"' || c == '\\')
            quoted += QString('\\') + c;
        else if (c.isSurrogate()
                 || (c.isPrint() && c.category() != QChar::Separator_Line
                     && c.category() != QChar::Separator_Paragraph))
            quoted += c;
        else
            quoted += QString("\\u%1").arg(uint(c.unicode()), 4, 16, QChar('0'));
    }
    return quoted + '"';
}

/// People write “title: Fix for bug #42: again”, of which YAML would make a comment or an error.
QString withProseQuoted(QString header)
{
    static const QRegularExpression prose(
        R"((?im)^(?:title|summary):[ \t]+((?![\s"'|>\[{])(?=#|.*(?: #|: )).*?)[ \t]*$(?!\n[ \t]+\S))");
    for (QRegularExpressionMatch match; (match = prose.match(header)).hasMatch();)
        header.replace(match.capturedStart(1), match.capturedLength(1),
                       scalar(match.captured(1), false));
    return header;
}

QString textOf(const YAML::Node &node)
{
    return QString::fromStdString(node.Scalar());
}

} // namespace

QString Frontmatter::value(const QString &name) const
{
    for (const auto &[key, text] : fields) {
        if (key.compare(name, Qt::CaseInsensitive) == 0)
            return text;
    }
    return {};
}

QString Frontmatter::toText() const
{
    QString text = "---\n";
    for (const auto &[key, value] : fields)
        text += key + ": " + scalar(value, key == "date" || key == "generated-at") + '\n';
    for (const auto &[key, items] : lists.asKeyValueRange()) {
        text += items.isEmpty() ? "" : key + ":\n";
        for (const QString &item : items)
            text += "  - " + scalar(item, false) + '\n';
    }
    return text + "---\n\n" + body;
}

Result<Frontmatter> Frontmatter::parse(const QString &text)
{
    static const QRegularExpression opening(R"(\A\s*---[ \t]*\n)");
    static const QRegularExpression closing(R"(^---.*\n*)", QRegularExpression::MultilineOption);
    const QRegularExpressionMatch start = opening.match(text);
    if (!start.hasMatch())
        return Frontmatter{.body = text};
    const QRegularExpressionMatch end = closing.match(text, start.capturedEnd());
    if (!end.hasMatch())
        return fail(Tr::tr("line 1: the header that starts here is never closed by “---”."));

    Frontmatter parsed{.body = text.mid(end.capturedEnd())};
    try {
        const YAML::Node header =
            YAML::Load(withProseQuoted(
                           text.mid(start.capturedEnd(), end.capturedStart() - start.capturedEnd()))
                           .toStdString());
        if (!header.IsMap() && !header.IsNull())
            return fail(Tr::tr("line 2: the header must consist of “name: value” lines."));
        for (const auto &field : header) {
            if (!field.second.IsSequence()) {
                parsed.fields.append({textOf(field.first), textOf(field.second)});
                continue;
            }
            for (const YAML::Node &item : field.second)
                parsed.lists[textOf(field.first).toLower()] << textOf(item);
        }
    } catch (const YAML::Exception &error) {
        return fail(Tr::tr("line %1: %2.")
                        .arg(error.mark.line + 1 + start.captured().count('\n'))
                        .arg(error.msg.c_str()));
    }
    return parsed;
}

QString Frontmatter::bodyOf(const QString &text)
{
    return parse(text).value_or(Frontmatter{.body = text}).body;
}

} // namespace sq
