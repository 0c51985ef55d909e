#include "cli/questflags.h"
#include "cli/views.h"

#include "base/files.h"
#include "base/text.h"
#include "digest/window.h"
#include "handoff/courier.h"
#include "handoff/cycle.h"
#include "handoff/exchange.h"
#include "handoff/outbox.h"

namespace sq::cli {
namespace {

using Kind = Option::Kind;

void printRemarks(const Summary &summary)
{
    printErrors(summary.warnings);
    if (summary.secretsRemoved > 0)
        printError(Tr::tr("Secrets removed: %1.").arg(summary.secretsRemoved));
}

int waitMilliseconds(const Call &call)
{
    return int(std::min<qint64>(call.number("wait", 10), 86'400) * 1000);
}

Result<QuestDraft> newQuestOf(const Call &call, const Quest &source)
{
    const Context &context = call.context();
    const qint64 project = call.has("project") ? TRY(call.project()).id : source.project;
    QuestDraft draft = TRY(successorDraft(context, source.id, project));
    // The command line's defaults are the same for every new quest.
    draft.quest = {.project = project,
                   .title = draft.quest.title,
                   .type = call.has("carry") ? QuestType::Worktree : QuestType::Checkout};
    draft.carryFrom = call.has("carry") ? source.id : 0;
    return withQuestFlags(call, draft);
}

Output delivered(const Handoff &handoff)
{
    const QString headline =
        handoff.isDelivered() ? Tr::tr("The handoff scroll has been delivered!") + ' ' : QString();
    return {
        jsonOf(handoff),
        Tr::tr("Handoff %1 to quest %2: %3").arg(handoff.id).arg(handoff.target).arg(handoff.file)
            + '\n' + headline + describeDelivery(handoff)};
}

Result<Output> send(Call &call)
{
    const Context &context = call.context();
    if (call.has("to") == call.has("new"))
        return fail(Tr::tr("Give either --to QUEST or --new."), Error::Kind::Usage);
    for (const Option &flag : questFlags() + QList<Option>{{"--active"}, {"--carry"}}) {
        if (call.has(flag.key()) && !call.has("new"))
            return fail(Tr::tr("%1 describes a new quest, so it needs --new.").arg(flag.name),
                        Error::Kind::Usage);
    }
    const Quest source = TRY(context.db().get<Quest>(TRY(call.quest())));
    HandoffRequest request{.source = source.id,
                           .target = call.number("to"),
                           .focus = call.text("focus"),
                           .completesSource = call.has("complete"),
                           .offline = call.has("offline")};
    if (call.has("new"))
        request.newQuest = TRY(newQuestOf(call, source));
    const Progress progress = call.progress();
    const HandoffDraft draft = TRY(draftHandoff(context, request, progress));
    printRemarks(draft.composition.summary);
    const qint64 id = TRY(sendHandoff(context, request, draft, progress)).id;
    Output output =
        delivered(TRY(awaitDelivery(context, id, waitMilliseconds(call), call.cancel())));
    QJsonObject json = output.json.toObject();
    json["secrets_removed"] = draft.composition.summary.secretsRemoved;
    output.json = json;
    return output;
}

Result<Output> resend(Call &call)
{
    return delivered(
        TRY(awaitDelivery(call.context(), TRY(sendAgain(call.context(), call.number("id"))).id,
                          waitMilliseconds(call), call.cancel())));
}

Result<Output> list(Call &call)
{
    QJsonArray array;
    QList<QStringList> rows;
    TRY(observeAll(call.context()));
    for (const Handoff &handoff : TRY(call.context().db().select<Handoff>(
             "WHERE NOT pruned AND (? OR kind != 'note') AND ? IN (0, source, target) ORDER BY id",
             {call.has("all"), call.number("quest")}))) {
        array << jsonOf(handoff);
        rows.append({QString::number(handoff.id), isoTime(handoff.created), nameOf(handoff.kind),
                     handoff.delivery == Delivery::None ? "-" : nameOf(handoff.delivery),
                     handoff.title});
    }
    return Output{array, table(rows)};
}

Result<Output> show(Call &call)
{
    const Context &context = call.context();
    Handoff handoff = TRY(context.db().get<Handoff>(call.number("id")));
    if (handoff.target != 0 && handoff.delivery != Delivery::Confirmed
        && liveQuest(context, handoff.target))
        handoff = TRY(context.db().get<Handoff>(handoff.id));
    const QString markdown = TRY(readHandoff(handoff));
    QJsonObject json = jsonOf(handoff);
    json["markdown"] = markdown;
    return Output{json, markdown};
}

Result<Output> exportFile(Call &call)
{
    TRY(exportHandoff(call.context(), call.number("id"), call.text("file")));
    QJsonObject json = jsonOf(TRY(call.context().db().get<Handoff>(call.number("id"))));
    json["exported"] = resolvedPath(call.text("file"));
    return Output{json, Tr::tr("Exported to %1").arg(resolvedPath(call.text("file")))};
}

Result<Output> importFile(Call &call)
{
    Result<Project> project = call.project();
    if (const QList<Project> all = TRY(call.context().db().select<Project>());
        !project && !call.has("project") && all.size() == 1)
        project = all.first();
    return delivered(
        TRY(importHandoff(call.context(), call.text("file"), TRY(std::move(project)).id)));
}

Result<Output> summarizeFile(Call &call)
{
    const SessionFile file = TRY(findConversation(resolvedPath(call.text("file"))));
    const Summary summary =
        TRY(summarize({.transcript = file,
                       .focus = call.text("focus"),
                       .offline = call.has("offline"),
                       .withNote = false},
                      seatsOf(currentInstallation()), {.cancel = call.cancel()}));
    printRemarks(summary);
    const QString markdown = renderDocument(summary, QDateTime::currentDateTimeUtc());
    QJsonObject json = summary.carry.lists();
    json["markdown"] = markdown;
    json["writer"] = summary.writer;
    json["secrets_removed"] = summary.secretsRemoved;
    return Output{json, markdown};
}

Result<Output> transcript(Call &call)
{
    const Conversation conversation =
        TRY(Conversation::read(TRY(findConversation(call.text("file"))), {}, call.cancel()));
    if (conversation.lostLines() > 0)
        printError(Tr::tr("Damaged or overlong lines skipped: %1.").arg(conversation.lostLines()));
    Redactor redactor;
    const QString text = renderWindow(conversation, redactor);
    return Output{QJsonObject{{"text", text},
                              {"agent", conversation.file().format->id()},
                              {"skipped_lines", conversation.lostLines()}},
                  text};
}

Result<Output> cycle(Call &call)
{
    const Cycle request{.id = TRY(call.quest()),
                        .message = call.text("message"),
                        .agent = call.text("agent").toLower(),
                        .account = call.text("account"),
                        .model = call.text("model"),
                        .offline = call.has("offline")};
    Handoff handoff = TRY(cycleSession(call.context(), request, call.progress()));
    if (handoff.delivery != Delivery::Held)
        handoff =
            TRY(awaitDelivery(call.context(), handoff.id, waitMilliseconds(call), call.cancel()));
    return Output{jsonOf(handoff), handoff.file + '\n' + describeCycle(handoff)};
}

} // namespace

QList<Verb> handoffVerbs()
{
    const Option id{"ID", Tr::tr("A handoff's id"), Kind::Number, true};
    const Option focus{"--focus", Tr::tr("What the next agent is for; steers the summary")};
    const Option wait{"--wait",
                      Tr::tr("Seconds to wait for the agent's confirmation; 10 by default"),
                      Kind::Number};
    const Option transcriptFile{"FILE", Tr::tr("An agent's transcript"), Kind::Text, true};
    QList<Option> newQuestFlags = questFlags();
    newQuestFlags.first().help = Tr::tr("The new quest's project; the source's by default");
    const QList<Option> sendOptions{
        questOption(),
        {"--to", Tr::tr("The id of the quest that gets it"), Kind::Number},
        {"--new", Tr::tr("Make a new quest for it"), Kind::Flag},
        focus,
        {"--complete", Tr::tr("Complete the source once it is delivered"), Kind::Flag},
        offlineOption(),
        wait,
        {"--active", Tr::tr("Start the new quest's agent now"), Kind::Flag},
        {"--carry",
         Tr::tr("Give the new quest a worktree with a copy of the source's uncommitted changes"),
         Kind::Flag}};
    return {
        {"handoff send",
         Tr::tr("Summarize a quest's conversation and put it in front of another quest's agent"),
         sendOptions + newQuestFlags, send},
        {"handoff resend",
         Tr::tr("Send again a note that was typed but never confirmed"),
         {id, wait},
         resend},
        {"handoff list",
         Tr::tr("List handoffs"),
         {{"--quest", Tr::tr("Only those that this quest sent or received"), Kind::Number},
          {"--all", Tr::tr("Include session notes"), Kind::Flag}},
         list},
        {"handoff show", Tr::tr("Print a handoff's document"), {id}, show},
        {"handoff export",
         Tr::tr("Save a handoff as one file for a teammate"),
         {id, {"FILE", Tr::tr("Where to save it"), Kind::Text, true}},
         exportFile},
        {"handoff import",
         Tr::tr("Make a backlog quest of an exported handoff"),
         {{"FILE", Tr::tr("The exported file"), Kind::Text, true}, projectOption()},
         importFile},
        {"summarize",
         Tr::tr("Print the handoff document for any transcript, and store nothing"),
         {transcriptFile, offlineOption(), focus},
         summarizeFile,
         false},
        {"transcript",
         Tr::tr("Print the trimmed, redacted conversation that a writer would get"),
         {transcriptFile},
         transcript,
         false},
        {"cycle",
         Tr::tr("Replace a quest's session with a fresh one that starts from its handoff"),
         {questOption(),
          {"-m,--message", Tr::tr("What the fresh session should do first")},
          offlineOption(),
          agentOption("--agent", Tr::tr("Carry on in this agent")),
          {"--account", Tr::tr("Carry on under this account, or “default”")},
          {"--model", Tr::tr("Carry on with this model")},
          wait},
         cycle},
    };
}

} // namespace sq::cli
