#include "agents/jsonsettings.h"

#include "base/files.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace sq {

Result<QJsonObject> readJsonSettings(const QString &path)
{
    // Each puts a string back as it was.
    static const QRegularExpression comment(R"re((?s)("(?:[^"\\]++|\\.)*+")|//[^\n]*|/\*.*?\*/)re");
    static const QRegularExpression comma(R"re(("(?:[^"\\]++|\\.)*+")|,(?=\s*[\]}]))re");
    QString text = isPresent(path) ? TRY(readText(path)) : QString();
    text = text.replace(comment, "\\1").replace(comma, "\\1").trimmed();
    const QJsonDocument settings = QJsonDocument::fromJson(text.isEmpty() ? "{}" : text.toUtf8());
    if (!settings.isObject())
        return fail(Tr::tr("%1 is not valid JSON.").arg(path));
    return settings.object();
}

} // namespace sq
