#include "agents/gemini/running.h"
#include "agents/jsonsettings.h"

#include <QFileInfo>
#include <QJsonDocument>

namespace sq::gemini {
namespace {

const QLatin1String trustVariable("GEMINI_CLI_TRUSTED_FOLDERS_PATH");

/// As Gemini decides it: by the longest rule that covers the folder, if there is one.
std::optional<bool> trustIn(const QJsonObject &rules, const QString &folder)
{
    const QString place = resolvedPath(folder);
    QString longest;
    for (const QString &path : rules.keys()) {
        const QString covered =
            resolvedPath(rules[path] == "TRUST_PARENT" ? QFileInfo(path).path() : path);
        if (isInside(place, covered) && path.size() > longest.size())
            longest = path;
    }
    if (longest.isEmpty())
        return std::nullopt;
    return rules[longest] == "TRUST_FOLDER" || rules[longest] == "TRUST_PARENT";
}

/// Those of the launch that no rule of the user's covers, and that their trust extends to.
QStringList foldersToTrust(const QJsonObject &rules, const Launch &launch, const QString &home)
{
    if (launch.project.isEmpty()
        || !trustIn(rules, launch.directory).value_or(trustIn(rules, launch.project) == true))
        return {};
    QStringList folders = launch.readable;
    folders.removeIf([&](const QString &folder) { return !isInside(folder, home); });
    folders << launch.directory;
    folders.removeIf([&](const QString &folder) { return trustIn(rules, folder).has_value(); });
    return folders;
}

} // namespace

/// By a copy of the user's list, as its variable for trusting a workspace would hold for every
/// Gemini that is started inside this one.
Result<QString> trustLines(const Launch &launch)
{
    const QString home = launch.cliVariables.value("SIDEQUEST_HOME", launch.runFolder);
    const QString chosen = launch.environment.value(trustVariable);
    // A quest that is started from inside another inherits that one's copy.
    const bool isInherited = !chosen.isEmpty() && isInside(chosen, home);
    const QString own =
        chosen.isEmpty() || isInherited ? launch.configFolder + "/trustedFolders.json" : chosen;
    // Gemini itself says what is wrong with a list that cannot be read.
    QJsonObject rules = readJsonSettings(own).value_or(QJsonObject());
    const QStringList folders = foldersToTrust(rules, launch, home);
    if (folders.isEmpty())
        return isInherited ? exportLine(trustVariable, {}) : QString();
    for (const QString &folder : folders)
        rules[folder] = "TRUST_FOLDER";
    const QString copy = launch.runFolder + "/trusted-folders.json";
    TRY(writeFile(copy, QJsonDocument(rules).toJson()));
    return exportLine(trustVariable, copy);
}

} // namespace sq::gemini
