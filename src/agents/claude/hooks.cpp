#include "agents/claude/claude.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>

namespace sq::claude {
namespace {

const QLatin1String outsideMark(" hook --outside");

QString userSettingsIn(const QString &configFolder)
{
    return resolvedPath(configFolder + "/settings.json");
}

Result<QJsonObject> readUserSettings(const QString &path)
{
    const QByteArray text =
        QFileInfo::exists(path) ? TRY(readText(path)).trimmed().toUtf8() : QByteArray();
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(text.isEmpty() ? "{}" : text, &error);
    if (!document.isObject())
        return fail(Tr::tr("%1, line %2: %3. The file was left alone.")
                        .arg(path)
                        .arg(text.left(error.offset).count('\n') + 1)
                        .arg(error.errorString()));
    return document.object();
}

bool isOurs(const QJsonValue &group)
{
    const QString command = group["hooks"][0]["command"].toString();
    return group["hooks"].toArray().size() == 1 && command.contains("sidequest-cli")
           && command.endsWith(outsideMark);
}

class ClaudeOutsideHook final : public OutsideHook
{
public:
    Result<QString> program(const QString &configFolder) const override
    {
        const QJsonObject settings = TRY(readUserSettings(userSettingsIn(configFolder)));
        const QJsonArray groups = settings["hooks"]["SessionStart"].toArray();
        for (const QJsonValue group : groups) {
            if (isOurs(group))
                return group["hooks"][0]["command"].toString().chopped(outsideMark.size());
        }
        return QString();
    }

    Result<> set(const QString &configFolder, const QString &program) const override
    {
        const QString path = userSettingsIn(configFolder);
        QJsonObject settings = TRY(readUserSettings(path));
        QJsonObject hooks = settings.take("hooks").toObject();
        QJsonArray groups;
        for (const auto &group : hooks.take("SessionStart").toArray()) {
            if (!isOurs(group))
                groups << group;
        }
        const QJsonObject ours{{"type", "command"}, {"command", program + outsideMark}};
        if (!program.isEmpty())
            groups << QJsonObject{{"hooks", QJsonArray{ours}}};
        if (!groups.isEmpty())
            hooks["SessionStart"] = groups;
        if (!hooks.isEmpty())
            settings["hooks"] = hooks;
        return writeFile(path, QJsonDocument(settings).toJson());
    }
};

class ClaudeHooks final : public Hooks
{
public:
    const OutsideHook *outside() const override { return &m_outside; }

private:
    ClaudeOutsideHook m_outside;
};

} // namespace

std::unique_ptr<Hooks> makeHooks()
{
    return std::make_unique<ClaudeHooks>();
}

} // namespace sq::claude
