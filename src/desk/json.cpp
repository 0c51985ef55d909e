#include "desk/json.h"

#include "desk/words.h"

namespace sq {
namespace {

QJsonValue idOrNull(qint64 id)
{
    return id == 0 ? QJsonValue() : QJsonValue(numberOf(id));
}

QJsonArray arrayOf(const QStringList &texts)
{
    return QJsonArray::fromStringList(texts);
}

QJsonValue jsonOfPull(const PullRequest &pull)
{
    return QJsonObject{{"number", pull.number},
                       {"url", pull.url},
                       {"state", nameOf(pull.state)},
                       {"checks", nameOf(pull.checks)}};
}

QJsonObject withDelivery(QJsonObject json, const Message &message)
{
    json["delivery"] =
        message.delivery == Delivery::None ? QJsonValue() : storedNameOf(message.delivery).name;
    if (message.delivery == Delivery::Held)
        json["held_because"] = holdReason(message.hold);
    return json;
}

} // namespace

QString isoTime(qint64 milliseconds)
{
    return QDateTime::fromMSecsSinceEpoch(milliseconds).toUTC().toString(Qt::ISODate);
}

QJsonObject jsonOf(const Account &account)
{
    return {{"name", account.name}, {"agent", account.agent}, {"folder", account.folder}};
}

QJsonObject jsonOf(const ChangedFile &file)
{
    static const QStringList statuses{"modified", "added", "deleted", "renamed"};
    return {{"path", file.path},
            {"old_path", file.oldPath.isEmpty() ? QJsonValue() : file.oldPath},
            {"status", statuses.at(int(file.status))},
            {"added", file.added},
            {"removed", file.removed},
            {"text", file.opacity == ChangedFile::Opacity::None},
            {"generated", file.isGenerated}};
}

QJsonObject jsonOf(const ChangeList &changes, const WorkStatus &status)
{
    return {{"files", jsonOf(changes.files)},
            {"added", changes.added},
            {"removed", changes.removed},
            {"base", status.base},
            {"merge_base", changes.commit},
            {"branch", status.branch},
            {"uncommitted", arrayOf(status.uncommitted + status.overlooked)},
            {"unpushed", status.unpushed},
            {"ahead", status.ahead},
            {"behind", status.behind},
            {"conflicts", arrayOf(status.conflicts)},
            {"merged", status.isMerged}};
}

QJsonObject jsonOf(const Explanation &explanation)
{
    QJsonArray messages;
    for (const WaitingMessage &waiting : explanation.messages) {
        QJsonObject json = jsonOf(waiting.message);
        json["reason"] = waiting.reason;
        messages << json;
    }
    return {{"activity", explanation.activity ? nameOf(*explanation.activity) : "unknown"},
            {"reasons", arrayOf(explanation.reasons())},
            {"messages", messages}};
}

QJsonObject jsonOf(const Finding &finding)
{
    return {
        {"name", finding.subject}, {"status", nameOf(finding.verdict)}, {"detail", finding.detail}};
}

QJsonObject jsonOf(const Handoff &handoff)
{
    QJsonObject json{{"id", idOrNull(handoff.id)},
                     {"kind", nameOf(handoff.kind)},
                     {"title", handoff.title},
                     {"file", handoff.file},
                     {"source", idOrNull(handoff.source)},
                     {"target", idOrNull(handoff.target)},
                     {"writer", handoff.writer},
                     {"created", isoTime(handoff.created)}};
    if (!handoff.label.isEmpty())
        json["agent"] = handoff.label;
    if (const std::optional<Crossing> &crossing = handoff.crossing) {
        const QString end = crossing->isOutgoing ? "target" : "source";
        const bool isHere =
            crossing->isOutgoing && handoff.target != 0 && hostOf(handoff.target) == 0;
        json[end] = idOrNull(crossing->number);
        json[end + "_host"] = isHere ? QJsonValue() : crossing->machine;
        json["crossing"] = nameOf(crossing->leg);
        if (!crossing->problem.isEmpty())
            json["problem"] = crossing->problem;
    }
    return withDelivery(json, handoff.message());
}

QJsonObject jsonOf(const HostStatus &status)
{
    return {{"name", status.host.name},
            {"destination", status.host.destination},
            {"program", status.host.program},
            {"reachable", status.isReachable()},
            {"version", status.version.isEmpty() ? QJsonValue() : status.version},
            {"problem", status.problem},
            {"seen", status.seen == 0 ? QJsonValue() : isoTime(status.seen)}};
}

QJsonObject jsonOf(const JournalEntry &entry)
{
    return {{"id", numberOf(entry.id)},
            {"title", entry.title},
            {"summary", entry.summary},
            {"tags", arrayOf(entry.tags)},
            {"file", entry.file}};
}

QJsonObject jsonOf(const Message &message)
{
    return withDelivery({{"id", numberOf(message.id)},
                         {"kind", message.isText ? "text" : "handoff"},
                         {"target", numberOf(message.target)},
                         {"created", isoTime(message.created)}},
                        message);
}

QJsonObject jsonOf(const ProjectView &view)
{
    const ProjectSettings &settings = view.settings;
    return {{"id", numberOf(view.project.id)},
            {"name", view.project.name},
            {"path", view.project.path},
            {"workspace", view.workspace},
            {"awareness", view.awareness},
            {"setup", settings.setUp},
            {"setup_timeout", settings.setUpSeconds},
            {"run", settings.run},
            {"branch_pattern", settings.patternInForce()},
            {"defaults", QJsonObject{{"type", settings.type},
                                     {"base", settings.base},
                                     {"agent", settings.agent},
                                     {"account", settings.account},
                                     {"model", settings.model},
                                     {"effort", settings.effort}}}};
}

QJsonObject jsonOf(const Pruned &pruned)
{
    return {{"removed", arrayOf(pruned.files)}, {"bytes", pruned.bytes}};
}

QJsonObject jsonOf(const QuestView &view)
{
    QJsonArray sessions;
    for (const auto &[session, state, note] : view.sessions)
        sessions << QJsonObject{{"number", session.number},
                                {"transcript", session.transcript},
                                {"note", nameOf(state)},
                                {"agent", session.agent},
                                {"title", session.title},
                                {"turns", session.turns},
                                {"ended", isoTime(session.lastWork)}};
    QJsonArray log;
    for (const LogEntry &entry : view.log)
        log << QJsonObject{
            {"time", isoTime(entry.time)}, {"kind", nameOf(entry.kind)}, {"text", entry.text}};
    QJsonArray limits;
    for (const UsageLimit &limit : view.limits)
        limits << QJsonObject{{"left_percent", 100 - limit.usedPercent},
                              {"window_minutes", idOrNull(limit.minutes)},
                              {"resets", isoTime(limit.resets)},
                              {"seen", isoTime(limit.seen)}};
    const Quest &quest = view.quest;
    const Brief &brief = view.brief;
    QJsonObject json{{"id", numberOf(quest.id)},
                     {"title", quest.title},
                     {"state", nameOf(quest.state)},
                     {"description", brief.description},
                     {"directory", quest.directory},
                     {"activity", nameOf(quest.activity)},
                     {"sessions", sessions},
                     {"project", view.project},
                     {"type", nameOf(quest.type)},
                     {"agent", quest.agent},
                     {"account", quest.account},
                     {"model", quest.model},
                     {"effort", quest.effort},
                     {"base", quest.base},
                     {"branch", quest.branch.isEmpty() ? quest.wantedBranch : quest.branch},
                     {"pull_request", idOrNull(quest.pullRequest)},
                     {"budget", quest.budget},
                     {"tokens", quest.spent},
                     {"context_percent", quest.contextPercent},
                     {"usage_limits", limits},
                     {"supervisor", view.supervisor},
                     {"issues", brief.issues},
                     {"attachments", arrayOf(brief.attachments)},
                     {"context_projects", arrayOf(brief.contextProjects)},
                     {"journals", arrayOf(brief.journals)},
                     {"log", log},
                     {"cycling", view.isCycling},
                     {"attention", nameOf(quest.state == QuestState::Active ? view.glance.need()
                                                                            : Attention::None)},
                     {"last_said", view.glance.said},
                     {"setup", view.setUp ? nameOf(view.setUp->state) : "none"},
                     {"pr", view.pull ? jsonOfPull(*view.pull) : QJsonValue()}};
    if (!view.doubt.isEmpty())
        json["unseen_because"] = view.doubt;
    return json;
}

QJsonObject jsonOf(const Resumption &resumption)
{
    QJsonObject latest = jsonOf(resumption.latest);
    latest["markdown"] = resumption.markdown;
    QJsonArray blockers;
    for (const Blocker &blocker : resumption.carry.blockers)
        blockers << QJsonObject{{"text", blocker.text}, {"urgent", blocker.urgent}};
    QJsonObject json = resumption.carry.lists();
    json["latest"] = latest;
    json["earlier"] = jsonOf(resumption.earlier);
    json["blockers"] = blockers;
    json["instructions"] = arrayOf(resumption.carry.instructions);
    return json;
}

QJsonObject jsonOf(const RecallHit &hit)
{
    return {
        {"transcript", hit.transcript}, {"line", hit.line},       {"speaker", nameOf(hit.speaker)},
        {"excerpt", hit.excerpt},       {"agent", hit.agent},     {"quest", idOrNull(hit.quest)},
        {"title", hit.title},           {"project", hit.project}, {"time", isoTime(hit.time)},
        {"deleted", hit.isDeleted}};
}

QJsonObject jsonOf(const IndexStatus &status)
{
    return {{"on", status.indexing == Indexing::On},
            {"sessions", status.sessions},
            {"deleted", status.deleted},
            {"bytes", status.bytes},
            {"unreadable", arrayOf(status.unreadable)}};
}

QJsonObject jsonOf(const Forgotten &forgotten)
{
    const bool isFolder = !forgotten.folder.isEmpty();
    return {{"kind", isFolder ? "project" : "session"},
            {"path", isFolder ? forgotten.folder : forgotten.transcript}};
}

QJsonObject jsonOf(const SearchHit &hit)
{
    return {{"kind", hit.record.isJournal ? "journal" : "handoff"},
            {"id", numberOf(hit.record.id)},
            {"title", hit.title},
            {"project", hit.project},
            {"file", hit.file},
            {"excerpt", hit.excerpt}};
}

QJsonObject jsonOf(const SummaryView &view)
{
    QJsonObject json = view.summary.carry.lists();
    json["markdown"] = view.markdown;
    json["writer"] = view.summary.writer;
    json["secrets_removed"] = view.summary.redactor.removed();
    return json;
}

QJsonObject jsonOf(const Supervisor &supervisor)
{
    return {{"name", supervisor.name},
            {"context_percent", supervisor.contextPercent},
            {"fallback_agent", supervisor.fallbackAgent},
            {"fallback_account", supervisor.fallbackAccount},
            {"max_active", supervisor.mostActive},
            {"hourly_cap", supervisor.hourlyCap}};
}

QJsonObject jsonOf(const TranscriptView &view)
{
    return {{"text", view.text}, {"agent", view.agent}, {"skipped_lines", view.lostLines}};
}

} // namespace sq
