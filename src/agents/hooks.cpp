#include "agents/hooks.h"

#include <QJsonArray>

namespace sq {

HookEvent Hooks::read(const QJsonObject &event) const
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

QJsonObject Hooks::write(const HookReply &reply) const
{
    if (!reply.refusal.isEmpty())
        return {{"decision", "block"}, {"reason", reply.refusal}};
    if (reply.primer.text().isEmpty())
        return {};
    return {{"hookSpecificOutput", QJsonObject{{"hookEventName", "SessionStart"},
                                               {"additionalContext", reply.primer.text()}}}};
}

QJsonObject hookSettings(const QString &command, const QStringList &events)
{
    const QJsonObject hook{{"type", "command"}, {"command", command}};
    QJsonObject hooks;
    for (const QString &event : events)
        hooks[event] = QJsonArray{QJsonObject{{"hooks", QJsonArray{hook}}}};
    return hooks;
}

} // namespace sq
