#include "cli/questflags.h"

#include "base/files.h"
#include "desk/words.h"

namespace sq::cli {
namespace {

using Kind = Option::Kind;

void printRemarks(const Summary &summary, int secretsRemoved)
{
    printErrors(summary.warnings);
    if (secretsRemoved > 0)
        printError(Tr::tr("Secrets removed: %1.").arg(secretsRemoved));
}

Result<QuestDraft> newQuestOf(const Call &call, const Quest &source)
{
    const Desk &desk = call.desk();
    const qint64 project = call.has("project") ? TRY(call.project()).id : source.project;
    QuestDraft draft = TRY(desk.successorOf(source.id, project)).draft;
    if (!call.has("inherit")) {
        // Scripts rely on these being the same for every new quest.
        const Quest usual = TRY(desk.draftOf()).quest;
        const bool loses =
            source.agent != usual.agent || !source.account.isEmpty() || !draft.quest.base.isEmpty();
        if (loses && !call.has("agent") && !call.has("type"))
            printError(Tr::tr(
                "The new quest does not get the source's agent, account or branch; --inherit gives it those."));
        const ProjectSettings settings = TRY(desk.settingsOf(project));
        draft.quest = Desk::withDefaults(
            {.project = project, .title = draft.quest.title, .agent = usual.agent}, settings);
        if (call.has("carry"))
            draft.quest.base.clear();
    }
    if (call.has("carry")) {
        draft.quest.type = QuestType::Worktree;
        draft.carryFrom = source.id;
    }
    const QuestFields fields = TRY(questFieldsOf(call));
    if (fields.type == QuestType::Checkout)
        draft.quest.base.clear();
    return desk.withFields(draft, fields);
}

/// The target's machine completes the draft, as it may be out of reach now.
Result<> askForQuestAbroad(const Call &call, HandoffRequest &request)
{
    const Desk desk = call.desk().on(call.host());
    const Successor successor = TRY(desk.successorOf(request.source, 0));
    QuestDraft draft = successor.draft;
    request.host = call.host();
    request.fields = TRY(questFieldsOf(call));
    request.takesDefaults = !call.has("inherit");
    request.cloneInto = call.text("clone");
    if (call.has("clone") && call.has("project"))
        return fail(Tr::tr("Give either --project or --clone."), Error::Kind::Usage);
    if (call.has("clone") || call.has("project"))
        draft.quest.project = 0;
    else if (!successor.unmatched.isEmpty())
        return fail(successor.unmatched + ' '
                    + Tr::tr("That is --project NAME, or --clone FOLDER."));
    if (request.host == 0) { // Paths, and the current directory, are known only now.
        if (call.has("project"))
            request.fields.project = TRY(desk.findProject(call.text("project"))).path;
        if (call.has("clone"))
            request.cloneInto = resolvedPath(request.cloneInto);
    }
    if (request.takesDefaults)
        draft.quest = {.project = draft.quest.project,
                       .title = draft.quest.title,
                       .agent = Desk::agentIds().first()};
    draft.carryFrom = call.has("carry") ? request.source : 0;
    if (call.has("carry")) {
        draft.quest.type = QuestType::Worktree;
    } else if (successor.leavesChanges) {
        printError(Tr::tr(
            "Unpushed commits and uncommitted changes stay behind; --carry takes them along."));
    }
    request.newQuest = draft;
    return {};
}

QString lastLineOf(const Call &call)
{
    return call.has("until-line") ? 'L' + QString::number(call.number("until-line")) : QString();
}

Result<SessionLine> cutOf(const Call &call, const QuestView &source)
{
    if (!call.has("session"))
        return SessionLine{.where = lastLineOf(call)};
    if (!call.has("until-line"))
        return fail(Tr::tr("--session tells which session to cut, so it needs --until-line."),
                    Error::Kind::Usage);
    for (const SessionStatus &status : source.sessions) {
        if (status.session.number == call.number("session"))
            return SessionLine{status.session.id, lastLineOf(call)};
    }
    return fail(
        Tr::tr("“%1” has no session %2.").arg(source.quest.title).arg(call.number("session")),
        Error::Kind::NotFound);
}

Output delivered(const Call &call, const Handoff &handoff)
{
    const QString headline = isDelivered(handoff.delivery)
                                 ? Tr::tr("The handoff scroll has been delivered!") + ' '
                                 : QString();
    const std::optional<Crossing> &crossing = handoff.crossing;
    const bool isAbroad =
        crossing && (handoff.target == 0 || hostOf(handoff.target) != 0) && crossing->isOutgoing;
    const QString id = call.reference(handoff.id);
    const QString way =
        isAbroad && crossing->number == 0
            ? Tr::tr("Handoff %1 to a new quest on %2: %3").arg(id, crossing->machine, handoff.file)
            : Tr::tr("Handoff %1 to quest %2: %3")
                  .arg(id,
                       isAbroad ? QString("%1:%2").arg(crossing->machine).arg(crossing->number)
                                : call.reference(handoff.target),
                       handoff.file);
    return {jsonOf(handoff), way + '\n' + headline + describeDelivery(handoff)};
}

Result<Output> send(Call &call)
{
    const Desk &desk = call.desk();
    if (call.has("to") == call.has("new"))
        return fail(Tr::tr("Give either --to QUEST or --new."), Error::Kind::Usage);
    for (const Option &flag :
         questFlags()
             + QList<Option>{{"--active"}, {"--carry"}, {"--inherit"}, {"--host"}, {"--clone"}}) {
        if (call.has(flag.key()) && !call.has("new"))
            return fail(Tr::tr("%1 describes a new quest, so it needs --new.").arg(flag.name),
                        Error::Kind::Usage);
    }
    const QuestView records = TRY(desk.recordsOf(TRY(call.quest())));
    const Quest &source = records.quest;
    const SessionLine until = TRY(cutOf(call, records));
    HandoffRequest request{.source = source.id,
                           .target = call.number("to"),
                           .focus = call.text("focus"),
                           .completesSource = call.has("complete"),
                           .offline = call.has("offline"),
                           .until = until};
    if (call.has("new") && call.host() != hostOf(source.id))
        TRY(askForQuestAbroad(call, request));
    else if (call.has("clone"))
        return fail(Tr::tr("--clone is for a new quest on another machine."), Error::Kind::Usage);
    else if (call.has("new"))
        request.newQuest = TRY(newQuestOf(call, source));
    const Progress progress = call.progress();
    const HandoffDraft draft = TRY(desk.draftHandoff(request, progress));
    printRemarks(draft.composition.summary, draft.secretsRemoved());
    const Handoff sent = TRY(desk.sendHandoff(request, draft, call.wait(), progress));
    std::ignore = sent.target == 0 || call.printProblemsOf(sent.target);
    Output output = delivered(call, sent);
    QJsonObject json = output.json.toObject();
    json["secrets_removed"] = draft.secretsRemoved();
    output.json = json;
    return output;
}

Result<Output> resend(Call &call)
{
    const Message sent =
        TRY(call.desk().resend({.id = call.number("id")}, call.has("now"), call.wait()));
    return delivered(call, TRY(call.desk().handoff(sent.id)));
}

Result<Output> withdraw(Call &call)
{
    return delivered(call, TRY(call.desk().withdrawHandoff(call.number("id"))));
}

Result<Output> list(Call &call)
{
    const QList<Handoff> handoffs =
        TRY(call.desk().handoffs(call.number("quest"), call.has("all")));
    QList<QStringList> rows;
    for (const Handoff &handoff : handoffs)
        rows.append({call.reference(handoff.id), isoTime(handoff.created), nameOf(handoff.kind),
                     handoff.crossing && handoff.crossing->leg != Leg::Arrived
                         ? nameOf(handoff.crossing->leg)
                     : handoff.delivery == Delivery::None ? "-"
                                                          : storedNameOf(handoff.delivery).name,
                     handoff.title});
    return Output{jsonOf(handoffs), table(rows)};
}

Result<Output> show(Call &call)
{
    const Handoff handoff = TRY(call.desk().handoff(call.number("id")));
    const QString markdown = TRY(call.desk().documentOf(handoff));
    QJsonObject json = jsonOf(handoff);
    json["markdown"] = markdown;
    return Output{json, markdown};
}

Result<Output> exportFile(Call &call)
{
    if (call.has("allow-secrets") && !call.has("with-work"))
        return fail(Tr::tr("--allow-secrets is for the work, so it needs --with-work."),
                    Error::Kind::Usage);
    const Packing packing = call.has("allow-secrets") ? Packing::WorkWithSecrets
                            : call.has("with-work")   ? Packing::Work
                                                      : Packing::Document;
    const auto [isWritten, secrets, remark] =
        TRY(call.desk().exportHandoff(call.number("id"), call.text("file"), packing));
    const QString found = Tr::tr("The work has likely secrets, which cannot be removed from it:")
                          + "\n  " + secrets.join("\n  ");
    if (!isWritten)
        return fail(found + '\n'
                    + Tr::tr("Nothing was written. Take them out, or add --allow-secrets."));
    if (!secrets.isEmpty())
        printError(found);
    if (!remark.isEmpty())
        printError(remark);
    QJsonObject json = jsonOf(TRY(call.desk().handoff(call.number("id"))));
    json["exported"] = resolvedPath(call.text("file"));
    return Output{json, Tr::tr("Exported to %1").arg(resolvedPath(call.text("file")))};
}

Result<Output> importFile(Call &call)
{
    Result<Project> project = call.project();
    const QList<ProjectView> all = TRY(call.desk().projects());
    if (!project && !call.has("project") && all.size() == 1)
        project = all.first().project;
    const Result<qint64> id =
        project ? Result<qint64>(project->id) : std::unexpected(project.error());
    const Handoff handoff =
        TRY(call.desk().importHandoff(call.text("file"), id, call.has("project")));
    std::ignore = call.printProblemsOf(handoff.target);
    return delivered(call, handoff);
}

Result<Output> summarizeFile(Call &call)
{
    const SummaryView view = TRY(call.desk().summarize(call.text("file"), call.text("focus"),
                                                       call.has("offline"), lastLineOf(call)));
    printRemarks(view.summary, view.summary.redactor.removed());
    return Output{jsonOf(view), view.markdown};
}

Result<Output> transcript(Call &call)
{
    const TranscriptView view =
        TRY(call.has("lines")
                ? call.desk().transcriptLines(call.text("file"), call.text("lines"), call.asker())
                : call.desk().transcript(call.text("file")));
    if (view.lostLines > 0)
        printError(Tr::tr("Damaged or overlong lines skipped: %1.").arg(view.lostLines));
    return Output{jsonOf(view), view.text};
}

Result<Output> cycle(Call &call)
{
    const qint64 quest = TRY(call.quest());
    const Cycle request{.id = quest,
                        .message = call.text("message"),
                        .agent = call.text("agent").toLower(),
                        .account = call.text("account"),
                        .model = call.text("model"),
                        .offline = call.has("offline")};
    const Handoff handoff = TRY(call.desk().cycle(request, call.wait(), call.progress()));
    return Output{jsonOf(handoff), handoff.file + '\n' + describeCycle(handoff)};
}

} // namespace

QList<Verb> handoffVerbs()
{
    const Option id{"ID", Tr::tr("A handoff's id, or HOST:ID"), Kind::Record, true};
    const Option focus{"--focus", Tr::tr("What the next agent is for; steers the summary")};
    const Option untilLine{"--until-line",
                           Tr::tr("Leave out what came after this line of the transcript"),
                           Kind::Number};
    const Option wait = waitOption();
    const Option transcriptFile{"FILE", Tr::tr("An agent's transcript"), Kind::Text, true};
    QList<Option> newQuestFlags = questFlags();
    newQuestFlags.first().help = Tr::tr("The new quest's project; the source's by default");
    const QList<Option> sendOptions{
        questOption(),
        {"--to", Tr::tr("The id of the quest that gets it, or HOST:ID"), Kind::Record},
        {"--new", Tr::tr("Make a new quest for it"), Kind::Flag},
        focus,
        untilLine,
        {"--session", Tr::tr("The number of the session to cut; the quest's latest by default"),
         Kind::Number},
        {"--complete", Tr::tr("Complete the source once it is delivered"), Kind::Flag},
        offlineOption(),
        wait,
        {"--active", Tr::tr("Start the new quest's agent now"), Kind::Flag},
        {"--inherit",
         Tr::tr("Give the new quest the source's agent, account and branch, as the window does"),
         Kind::Flag},
        {"--carry",
         Tr::tr(
             "Give the new quest a worktree with a copy of the source's uncommitted changes, and on another machine its commits"),
         Kind::Flag},
        {"--host", Tr::tr("Make the new quest on this host, and not on this machine")},
        {"--clone",
         Tr::tr(
             "On another machine: clone the repository into this folder there, for the new quest")}};
    return {
        {"handoff send",
         Tr::tr("Summarize a quest's conversation and put it in front of another quest's agent"),
         sendOptions + newQuestFlags, send},
        {"handoff resend",
         Tr::tr(
             "Send again a handoff that was typed but never confirmed, or that another machine has not taken"),
         {id, nowOption(), wait},
         resend},
        {"handoff withdraw",
         Tr::tr("Give up a handoff that has yet to reach another machine"),
         {id},
         withdraw},
        {"handoff list",
         Tr::tr("List handoffs"),
         {{"--quest", Tr::tr("Only those that this quest sent or received"), Kind::Record},
          {"--all", Tr::tr("Include session notes"), Kind::Flag},
          hostOption()},
         list},
        {"handoff show", Tr::tr("Print a handoff's document"), {id}, show},
        {"handoff export",
         Tr::tr("Save a handoff as one file for a teammate"),
         {id,
          {"FILE", Tr::tr("Where to save it"), Kind::Text, true},
          {"--with-work", Tr::tr("Add the source quest's unpushed commits and uncommitted changes"),
           Kind::Flag},
          {"--allow-secrets", Tr::tr("Do that even if they have likely secrets"), Kind::Flag}},
         exportFile},
        {"handoff import",
         Tr::tr("Make a backlog quest of an exported handoff, with its work in a worktree"),
         {{"FILE", Tr::tr("The exported file"), Kind::Text, true}, projectOption()},
         importFile},
        {"summarize",
         Tr::tr("Print the handoff document for any transcript, and store nothing"),
         {transcriptFile, offlineOption(), focus, untilLine},
         summarizeFile},
        {"transcript",
         Tr::tr(
             "Print the trimmed, redacted conversation that a writer would get, or some of its lines"),
         {transcriptFile,
          {"--lines", Tr::tr("Only these, as a handoff cites them: 12, 12-40 or “12 of part 2”")}},
         transcript},
        {"cycle",
         Tr::tr("Replace a quest's session with a fresh one that starts from its handoff"),
         {questOption(),
          {"-m,--message", Tr::tr("What the fresh session should do first")},
          offlineOption(),
          agentOption("--agent", Tr::tr("Carry on in this agent")),
          {"--account", Tr::tr("Carry on under this account, or “default”")},
          {"--model", Tr::tr("Carry on with this model, or “auto”")},
          wait},
         cycle},
    };
}

} // namespace sq::cli
