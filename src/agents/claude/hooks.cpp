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

class ClaudeHooks final : public Hooks
{
public:
    HookEvent read(const QJsonObject &event) const override
    {
        const QString name = event["hook_event_name"].toString();
        HookEvent told{.resumeId = event["session_id"].toString(),
                       .transcript = event["transcript_path"].toString(),
                       .directory = event["cwd"].toString(),
                       .prompt = event["prompt"].toString(),
                       .contextWindow = event["context_window"]["context_window_size"].toInteger()};
        const bool goesOn = event["source"] == "resume" || event["source"] == "fork";
        if (name == "SessionStart")
            told.kind = goesOn ? HookEvent::Kind::Resume : HookEvent::Kind::Start;
        else if (name == "UserPromptSubmit")
            told.kind = HookEvent::Kind::Prompt;
        else if (name == "StopFailure")
            told.failure = event["error"].toString();
        return told;
    }

    QJsonObject write(const HookReply &reply) const override
    {
        if (!reply.refusal.isEmpty())
            return {{"decision", "block"}, {"reason", reply.refusal}};
        if (reply.primer.text().isEmpty())
            return {};
        return {{"hookSpecificOutput", QJsonObject{{"hookEventName", "SessionStart"},
                                                   {"additionalContext", reply.primer.text()}}}};
    }

    Result<QString> outsideHook(const QString &configFolder) const override
    {
        const QJsonObject settings = TRY(readUserSettings(userSettingsIn(configFolder)));
        const QJsonArray groups = settings["hooks"]["SessionStart"].toArray();
        for (const QJsonValue group : groups) {
            if (isOurs(group))
                return group["hooks"][0]["command"].toString().chopped(outsideMark.size());
        }
        return QString();
    }

    Result<> setOutsideHook(const QString &configFolder, const QString &program) const override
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

} // namespace

QJsonObject hookSettings(const QString &program)
{
    // With no --agent, as sessions of every release call it.
    const QJsonObject hook{{"type", "command"}, {"command", program + " hook"}, {"timeout", 10}};
    QJsonObject hooks;
    for (const char *event : {"SessionStart", "UserPromptSubmit", "Stop", "StopFailure"})
        hooks[event] = QJsonArray{QJsonObject{{"hooks", QJsonArray{hook}}}};
    return hooks;
}

std::unique_ptr<Hooks> makeHooks()
{
    return std::make_unique<ClaudeHooks>();
}

} // namespace sq::claude
