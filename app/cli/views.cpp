#include "cli/views.h"

#include "base/text.h"
#include "memory/notes.h"
#include "session/monitor.h"

namespace sq::cli {
namespace {

QJsonValue idOrNull(qint64 id)
{
    return id == 0 ? QJsonValue() : QJsonValue(id);
}

Result<QJsonArray> sessionsOf(const Context &context, const Quest &quest)
{
    QJsonArray sessions;
    for (const Session &stored :
         TRY(context.db().select<Session>("WHERE quest = ? ORDER BY number", {quest.id}))) {
        const SessionStatus status = TRY(statusOf(context, stored));
        const Session &session = status.session;
        sessions << QJsonObject{{"number", session.number},
                                {"transcript", session.transcript},
                                {"note", nameOf(status.state)},
                                {"agent", session.agent},
                                {"title", session.title},
                                {"turns", session.turns},
                                {"ended", isoTime(session.lastWork)}};
    }
    return sessions;
}

Result<QJsonObject> questJson(const Context &context, const Quest &quest)
{
    const Brief brief = TRY(context.db().get<Brief>(quest.id));
    QJsonArray log;
    for (const LogEntry &entry :
         TRY(context.db().select<LogEntry>("WHERE quest = ? ORDER BY id", {quest.id})))
        log << QJsonObject{
            {"time", isoTime(entry.time)}, {"kind", nameOf(entry.kind)}, {"text", entry.text}};
    return QJsonObject{
        {"id", quest.id},
        {"title", quest.title},
        {"state", nameOf(quest.state)},
        {"description", brief.description},
        {"directory", quest.directory},
        {"activity", nameOf(quest.activity)},
        {"sessions", TRY(sessionsOf(context, quest))},
        {"project", TRY(context.db().get<Project>(quest.project)).name},
        {"type", nameOf(quest.type)},
        {"agent", quest.agent},
        {"account", quest.account},
        {"model", quest.model},
        {"effort", quest.effort},
        {"base", quest.base},
        {"branch", quest.branch},
        {"pull_request", idOrNull(quest.pullRequest)},
        {"budget", quest.budget},
        {"tokens", quest.spent},
        {"context_percent", quest.contextPercent},
        {"supervisor", quest.supervisor == 0
                           ? QString()
                           : TRY(context.db().get<Supervisor>(quest.supervisor)).name},
        {"issues", brief.issues},
        {"attachments", QJsonArray::fromStringList(brief.attachments)},
        {"context_projects", QJsonArray::fromStringList(brief.contextProjects)},
        {"journals", QJsonArray::fromStringList(brief.journals)},
        {"log", log},
        {"cycling",
         TRY(context.db().first<Cycle>("WHERE id = ? AND NOT note_only", {quest.id})).has_value()}};
}

} // namespace

QString isoTime(qint64 milliseconds)
{
    return QDateTime::fromMSecsSinceEpoch(milliseconds).toUTC().toString(Qt::ISODate);
}

Result<Output> viewOf(const Context &context, const Quest &quest)
{
    const QJsonObject json = TRY(questJson(context, quest));
    QList<QStringList> rows{{Tr::tr("Quest %1").arg(quest.id), quest.title},
                            {Tr::tr("State"), nameOf(quest.state) + ", " + nameOf(quest.activity)
                                                  + (json["cycling"].toBool() ? ", cycling" : "")},
                            {Tr::tr("Project"), json["project"].toString()},
                            {Tr::tr("Agent"), agentName(quest.agent)},
                            {Tr::tr("Directory"), quest.directory}};
    if (!quest.branch.isEmpty())
        rows.append({Tr::tr("Branch"), quest.branch});
    for (const auto &entry : json["sessions"].toArray()) {
        const QJsonObject session = entry.toObject();
        rows.append({Tr::tr("Session %1").arg(session["number"].toInt()),
                     (session["transcript"].toString() + ' '
                      + Tr::tr("(note: %1)").arg(session["note"].toString()))
                         .trimmed()});
    }
    for (const auto &entry : json["log"].toArray())
        rows.append({Tr::tr("Log"), entry.toObject()["time"].toString() + ' '
                                        + entry.toObject()["text"].toString()});
    const QString description = json["description"].toString();
    return Output{json, table(rows) + (description.isEmpty() ? "" : '\n' + description)};
}

Result<Output> viewOf(const Context &context, const QList<Quest> &quests)
{
    QJsonArray array;
    QList<QStringList> rows;
    for (const Quest &quest : quests) {
        const QJsonObject json = TRY(questJson(context, quest));
        array << json;
        rows.append({QString::number(quest.id), nameOf(quest.state), nameOf(quest.activity),
                     quest.agent, elide(json["project"].toString(), 24), quest.title});
    }
    return Output{array, table(rows)};
}

QJsonObject jsonOf(const Handoff &handoff)
{
    QJsonObject json{
        {"id", idOrNull(handoff.id)},
        {"kind", nameOf(handoff.kind)},
        {"title", handoff.title},
        {"file", handoff.file},
        {"source", idOrNull(handoff.source)},
        {"target", idOrNull(handoff.target)},
        {"writer", handoff.writer},
        {"created", isoTime(handoff.created)},
        {"delivery", handoff.delivery == Delivery::None ? QJsonValue() : nameOf(handoff.delivery)}};
    if (handoff.delivery == Delivery::Held)
        json["held_because"] = holdReason(handoff.hold);
    if (!handoff.label.isEmpty())
        json["agent"] = handoff.label;
    return json;
}

} // namespace sq::cli
