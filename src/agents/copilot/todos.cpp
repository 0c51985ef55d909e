#include "agents/copilot/copilot.h"
#include "base/text.h"

#include <QRegularExpression>

/// Copilot's model keeps its to-dos by writing SQL. This reads the plain forms of that.
namespace sq::copilot {
namespace {

/// A string starts with its quote and has no closing one. Any other token is in lower case.
using Tokens = QStringList;
using Row = QHash<QString, QString>;

QList<Tokens> statementsOf(const QString &sql)
{
    static const QRegularExpression token(
        R"re((?s)--[^\n]*|/\*.*?\*/|'((?:[^']++|'')*+)'|"((?:[^"]++|"")*+)"|`?(\w+)`?|(!=|<>|==|\S))re");
    QList<Tokens> statements(1);
    for (const QRegularExpressionMatch &match : token.globalMatch(sql)) {
        const int group = match.lastCapturedIndex();
        QString text = match.captured(group);
        if (group == 4 && text == ";")
            statements.emplaceBack();
        else if (group > 2 || (group == 2 && text == "todos"))
            statements.last() << text.toLower();
        else if (group > 0)
            statements.last() << '\'' + text.replace("''", "'").simplified();
    }
    return statements;
}

/// Splits at a token that stands outside brackets.
QList<Tokens> split(const Tokens &tokens, const QString &at)
{
    QList<Tokens> parts(1);
    int depth = 0;
    for (const QString &token : tokens) {
        depth += token == "(" ? 1 : token == ")" ? -1 : 0;
        if (depth == 0 && token == at)
            parts.emplaceBack();
        else
            parts.last() << token;
    }
    return parts;
}

/// Of "(a, b)". Nothing for anything else.
QList<Tokens> listIn(const Tokens &tokens)
{
    return tokens.size() > 2 && tokens.first() == "(" && tokens.last() == ")"
               ? split(tokens.mid(1, tokens.size() - 2), ",")
               : QList<Tokens>();
}

/// Null unless it is a string or a number.
QString literalOf(const Tokens &tokens)
{
    if (tokens.size() != 1)
        return {};
    const QString &token = tokens.first();
    return token.startsWith('\'') ? token.mid(1) : token.front().isDigit() ? token : QString();
}

QString statusOf(const QString &own)
{
    return own == "done" ? "completed" : own;
}

/// A pattern for the values that "= x", "in (x, y)" or "like x" lets through.
std::optional<QString> valuesOf(const Tokens &test, bool isStatus)
{
    const QString verb = test.value(0);
    if (!QStringList{"=", "==", "!=", "<>", "is", "in", "like"}.contains(verb))
        return std::nullopt;
    QStringList values;
    for (const Tokens &item : verb == "in" ? listIn(test.mid(1)) : QList<Tokens>{test.mid(1)}) {
        const QString value = literalOf(item);
        if (value.isEmpty())
            return std::nullopt;
        values << QRegularExpression::escape(isStatus ? statusOf(value) : value);
    }
    QString pattern = values.join('|');
    if (verb == "like")
        pattern = "(?i)" + pattern.replace('_', R"([^\t])").replace("\\%", R"([^\t]*)");
    return values.isEmpty() ? std::nullopt : std::optional(pattern);
}

std::optional<QString> comparisonOf(const Tokens &tokens)
{
    const qsizetype column = QStringList{"id", "status", "title"}.indexOf(tokens.value(0));
    const bool hasNot = tokens.value(1) == "not";
    const Tokens test = tokens.mid(hasNot ? 2 : 1);
    const std::optional<QString> values = valuesOf(test, column == 1);
    if (column < 0 || !values)
        return std::nullopt;
    const bool isNegated = hasNot || test.first() == "!=" || test.first() == "<>";
    return QString(R"((?%1(?:[^\t]*\t){%2}(?:%3)(?:\t|$)))")
        .arg(isNegated ? "!" : "=", QString::number(column), *values);
}

/// The condition as a pattern that matches at the start of "id<tab>status<tab>title".
std::optional<QString> patternOf(const Tokens &condition, int depth = 0)
{
    constexpr int deepest = 8;
    QStringList choices;
    for (const Tokens &choice : split(condition, "or")) {
        choices.emplaceBack();
        for (const Tokens &part : split(choice, "and")) {
            const QList<Tokens> inner = listIn(part);
            const std::optional<QString> test = inner.size() == 1 && depth < deepest
                                                    ? patternOf(inner.first(), depth + 1)
                                                    : comparisonOf(part);
            if (!test)
                return std::nullopt;
            choices.last() += *test;
        }
    }
    return "(?:" + choices.join('|') + ')';
}

QString lineOf(const QString &which, const Row &row)
{
    return QStringList{which, statusOf(row["status"]), row["title"], row["description"]}.join('\t')
           + '\n';
}

QString withId(const QString &id)
{
    return '^' + QRegularExpression::escape(id) + R"(\t)";
}

/// Of what follows the table's name. `verb` is what comes before that.
QString insertion(const Tokens &verb, const Tokens &rest)
{
    const QList<Tokens> halves = split(rest, "values");
    const QList<Tokens> clauses = split(split(halves.value(1), "returning").first(), "on");
    QList<Tokens> columns = listIn(halves.first());
    if (columns.isEmpty())
        columns = {{"id"}, {"title"}, {"description"}, {"status"}};
    const bool replaces = verb.contains("replace") || clauses.value(1).contains("update");
    QString lines;
    for (const Tokens &tuple : split(clauses.first(), ",")) {
        const QList<Tokens> values = listIn(tuple);
        Row row{{"status", "pending"}};
        for (qsizetype index = 0; index < columns.size(); ++index) {
            if (const QString value = literalOf(values.value(index)); !value.isEmpty())
                row[columns[index].value(0).remove('\'')] = value;
        }
        if (!row.contains("title"))
            continue;
        if (replaces)
            lines += lineOf(withId(row["id"]), {{"status", "deleted"}});
        lines += lineOf('+' + row.value("id", row.value("title")), row);
    }
    return lines;
}

/// Where it cannot be told which rows changed or how, those that may have are forgotten, so that
/// none is shown as open that is not.
QString change(const Tokens &rest, bool deletes)
{
    const QList<Tokens> clauses = split(split(rest, "returning").first(), "where");
    const std::optional<QString> rows = clauses.size() > 1 ? patternOf(clauses[1]) : QString();
    Row row;
    for (const Tokens &assignment : split(clauses.first().mid(1), ","))
        row[assignment.value(0).remove('\'')] = literalOf(assignment.mid(2));
    const bool setsStatus = row.contains("status");
    if (deletes || (setsStatus && (!rows || row.value("status").isEmpty())))
        return lineOf('^' + rows.value_or(QString()), {{"status", "deleted"}});
    return rows ? lineOf('^' + *rows, row) : QString();
}

} // namespace

std::string todoChanges(std::string_view statements)
{
    QString lines;
    for (const Tokens &statement : statementsOf(fromUtf8(statements))) {
        const qsizetype table = statement.indexOf("todos");
        constexpr qsizetype longestVerb = 4;
        if (table < 1 || table > longestVerb || statement.first(table).contains("("))
            continue;
        const QString &verb = statement.first();
        const Tokens rest = statement.mid(table + 1);
        if (verb == "insert" || verb == "replace")
            lines += insertion(statement.first(table), rest);
        else if (verb == "update" || verb == "delete" || verb == "drop")
            lines += change(rest, verb != "update");
    }
    return lines.toStdString();
}

} // namespace sq::copilot
