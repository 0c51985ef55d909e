#include "watch/hook.h"

#include "base/files.h"
#include "base/process.h"
#include "base/text.h"
#include "handoff/cycle.h"
#include "memory/primer.h"
#include "session/accounts.h"
#include "session/monitor.h"
#include "session/sessions.h"
#include "store/projects.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace sq {
namespace {

constexpr int patienceMilliseconds = 700;
const QLatin1String outsideMark(" hook --outside");

Result<QJsonObject> prime(const Context &context, const Session &session, const QJsonObject &event)
{
    const QString source = event["source"].toString();
    const QString primer =
        source == "resume" || source == "fork" ? QString() : TRY(primerFor(context, session));
    if (primer.isEmpty())
        return QJsonObject();
    return QJsonObject{{"hookSpecificOutput", QJsonObject{{"hookEventName", "SessionStart"},
                                                          {"additionalContext", primer}}}};
}

/// What `/handoff [--note | message]` asks for, if the prompt is that.
std::optional<Cycle> cycleAskedFor(const QJsonObject &event, qint64 quest)
{
    static const QRegularExpression command(
        R"(\A\s*/(?:sidequest:)?handoff(?:\s+(--note(?:\s|\z))?(.*))?\z)",
        QRegularExpression::DotMatchesEverythingOption);
    const QRegularExpressionMatch match = command.match(event["prompt"].toString());
    if (quest == 0 || event["hook_event_name"] != "UserPromptSubmit" || !match.hasMatch())
        return std::nullopt;
    return Cycle{
        .id = quest, .message = match.captured(2).trimmed(), .noteOnly = match.hasCaptured(1)};
}

Result<QJsonObject> answerInQuest(const Context &context, qint64 quest, const QJsonObject &event)
{
    const QString name = event["hook_event_name"].toString();
    const Session session = TRY(followSession(context, quest, event["session_id"].toString(),
                                              event["transcript_path"].toString()));
    ensureWatcher(context);
    if (name == "SessionStart")
        return prime(context, session, event);
    Database::Changes changes{{"failure", name == "StopFailure"
                                              ? oneLine("turn: " + event["error"].toString())
                                              : QString()}};
    if (const qint64 window = event["context_window"]["context_window_size"].toInteger();
        window > 0)
        changes.append({"context_window", window});
    TRY(context.db().transaction([&]() -> Result<> {
        TRY(confirmMentioned(context, quest, event["prompt"].toString()));
        TRY(context.db().update<Session>(session.id, changes));
        return context.db().update<Quest>(quest, {{"updated", context.now()}});
    }));
    return QJsonObject();
}

Result<QJsonObject> answer(const Installation &installation, qint64 quest, const QJsonObject &event)
{
    if (!QFileInfo::exists(installation.home.database()))
        return fail(Tr::tr("Sidequest's database has gone."));
    const Context context = TRY(Context::open(installation, patienceMilliseconds));
    if (const std::optional<Cycle> cycle = cycleAskedFor(event, quest)) {
        TRY(requestCycle(context, *cycle));
        ensureWatcher(context);
        return QJsonObject{
            {"decision", "block"},
            {"reason",
             cycle->noteOnly
                 ? Tr::tr("Sidequest is writing this session's note. Carry on.")
                 : Tr::tr(
                       "Sidequest is handing off. A fresh session takes over here in a moment.")}};
    }
    if (quest != 0)
        return answerInQuest(context, quest, event);
    const std::optional<Project> project = TRY(projectHolding(context, event["cwd"].toString()));
    return project && event["hook_event_name"] == "SessionStart"
               ? prime(context, {.project = project->id}, event)
               : QJsonObject();
}

Result<QString> userSettingsFile(const Context &context)
{
    return resolvedPath(TRY(configFolder(context, Agent::Claude, {})) + "/settings.json");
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

} // namespace

QJsonObject answerHook(const Installation &installation, qint64 quest, const QJsonObject &event)
{
    const Result<QJsonObject> reply = answer(installation, quest, event);
    if (!reply && cycleAskedFor(event, quest))
        return {{"decision", "block"}, {"reason", reply.error().message}};
    return reply.value_or(QJsonObject());
}

Result<bool> hasOutsideHook(const Context &context)
{
    const QJsonObject settings = TRY(readUserSettings(TRY(userSettingsFile(context))));
    const QJsonArray groups = settings["hooks"]["SessionStart"].toArray();
    return std::any_of(groups.begin(), groups.end(), isOurs);
}

Result<> setOutsideHook(const Context &context, bool wanted)
{
    if (TRY(hasOutsideHook(context)) == wanted)
        return {};
    const QString path = TRY(userSettingsFile(context));
    QJsonObject settings = TRY(readUserSettings(path));
    QJsonObject hooks = settings.take("hooks").toObject();
    QJsonArray groups;
    for (const auto &group : hooks.take("SessionStart").toArray()) {
        if (!isOurs(group))
            groups << group;
    }
    const QString command = "SIDEQUEST_HOME=" + shellQuote(context.home.root()) + ' '
                            + shellQuote(context.cli) + outsideMark;
    if (wanted)
        groups << QJsonObject{
            {"hooks", QJsonArray{QJsonObject{{"type", "command"}, {"command", command}}}}};
    if (!groups.isEmpty())
        hooks["SessionStart"] = groups;
    if (!hooks.isEmpty())
        settings["hooks"] = hooks;
    return writeFile(path, QJsonDocument(settings).toJson());
}

} // namespace sq
