#include "agents/opencode/plugins.h"

#include "agents/bridge.h"
#include "agents/jsonsettings.h"
#include "base/files.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QUrl>

namespace sq::opencode {
namespace {

/// OpenCode fills this in, so the entry is the same for a launch that inherits it from another.
const char *const pluginFolder = "{env:SIDEQUEST_OPENCODE_PLUGINS}";

/// For settings that are copied to another folder.
QJsonValue withAbsolutePaths(const QJsonValue &value, const QDir &folder)
{
    if (value.isArray()) {
        QJsonArray items;
        for (const QJsonValue &item : value.toArray())
            items << withAbsolutePaths(item, folder);
        return items;
    }
    if (value.isObject()) {
        QJsonObject fields = value.toObject();
        for (const QString &key : fields.keys())
            fields[key] = withAbsolutePaths(fields.value(key), folder);
        return fields;
    }
    const QString text = value.toString();
    return text.startsWith("./") || text.startsWith("../") ? QDir::cleanPath(folder.filePath(text))
                                                           : value;
}

/// The interface takes its plugins only from a file, so the user's own file is copied.
Result<QJsonObject> interfaceSettings(const Launch &launch)
{
    const QString own = launch.environment.value("OPENCODE_TUI_CONFIG");
    const QFileInfo file(QDir(launch.directory), own);
    QJsonObject settings;
    if (!own.isEmpty() && file.isFile()) {
        settings = withAbsolutePaths(TRY(readJsonSettings(file.filePath())), file.dir()).toObject();
    }
    QJsonArray plugins = settings["plugin"].toArray();
    if (const QString ours = pluginFolder + QString("/tui.mjs"); !plugins.contains(ours))
        plugins << ours;
    settings["plugin"] = plugins;
    return settings;
}

/// The user's value can hold keys, so the shell adds to it, and it is never written down.
QString serverLines(const Launch &launch)
{
    static const QRegularExpression list(R"("plugin"\s*:\s*\[)");
    const QString own = launch.environment.value("OPENCODE_CONFIG_CONTENT");
    const QString entry = QString("\"%1/server.mjs\"").arg(pluginFolder);
    if (own.contains(entry))
        return {};
    if (own.trimmed().isEmpty())
        return exportLine("OPENCODE_CONFIG_CONTENT", "{\"plugin\":[" + entry + "]}");
    const QString opening = list.match(own).captured();
    return QString("after='%1'; ours='%2'\n")
               .arg(opening.isEmpty() ? "{" : opening,
                    opening.isEmpty() ? "\"plugin\":[" + entry + "]," : entry + ',')
           + R"(own=${OPENCODE_CONFIG_CONTENT:-$after\}}
export OPENCODE_CONFIG_CONTENT="${own%%"$after"*}$after$ours${own#*"$after"}"
)";
}

/// The `Launch` of the plugins.
QString describe(const Launch &launch)
{
    QStringList readable = launch.readable + QStringList{launch.handoffFolder};
    readable.removeAll(QString());
    const QJsonObject described{{"mcp", launch.mcpServer()},
                                {"readable", QJsonArray::fromStringList(readable)},
                                {"resumes", launch.resumes ? launch.resumeId : QString()},
                                {"model", launch.model},
                                {"dataHome", launch.environment.value("XDG_DATA_HOME")}};
    return QString::fromUtf8(QJsonDocument(described).toJson(QJsonDocument::Compact));
}

} // namespace

Result<QString> pluginLines(const Launch &launch)
{
    const QString folder = launch.runFolder + "/opencode";
    for (const QString name : {"server.mjs", "tui.mjs"})
        TRY(copyResource("opencode/" + name, folder + '/' + name));
    TRY(copyBridgeModule(folder));
    const QJsonObject settings = TRY(interfaceSettings(launch));
    TRY(writeFile(folder + "/tui.json", QJsonDocument(settings).toJson()));
    return bridgeLines(launch)
           + exportLine("SIDEQUEST_OPENCODE_PLUGINS",
                        "file://" + QString::fromLatin1(QUrl::toPercentEncoding(folder, "/")))
           + exportLine("SIDEQUEST_OPENCODE", describe(launch))
           + exportLine("OPENCODE_TUI_CONFIG", folder + "/tui.json") + serverLines(launch);
}

} // namespace sq::opencode
