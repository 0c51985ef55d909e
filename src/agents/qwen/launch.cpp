#include "agents/bridge.h"
#include "agents/jsonsettings.h"
#include "agents/qwen/qwen.h"
#include "base/files.h"
#include "base/process.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace sq::qwen {
namespace {

constexpr QLatin1String defaultsVariable("QWEN_CODE_SYSTEM_DEFAULTS_PATH");
/// Keeps the former value of that, for a quest that is started from inside this one.
constexpr QLatin1String formerVariable("SIDEQUEST_QWEN_DEFAULTS");
constexpr QLatin1String defaultsFile("sidequest-defaults.json");

/// The file of default settings that Qwen Code would read without Sidequest.
QString usersDefaults(const Launch &launch)
{
    const QProcessEnvironment &environment = launch.environment;
    QString path = environment.value(defaultsVariable);
    if (path.endsWith(defaultsFile))
        path = environment.value(formerVariable);
    if (path.isEmpty()) {
        const QString system = environment.value("QWEN_CODE_SYSTEM_SETTINGS_PATH");
        path = (system.isEmpty() ? "/etc/qwen-code" : QFileInfo(system).path())
               + "/system-defaults.json";
    }
    return QDir(launch.directory).absoluteFilePath(path);
}

void extend(QJsonObject &settings, const QString &group, const QString &list,
            const QJsonValue &item)
{
    QJsonObject lists = settings.value(group).toObject();
    lists[list] = lists.value(list).toArray() << item;
    settings[group] = lists;
}

/// See resources/hook.sh for the arguments.
void addHook(QJsonObject &settings, const QString &event, const QString &arguments,
             const QString &matcher = {})
{
    // Qwen Code would fill in a plain variable itself, without quoting it.
    const QJsonObject hook{{"type", "command"},
                           {"name", "sidequest"},
                           {"command", R"(exec sh "${SIDEQUEST_BRIDGE-}/hook.sh" )" + arguments}};
    QJsonObject group{{"hooks", QJsonArray{hook}}};
    if (!matcher.isEmpty())
        group["matcher"] = matcher;
    extend(settings, "hooks", event, group);
}

void addOurs(QJsonObject &settings, const Launch &launch, const QString &folder)
{
    addHook(settings, "SessionStart", "same pass");
    addHook(settings, "UserPromptSubmit", "working pass");
    addHook(settings, "UserPromptExpansion", "same pass", "^handoff$");
    addHook(settings, "Stop", "same pass");
    // Unlike Stop, this also follows an interrupt and an error.
    addHook(settings, "Notification", "idle", "idle_prompt");
    addHook(settings, "Notification", "waiting", "permission_prompt");
    extend(settings, "skills", "directories", folder + "/skills");

    QStringList allowed = Launch::readingTools("mcp__sidequest__");
    static const QRegularExpression special(R"(([\\*?\[\]]))");
    for (QString readable : QStringList(launch.handoffFolder) + launch.readable) {
        if (!readable.isEmpty())
            allowed << "Read(/" + readable.replace(special, R"(\\1)") + "/**)";
    }
    for (const QString &rule : std::as_const(allowed))
        extend(settings, "permissions", "allow", rule);
}

bool hasOwnInputFile(const Launch &launch, const QJsonObject &defaults)
{
    const QJsonObject own =
        readJsonSettings(launch.configFolder + "/settings.json").value_or(QJsonObject());
    return launch.hasFlag("--input-file") || own["dualOutput"]["inputFile"].isString()
           || defaults["dualOutput"]["inputFile"].isString();
}

/// By a flag if that is free, as a Qwen Code that this one starts inherits the settings.
QStringList addServer(QJsonObject &settings, const Launch &launch)
{
    const bool isFlagFree = !launch.hasFlag("--mcp-config");
    QJsonObject servers = isFlagFree ? QJsonObject() : settings.value("mcpServers").toObject();
    servers["sidequest"] = launch.mcpServer();
    if (isFlagFree)
        return {"--mcp-config",
                QString::fromUtf8(QJsonDocument(QJsonObject{{"mcpServers", servers}})
                                      .toJson(QJsonDocument::Compact))};
    settings["mcpServers"] = servers;
    return {};
}

} // namespace

Result<QString> launchScript(const Launch &launch, const QString &prompt)
{
    const QString folder = launch.runFolder + "/qwen";
    const QString former = usersDefaults(launch);
    QJsonObject settings = TRY(readJsonSettings(former));
    addOurs(settings, launch, folder);
    QStringList arguments = addServer(settings, launch);
    TRY(writeFile(folder + '/' + defaultsFile, QJsonDocument(settings).toJson()));
    TRY(copyResource("qwen/skills", folder + "/skills"));
    TRY(copyResource("qwen/hook.sh", folder + "/hook.sh"));
    TRY(copyResource("qwen/anchor.sh", folder + "/anchor.sh"));

    arguments << (launch.resumes ? "--resume" : "--session-id") << launch.resumeId;
    // It takes each flag only once.
    if (!launch.model.isEmpty() && !launch.hasFlag("-m") && !launch.hasFlag("--model"))
        arguments << "--model" << launch.model;
    QString script = bridgeLines(launch)
                     + shellCommand({"cp", folder + "/hook.sh", folder + '/' + defaultsFile})
                     + " \"$SIDEQUEST_BRIDGE\" || exit\n. " + shellQuote(folder + "/anchor.sh")
                     + '\n' + exportLine(formerVariable, former) + "export " + defaultsVariable
                     + "=\"$SIDEQUEST_BRIDGE\"/" + defaultsFile + '\n';
    if (!prompt.isEmpty()) {
        // Later than any time, so that no message gets ahead of the prompt.
        script += "echo 99990101000000000 > \"$SIDEQUEST_BRIDGE/working\"\n";
        arguments << "-i" << prompt;
    }
    if (hasOwnInputFile(launch, settings))
        return script + execLine(launch.command, arguments);
    const QString input = "\"$SIDEQUEST_BRIDGE\"/" + inputFile;
    return script + "(umask 077; : > " + input + ")\nexec " + shellCommand(launch.command)
           + " --input-file " + input + ' ' + shellCommand(arguments) + '\n';
}

} // namespace sq::qwen
