#include "support/rules.h"

#include "support/sandbox.h"

#include <QDirIterator>

namespace sq::test {
namespace {

QString found(const QString &pattern, const QString &text)
{
    return QRegularExpression(pattern).match(text).captured();
}

} // namespace

Source::Source(QString name, const QString &text) : path(std::move(name))
{
    static const QRegularExpression piece(
        R"re((?s)//[^\n]*|/\*.*?\*/|(R"(\w*)\(.*?\)\2"|"(?:[^"\\\n]|\\.)*"|(?<![0-9])'(?:[^'\\\n]|\\.)+'))re");
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : piece.globalMatch(text)) {
        code += text.mid(end, match.capturedStart() - end) + (match.hasCaptured(1) ? "\"\"" : "");
        literals += match.captured(1) + '\n';
        end = match.capturedEnd();
    }
    code += text.mid(end);
}

QList<Source> sourcesIn(const QStringList &folders)
{
    QList<Source> sources;
    for (const QString &folder : folders) {
        for (QDirIterator files(sourcePath(folder), {"*.cpp", "*.h"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            sources << Source(path.mid(sourcePath({}).size()), textOf(path));
        }
    }
    return sources;
}

QStringList sharedTypesIn(const Source &source)
{
    // The formatter starts these, and nothing else like them, at the left edge.
    static const QRegularExpression line(
        R"((?m)^(?:namespace ?([\w:]*) \{$|(\} )$|(?:struct|class) (\w+)(?: final)?(?: :[^;\n]*)?$))");
    QStringList open;
    QStringList types;
    for (const QRegularExpressionMatch &match : line.globalMatch(source.code)) {
        if (match.hasCaptured(1))
            open << match.captured(1);
        else if (match.hasCaptured(2) && !open.isEmpty())
            open.removeLast();
        else if (match.hasCaptured(3) && !open.contains(""))
            types << open.join("::") + "::" + match.captured(3);
    }
    return types;
}

QString sqlIn(const Source &source)
{
    if (source.path.startsWith("src/store/"))
        return {};
    // An agent's own database is read in one file of its folder, and never written.
    if (!found(R"(\Asrc/agents/\w+/database\.(cpp|h)\z)", source.path).isEmpty())
        return found(R"(\b(INSERT|UPDATE|DELETE|CREATE|DROP|PRAGMA)\b|store/\w+\.h)",
                     source.literals);
    return found(
               R"(\b(SELECT|INSERT (OR \w+ )?INTO|UPDATE \w+ SET|DELETE FROM|WHERE|ORDER BY|PRAGMA)\b|store/(database|columns)\.h)",
               source.literals)
           + found(R"(\bQSql\w+)", source.code);
}

QString agentIn(const Source &source)
{
    for (const QString &id : agentIds()) {
        if (source.path.startsWith("src/agents/" + id + '/'))
            continue;
        // The names of Anthropic's models are its API's, and pi_ starts an id of Stripe's.
        const QString text =
            QString(source.code + source.literals)
                .remove(QRegularExpression("\"claude-(sonnet|opus|haiku|fable)-|\\|pi\\|"));
        if (QString name =
                found("(?<![A-Za-z])" + id + "(?![a-z])|(?<![A-Z])" + id.toUpper() + "(?![A-Z])|"
                          + id.front().toUpper() + id.mid(1) + "(?![a-z])",
                      text);
            !name.isEmpty())
            return name;
    }
    return {};
}

QString reachIn(const Source &source)
{
    const QString own = source.path.section('/', 1, 1);
    const bool isFrontEnd = !source.path.startsWith("src/");
    for (const QRegularExpressionMatch &include :
         QRegularExpression(R"re((?m)^"((\w+)/[\w/]+\.h)"$)re").globalMatch(source.literals)) {
        const QString layer = include.captured(2);
        if (!QFile::exists(sourcePath("src/" + include.captured(1))))
            continue;
        if (isFrontEnd ? !forFrontEnds.contains(layer)
                       : layers.indexOf(layer) > layers.indexOf(own))
            return include.captured(1);
    }
    return isFrontEnd ? found(R"(\b(Context|Store)\b|\.settings\b)", source.code) : QString();
}

QString linuxCallIn(const Source &source)
{
    if (source.path == "src/base/platform.cpp")
        return {};
    return found(R"("/(proc|sys)\b)", source.literals)
           + found(
               R"(<(linux/\w+|malloc|pty|utmp|sys/(file|inotify|epoll|eventfd|prctl|signalfd))\.h>)",
               source.code);
}

/// GCC does not destroy the members that were made before an early return from among them.
QString tryInBracesIn(const Source &source)
{
    const QString &code = source.code;
    QList<std::pair<qsizetype, bool>> open; // Where, and whether TRY stands directly in it.
    for (qsizetype at = 0; at < code.size(); ++at) {
        if (code[at] == '{') {
            open.append({at, false});
        } else if (code[at] == '}' && !open.isEmpty()) {
            const auto [start, hasTry] = open.takeLast();
            if (!hasTry)
                continue;
            // A block holds statements, and ends with one.
            const QString inner = code.mid(start + 1, at - start - 1).trimmed();
            if (!inner.contains(';') || !(inner.endsWith(';') || inner.endsWith('}')))
                return inner.simplified();
        } else if (!open.isEmpty() && QStringView(code).sliced(at).startsWith(u"TRY(")) {
            open.last().second = true;
        }
    }
    return {};
}

} // namespace sq::test
